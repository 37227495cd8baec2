apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"checked-7010ac6dac.1","revision":"checked-7010ac6dac","stableRevision":"checked-9c0a763911","stage":"rest","wave":{"fallbackRevision":"checked-9c0a763911","awaitedTenants":1},"history":[{"revision":"checked-7010ac6dac","time":"2027-01-02T06:48:05Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1},{"revision":"checked-9c0a763911","time":"2027-01-02T06:48:04Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:04Z"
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
    time: "2027-01-02T06:48:05Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:enforced:
          .: {}
          f:enablePlugins: {}
          f:podSecurity:
            .: {}
            f:defaults:
              .: {}
              f:enforce: {}
        f:namespaceSelector: {}
        f:rollout:
          .: {}
          f:maxConcurrent: {}
          f:workloadCheck: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:05Z"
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
    time: "2027-01-02T06:48:06Z"
  name: checked
  uid: 14bb81c2-0d9e-4a63-bb3b-0d6b7493898e
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
    podSecurity:
      defaults:
        enforce: baseline
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - held-back-by-profile
  rollout:
    maxConcurrent: 2
    workloadCheck: Enforce
status:
  blocked: 1
  change: checked-7010ac6dac.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:05Z"
    message: no tenant of stage rest has taken revision checked-7010ac6dac, so the
      stage proves nothing and the wave waits; not in force for held-back-by-profile/acme
      (`kubectl admission status -A` says why)
    observedGeneration: 2
    reason: NotInForce
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:05Z"
    message: no tenant of stage rest has taken revision checked-7010ac6dac, so the
      stage proves nothing and the wave waits; not in force for held-back-by-profile/acme
      (`kubectl admission status -A` says why)
    observedGeneration: 2
    reason: NotInForce
    status: "True"
    type: Reconciling
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: checked-7010ac6dac
    time: "2027-01-02T06:48:05Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: checked-9c0a763911
    time: "2027-01-02T06:48:04Z"
  lagging:
  - reason: HeldBack
    stage: rest
    tenant: held-back-by-profile/acme
  matched: 1
  notInForce: 1
  observedGeneration: 2
  progress: rest 0/1
  ready: 0
  revision: checked-7010ac6dac
  stableRevision: checked-9c0a763911
  stage: rest
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Unproven
  updated: 0
  wave:
    fallbackRevision: checked-9c0a763911
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:05Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: checked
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
          f:podSecurity:
            .: {}
            f:defaults:
              .: {}
              f:enforce: {}
        f:profile: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:05Z"
  name: checked-7010ac6dac
  uid: f94b855b-057d-479f-b371-7e1db997c040
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
    podSecurity:
      defaults:
        enforce: baseline
  profile: checked
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:04Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: checked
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
    time: "2027-01-02T06:48:04Z"
  name: checked-9c0a763911
  uid: 85854a5d-8ba7-4c3c-95f1-7291bbe18e00
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: checked
