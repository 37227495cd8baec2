apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"edited-8dca2fd2cd.1","revision":"edited-8dca2fd2cd","stableRevision":"edited-9c0a763911","stage":"rest","wave":{"fallbackRevision":"edited-9c0a763911","awaitedTenants":1},"history":[{"revision":"edited-8dca2fd2cd","time":"2027-01-02T06:47:25Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1},{"revision":"edited-9c0a763911","time":"2027-01-02T06:47:23Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:47:23Z"
  generation: 2
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:25Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:blocked: {}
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
        f:history: {}
        f:lagging: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:progress: {}
        f:ready: {}
        f:revision: {}
        f:stableRevision: {}
        f:stage: {}
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:fallbackRevision: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:47:25Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:25Z"
  name: edited
  uid: af2844c0-5367-4ecd-8244-3c0f04985eb1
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
  blocked: 0
  change: edited-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:47:25Z"
    message: spec.rollout.paused is set, so no further tenant takes this change
    observedGeneration: 2
    reason: Paused
    status: "False"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: edited-8dca2fd2cd
    time: "2027-01-02T06:47:25Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: edited-9c0a763911
    time: "2027-01-02T06:47:23Z"
  lagging:
  - reason: Queued
    stage: rest
    tenant: behind-edit/acme
  matched: 1
  notInForce: 1
  observedGeneration: 2
  progress: rest 0/1
  ready: 0
  revision: edited-8dca2fd2cd
  stableRevision: edited-9c0a763911
  stage: rest
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Paused
  updated: 0
  wave:
    fallbackRevision: edited-9c0a763911
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"finished-9c0a763911.1","revision":"finished-9c0a763911","stableRevision":"finished-9c0a763911","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:47:20Z"},"history":[{"revision":"finished-9c0a763911","time":"2027-01-02T06:47:18Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:47:18Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:18Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:20Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:blocked: {}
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
        f:history: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:progress: {}
        f:ready: {}
        f:revision: {}
        f:stableRevision: {}
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:booted: {}
          f:endTime: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:47:21Z"
  name: finished
  uid: 3c8b365b-1ce4-4302-b10e-2516863c621e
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
  blocked: 0
  change: finished-9c0a763911.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:47:21Z"
    message: in force for every selected tenant
    observedGeneration: 1
    reason: InForce
    status: "True"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: finished-9c0a763911
    time: "2027-01-02T06:47:18Z"
  matched: 2
  notInForce: 0
  observedGeneration: 1
  progress: rest 1/2
  ready: 1
  revision: finished-9c0a763911
  stableRevision: finished-9c0a763911
  stages:
  - failed: 0
    matched: 2
    name: rest
    ready: 1
    state: Passed
  updated: 2
  wave:
    booted: true
    endTime: "2027-01-02T06:47:20Z"
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"halted-b5f40bae75.1","revision":"halted-b5f40bae75","stage":"rest","wave":{"failed":["halted-wave/acme"],"awaitedTenants":2},"history":[{"revision":"halted-b5f40bae75","time":"2027-01-02T06:47:25Z","result":"Halted","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:47:25Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:25Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:28Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:blocked: {}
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
        f:history: {}
        f:lagging: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:progress: {}
        f:ready: {}
        f:revision: {}
        f:stage: {}
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:failed: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:47:28Z"
  name: halted
  uid: eb32634e-aedf-4096-9cf2-ba6a841e6720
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
  blocked: 0
  change: halted-b5f40bae75.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:47:26Z"
    message: revision halted-b5f40bae75 failed at halted-wave/acme, so no further
      tenant takes it; see its status, then correct the profile, raise spec.rollout.maxFailures
      or change the annotation clusteradmission.dev/retry
    observedGeneration: 1
    reason: Halted
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:47:27Z"
    message: revision halted-b5f40bae75 failed at halted-wave/acme, so no further
      tenant takes it; see its status, then correct the profile, raise spec.rollout.maxFailures
      or change the annotation clusteradmission.dev/retry
    observedGeneration: 1
    reason: Halted
    status: "True"
    type: Stalled
  failed: 1
  haltedBy: halted-wave/acme
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Halted
    revision: halted-b5f40bae75
    time: "2027-01-02T06:47:25Z"
  lagging:
  - reason: Failed
    stage: rest
    tenant: halted-wave/acme
  - reason: Queued
    stage: rest
    tenant: behind-halt/acme
  matched: 2
  notInForce: 2
  observedGeneration: 1
  progress: rest 0/2
  ready: 0
  revision: halted-b5f40bae75
  stage: rest
  stages:
  - failed: 1
    matched: 2
    name: rest
    ready: 0
    state: Halted
  updated: 1
  wave:
    failed:
    - halted-wave/acme
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"moving-42b075b425.1","revision":"moving-42b075b425","stage":"rest","wave":{"awaitedTenants":2},"history":[{"revision":"moving-42b075b425","time":"2027-01-02T06:47:28Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:47:28Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:28Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:30Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:blocked: {}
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
        f:history: {}
        f:lagging: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:progress: {}
        f:ready: {}
        f:revision: {}
        f:stage: {}
        f:stages: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:47:30Z"
  name: moving
  uid: 3f0252f9-aa1f-471e-a340-c091431d2879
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
  blocked: 0
  change: moving-42b075b425.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:47:29Z"
    message: not in force for behind-wave/acme, in-wave/acme (`kubectl admission status
      -A` says why)
    observedGeneration: 1
    reason: NotInForce
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:47:29Z"
    message: not in force for behind-wave/acme, in-wave/acme (`kubectl admission status
      -A` says why)
    observedGeneration: 1
    reason: NotInForce
    status: "True"
    type: Reconciling
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: moving-42b075b425
    time: "2027-01-02T06:47:28Z"
  lagging:
  - reason: RollingOut
    stage: rest
    tenant: in-wave/acme
  - reason: Queued
    stage: rest
    tenant: behind-wave/acme
  matched: 2
  notInForce: 2
  observedGeneration: 1
  progress: rest 0/2
  ready: 0
  revision: moving-42b075b425
  stage: rest
  stages:
  - failed: 0
    matched: 2
    name: rest
    ready: 0
    state: Progressing
  updated: 1
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"paused-9c0a763911.1","revision":"paused-9c0a763911","stage":"rest","wave":{"awaitedTenants":1},"history":[{"revision":"paused-9c0a763911","time":"2027-01-02T06:47:21Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:47:21Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:21Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:23Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:blocked: {}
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
        f:history: {}
        f:lagging: {}
        f:matched: {}
        f:notInForce: {}
        f:observedGeneration: {}
        f:progress: {}
        f:ready: {}
        f:revision: {}
        f:stage: {}
        f:stages: {}
        f:updated: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:47:23Z"
  name: paused
  uid: 7f224344-4d58-4bee-a690-10f5c0fe7bff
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
  blocked: 0
  change: paused-9c0a763911.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:47:22Z"
    message: spec.rollout.paused is set, so no further tenant takes this change
    observedGeneration: 1
    reason: Paused
    status: "False"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: paused-9c0a763911
    time: "2027-01-02T06:47:21Z"
  lagging:
  - reason: Queued
    stage: rest
    tenant: behind-pause/acme
  matched: 1
  notInForce: 1
  observedGeneration: 1
  progress: rest 0/1
  ready: 0
  revision: paused-9c0a763911
  stage: rest
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Paused
  updated: 0
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:16Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:16Z"
  name: rejected
  uid: 328160c2-4cee-488c-af5d-eb827a386903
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
  creationTimestamp: "2027-01-02T06:47:15Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:15Z"
  name: write-refused
  uid: e6cbda50-273d-488f-948b-5126d85be2e5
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
  creationTimestamp: "2027-01-02T06:47:16Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:16Z"
  name: rejected
  uid: 0b986cd3-c8ad-49fe-a341-f43fe20d38f5
spec:
  policyName: rejected
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:15Z"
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
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:15Z"
  name: write-refused
  uid: bc7187f3-0866-41dd-8a65-91e46d52901e
spec:
  policyName: write-refused
  validationActions:
  - Deny
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:25Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: edited
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:25Z"
  name: edited-8dca2fd2cd
  uid: 9c699e11-af42-40f2-9bc5-c7b4c67fc5fa
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: edited
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:23Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: edited
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:23Z"
  name: edited-9c0a763911
  uid: fcd2303e-5814-4a2e-86c5-7aef4059c9a7
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: edited
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:18Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: finished
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:18Z"
  name: finished-9c0a763911
  uid: f2d230e3-8324-42d1-863d-11d67c8da061
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: finished
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:25Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: halted
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:25Z"
  name: halted-b5f40bae75
  uid: 7e10ba37-72a1-494c-8b5e-874f302ebf62
spec:
  enforced:
    enablePlugins:
    - AlwaysPullImages
  profile: halted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:28Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: moving
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:28Z"
  name: moving-42b075b425
  uid: 88e8a6db-e64c-4145-876c-2866263561c2
spec:
  enforced:
    enablePlugins:
    - DenyServiceExternalIPs
  profile: moving
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:47:21Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: paused
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/profile: {}
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:21Z"
  name: paused-9c0a763911
  uid: 26b1b842-517d-418f-8144-c352c136ebc0
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: paused
