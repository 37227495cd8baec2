apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-27T06:03:23Z"
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:namespaceSelector: {}
        f:rollout:
          .: {}
          f:maxConcurrent: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:23Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:change: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:failed: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:ready: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-27T06:03:25Z"
  name: finished
  uid: f8f8add7-e26e-445c-a5f7-560a48c4b185
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  namespaceSelector:
    matchLabels:
      profile: finished
  rollout:
    maxConcurrent: 1
status:
  change: 3a0ec003b3-1
  conditions:
  - lastTransitionTime: "2026-12-27T06:03:25Z"
    message: in force for every selected tenant
    observedGeneration: 1
    reason: InForce
    status: "True"
    type: Ready
  failed: 0
  matched: 2
  notInForce: 0
  observedGeneration: 1
  ready: 1
  updated: 2
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-27T06:03:28Z"
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:namespaceSelector: {}
        f:rollout:
          .: {}
          f:maxConcurrent: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:28Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:change: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Stalled"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:failed: {}
        f:haltedBy: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:ready: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-27T06:03:31Z"
  name: halted
  uid: 64cd3ae6-0ac2-46fa-8abb-6ff7e3880bac
spec:
  enforced:
    enablePlugins:
    - AlwaysPullImages
  namespaceSelector:
    matchLabels:
      profile: halted
  rollout:
    maxConcurrent: 1
status:
  change: 851843e9ae-1
  conditions:
  - lastTransitionTime: "2026-12-27T06:03:29Z"
    message: the rollout at halted-wave/acme failed, so no further tenant takes this
      change; see its status, then edit the profile
    observedGeneration: 1
    reason: Halted
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-27T06:03:30Z"
    message: the rollout at halted-wave/acme failed, so no further tenant takes this
      change; see its status, then edit the profile
    observedGeneration: 1
    reason: Halted
    status: "True"
    type: Stalled
  failed: 1
  haltedBy: halted-wave/acme
  matched: 2
  notInForce: 2
  observedGeneration: 1
  ready: 0
  updated: 1
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-27T06:03:31Z"
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:namespaceSelector: {}
        f:rollout:
          .: {}
          f:maxConcurrent: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:31Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:change: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Reconciling"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:failed: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:ready: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-27T06:03:35Z"
  name: moving
  uid: 64fadcd7-cef4-4dfa-ba63-3d9c8f2a330b
spec:
  enforced:
    enablePlugins:
    - DenyServiceExternalIPs
  namespaceSelector:
    matchLabels:
      profile: moving
  rollout:
    maxConcurrent: 1
status:
  change: 36b78da23f-1
  conditions:
  - lastTransitionTime: "2026-12-27T06:03:32Z"
    message: not in force for 2 tenants; `kubectl admission status -A` shows them,
      but for selected namespaces with no ClusterAdmission
    observedGeneration: 1
    reason: NotInForce
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-27T06:03:32Z"
    message: not in force for 2 tenants; `kubectl admission status -A` shows them,
      but for selected namespaces with no ClusterAdmission
    observedGeneration: 1
    reason: NotInForce
    status: "True"
    type: Reconciling
  failed: 0
  matched: 2
  notInForce: 2
  observedGeneration: 1
  ready: 0
  updated: 1
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-27T06:03:26Z"
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:namespaceSelector: {}
        f:rollout:
          .: {}
          f:maxConcurrent: {}
          f:paused: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:26Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:change: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:failed: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:ready: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-27T06:03:28Z"
  name: paused
  uid: 76f08819-d50c-483a-97a1-c109b52cc64f
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  namespaceSelector:
    matchLabels:
      profile: paused
  rollout:
    maxConcurrent: 1
    paused: true
status:
  change: ae2de9595c-1
  conditions:
  - lastTransitionTime: "2026-12-27T06:03:28Z"
    message: spec.rollout.paused is set, so no further tenant takes this change
    observedGeneration: 1
    reason: Paused
    status: "False"
    type: Ready
  failed: 0
  matched: 1
  notInForce: 1
  observedGeneration: 1
  ready: 0
  updated: 0
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2026-12-27T06:03:18Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:18Z"
  name: rejected
  uid: 55997f15-0c1c-48c9-8b8e-29c131b2df74
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: rejected
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - deployments
      scope: '*'
  validations:
  - expression: "false"
    message: frozen
    reason: Invalid
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2026-12-27T06:03:15Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:15Z"
  name: write-refused
  uid: 43cac0cc-6848-4408-a0be-da953de971bd
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: write-refused
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - deployments
      scope: '*'
  validations:
  - expression: "false"
    message: frozen
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2026-12-27T06:03:18Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:18Z"
  name: rejected
  uid: 6ffcda11-a2b0-4f0e-8656-6bfa328cd10d
spec:
  policyName: rejected
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2026-12-27T06:03:15Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-27T06:03:15Z"
  name: write-refused
  uid: d46186d1-d189-47c8-9e32-806c7ee037c0
spec:
  policyName: write-refused
  validationActions:
  - Deny
