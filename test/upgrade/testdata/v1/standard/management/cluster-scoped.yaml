apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-30T04:06:45Z"
  generation: 2
  managedFields:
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
    time: "2026-12-30T04:06:49Z"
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
    time: "2026-12-30T04:06:49Z"
  name: edited
  uid: 994fe129-5b0e-40ca-b932-ef27c01385cb
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchLabels:
      profile: edited
  rollout:
    maxConcurrent: 1
    paused: true
status:
  change: b227c01ef1-2
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:49Z"
    message: spec.rollout.paused is set, so no further tenant takes this change
    observedGeneration: 2
    reason: Paused
    status: "False"
    type: Ready
  failed: 0
  matched: 1
  notInForce: 1
  observedGeneration: 2
  ready: 0
  updated: 0
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  creationTimestamp: "2026-12-30T04:06:40Z"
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
    time: "2026-12-30T04:06:40Z"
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
    time: "2026-12-30T04:06:42Z"
  name: finished
  uid: aad1dc66-4d83-4500-a144-2d683040681b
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
  change: 4ef0c66698-1
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:42Z"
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
  creationTimestamp: "2026-12-30T04:06:49Z"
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
    time: "2026-12-30T04:06:49Z"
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
    time: "2026-12-30T04:06:56Z"
  name: halted
  uid: b0fd9e3e-6ab8-4fac-ba09-fd3d245dcf58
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
  change: 3b4ac16447-1
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:51Z"
    message: the rollout at halted-wave/acme failed, so no further tenant takes this
      change; see its status, then edit the profile
    observedGeneration: 1
    reason: Halted
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-30T04:06:53Z"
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
  creationTimestamp: "2026-12-30T04:06:56Z"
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
    time: "2026-12-30T04:06:56Z"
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
    time: "2026-12-30T04:07:01Z"
  name: moving
  uid: eac19e9b-8d8d-44fb-b2f7-ea68f04269ae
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
  change: 10fcb356b7-1
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:58Z"
    message: not in force for 2 tenants; `kubectl admission status -A` shows them,
      but for selected namespaces with no ClusterAdmission
    observedGeneration: 1
    reason: NotInForce
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-30T04:06:58Z"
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
  creationTimestamp: "2026-12-30T04:06:42Z"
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
    time: "2026-12-30T04:06:42Z"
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
    time: "2026-12-30T04:06:45Z"
  name: paused
  uid: ce92b78c-7817-4185-877b-00d8f5b42c3e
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
  change: 8ef03d90b6-1
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:45Z"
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
  creationTimestamp: "2026-12-30T04:06:34Z"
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
    time: "2026-12-30T04:06:34Z"
  name: rejected
  uid: 6a3655ff-1771-480d-bc0c-f37698988894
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
  creationTimestamp: "2026-12-30T04:06:30Z"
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
    time: "2026-12-30T04:06:30Z"
  name: write-refused
  uid: e34a3d8a-9795-489d-b531-149b4ba7c78d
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
  creationTimestamp: "2026-12-30T04:06:34Z"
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
    time: "2026-12-30T04:06:34Z"
  name: rejected
  uid: b6295f58-a5c5-435b-9031-e0f74fe71cbe
spec:
  policyName: rejected
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2026-12-30T04:06:30Z"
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
    time: "2026-12-30T04:06:30Z"
  name: write-refused
  uid: 58add79e-9fe0-4aa0-8907-68fcdf3dceba
spec:
  policyName: write-refused
  validationActions:
  - Deny
