apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/approve: approval-8dca2fd2cd/canary
    clusteradmission.dev/state: '{"change":"approval-8dca2fd2cd.1","revision":"approval-8dca2fd2cd","stableRevision":"approval-9c0a763911","stage":"fleet","wave":{"proven":true,"booted":true,"passed":["canary"],"approved":["canary"],"fallbackRevision":"approval-9c0a763911","awaitedTenants":3},"history":[{"revision":"approval-8dca2fd2cd","time":"2027-01-02T06:48:20Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1},{"revision":"approval-9c0a763911","time":"2027-01-02T06:48:19Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:19Z"
  generation: 2
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/approve: {}
    manager: clusteradmission-plugin
    operation: Update
    time: "2027-01-02T06:48:20Z"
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
          f:stages:
            .: {}
            k:{"name":"canary"}:
              .: {}
              f:approval: {}
              f:name: {}
              f:namespaceSelector: {}
            k:{"name":"fleet"}:
              .: {}
              f:approval: {}
              f:name: {}
              f:namespaceSelector: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:20Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:21Z"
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
          f:approved: {}
          f:booted: {}
          f:fallbackRevision: {}
          f:passed: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:21Z"
  name: approval
  uid: b1e24470-1a32-4df0-8a6f-082683497985
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - approval-canary
      - approval-behind
      - approval-asleep
  rollout:
    maxConcurrent: 2
    stages:
    - approval: Manual
      name: canary
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - approval-canary
    - approval: Manual
      name: fleet
      namespaceSelector: {}
status:
  blocked: 0
  change: approval-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:20Z"
    message: stage fleet waits for `kubectl admission approve admissionprofile/approval`
    observedGeneration: 2
    reason: AwaitingApproval
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:20Z"
    message: stage fleet waits for `kubectl admission approve admissionprofile/approval`
    observedGeneration: 2
    reason: AwaitingApproval
    status: "True"
    type: Reconciling
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: approval-8dca2fd2cd
    time: "2027-01-02T06:48:20Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: approval-9c0a763911
    time: "2027-01-02T06:48:19Z"
  lagging:
  - reason: Queued
    stage: fleet
    tenant: approval-behind/acme
  - reason: Asleep
    stage: fleet
    tenant: approval-asleep/acme
  matched: 3
  notInForce: 2
  observedGeneration: 2
  progress: canary 1/1, fleet 0/2
  ready: 1
  revision: approval-8dca2fd2cd
  stableRevision: approval-9c0a763911
  stage: fleet
  stages:
  - failed: 0
    matched: 1
    name: canary
    ready: 1
    state: Passed
  - failed: 0
    matched: 2
    name: fleet
    ready: 0
    state: AwaitingApproval
  updated: 1
  wave:
    approved:
    - canary
    booted: true
    fallbackRevision: approval-9c0a763911
    passed:
    - canary
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"halted-e630a5ceab.1","revision":"halted-e630a5ceab","stableRevision":"halted-9c0a763911","stage":"second","wave":{"proven":true,"booted":true,"passed":["canary"],"failed":["halted-failed/acme"],"fallbackRevision":"halted-9c0a763911","awaitedTenants":3},"history":[{"revision":"halted-e630a5ceab","time":"2027-01-02T06:48:26Z","result":"Halted","cause":"Edit","manager":"record.test","attempt":1},{"revision":"halted-9c0a763911","time":"2027-01-02T06:48:25Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:25Z"
  generation: 3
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
          f:onFailure: {}
          f:stages:
            .: {}
            k:{"name":"canary"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
            k:{"name":"second"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:26Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:28Z"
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
        f:stableRevision: {}
        f:stage: {}
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:booted: {}
          f:failed: {}
          f:fallbackRevision: {}
          f:passed: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:28Z"
  name: halted
  uid: 1bd9e105-b08a-4252-a8ec-6c98aa81fae7
spec:
  enforced:
    enablePlugins:
    - ExtendedResourceToleration
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - halted-canary
      - halted-failed
      - halted-behind
  rollout:
    maxConcurrent: 2
    onFailure: Halt
    stages:
    - name: canary
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - halted-canary
    - name: second
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - halted-failed
status:
  blocked: 0
  change: halted-e630a5ceab.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:26Z"
    message: revision halted-e630a5ceab failed at halted-failed/acme, so no further
      tenant takes it; see its status, then correct the profile, raise spec.rollout.maxFailures
      or change the annotation clusteradmission.dev/retry
    observedGeneration: 3
    reason: Halted
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:28Z"
    message: revision halted-e630a5ceab failed at halted-failed/acme, so no further
      tenant takes it; see its status, then correct the profile, raise spec.rollout.maxFailures
      or change the annotation clusteradmission.dev/retry
    observedGeneration: 3
    reason: Halted
    status: "True"
    type: Stalled
  failed: 1
  haltedBy: halted-failed/acme
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Halted
    revision: halted-e630a5ceab
    time: "2027-01-02T06:48:26Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: halted-9c0a763911
    time: "2027-01-02T06:48:25Z"
  lagging:
  - reason: Failed
    stage: second
    tenant: halted-failed/acme
  - reason: Queued
    stage: rest
    tenant: halted-behind/acme
  matched: 3
  notInForce: 2
  observedGeneration: 3
  progress: canary 1/1, second 0/1, rest 0/1
  ready: 1
  revision: halted-e630a5ceab
  stableRevision: halted-9c0a763911
  stage: second
  stages:
  - failed: 0
    matched: 1
    name: canary
    ready: 1
    state: Passed
  - failed: 1
    matched: 1
    name: second
    ready: 0
    state: Halted
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Pending
  updated: 2
  wave:
    booted: true
    failed:
    - halted-failed/acme
    fallbackRevision: halted-9c0a763911
    passed:
    - canary
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"one-of-two-c08ee1f710.1","revision":"one-of-two-c08ee1f710","stableRevision":"one-of-two-c08ee1f710","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:48:45Z"},"history":[{"revision":"one-of-two-c08ee1f710","time":"2027-01-02T06:48:44Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:44Z"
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
    time: "2027-01-02T06:48:44Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:45Z"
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
    time: "2027-01-02T06:48:45Z"
  name: one-of-two
  uid: 229be54f-d49d-4ac2-9c3b-eb0646083dc9
spec:
  enforced:
    enablePlugins:
    - OwnerReferencesPermissionEnforcement
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - two-profiles
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: one-of-two-c08ee1f710.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:45Z"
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
    revision: one-of-two-c08ee1f710
    time: "2027-01-02T06:48:44Z"
  matched: 1
  notInForce: 0
  observedGeneration: 1
  progress: rest 1/1
  ready: 1
  revision: one-of-two-c08ee1f710
  stableRevision: one-of-two-c08ee1f710
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 1
    state: Passed
  updated: 1
  wave:
    booted: true
    endTime: "2027-01-02T06:48:45Z"
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"paused-8dca2fd2cd.1","revision":"paused-8dca2fd2cd","stableRevision":"paused-9c0a763911","stage":"rest","wave":{"proven":true,"booted":true,"passed":["canary"],"fallbackRevision":"paused-9c0a763911","awaitedTenants":2},"history":[{"revision":"paused-8dca2fd2cd","time":"2027-01-02T06:48:23Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1},{"revision":"paused-9c0a763911","time":"2027-01-02T06:48:22Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:22Z"
  generation: 3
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
    time: "2027-01-02T06:48:24Z"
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
          f:booted: {}
          f:fallbackRevision: {}
          f:passed: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:24Z"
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
          f:stages:
            .: {}
            k:{"name":"canary"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:24Z"
  name: paused
  uid: 37b55319-8693-4b03-959a-f1ee25f53295
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - paused-canary
      - paused-behind
  rollout:
    maxConcurrent: 2
    paused: true
    stages:
    - name: canary
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - paused-canary
status:
  blocked: 0
  change: paused-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:23Z"
    message: spec.rollout.paused is set, so no further tenant takes this change
    observedGeneration: 3
    reason: Paused
    status: "False"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: paused-8dca2fd2cd
    time: "2027-01-02T06:48:23Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: paused-9c0a763911
    time: "2027-01-02T06:48:22Z"
  lagging:
  - reason: Queued
    stage: rest
    tenant: paused-behind/acme
  matched: 2
  notInForce: 1
  observedGeneration: 3
  progress: canary 1/1, rest 0/1
  ready: 1
  revision: paused-8dca2fd2cd
  stableRevision: paused-9c0a763911
  stage: rest
  stages:
  - failed: 0
    matched: 1
    name: canary
    ready: 1
    state: Passed
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Paused
  updated: 1
  wave:
    booted: true
    fallbackRevision: paused-9c0a763911
    passed:
    - canary
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/pin: pinned-9c0a763911
    clusteradmission.dev/state: '{"change":"pinned-9c0a763911.2","revision":"pinned-9c0a763911","stableRevision":"pinned-9c0a763911","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:48:40Z","fallbackRevision":"pinned-9c0a763911","abandoned":["pinned-8dca2fd2cd"]},"history":[{"revision":"pinned-9c0a763911","time":"2027-01-02T06:48:40Z","result":"Stable","cause":"Pin","manager":"clusteradmission-plugin","attempt":2},{"revision":"pinned-8dca2fd2cd","time":"2027-01-02T06:48:39Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:37Z"
  generation: 2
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
    time: "2027-01-02T06:48:39Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:40Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/pin: {}
    manager: clusteradmission-plugin
    operation: Update
    time: "2027-01-02T06:48:40Z"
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
          f:abandoned: {}
          f:booted: {}
          f:endTime: {}
          f:fallbackRevision: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:41Z"
  name: pinned
  uid: d0077175-a2e7-4f1e-b236-be3a893e6a53
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - pinned-profile
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: pinned-9c0a763911.2
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:40Z"
    message: the annotation clusteradmission.dev/pin holds it on revision pinned-9c0a763911,
      which is in force for every selected tenant. Correct the spec, or run `kubectl
      admission undo --clear admissionprofile/pinned`
    observedGeneration: 2
    reason: Pinned
    status: "False"
    type: Ready
  failed: 0
  history:
  - attempt: 2
    cause: Pin
    manager: clusteradmission-plugin
    result: Stable
    revision: pinned-9c0a763911
    time: "2027-01-02T06:48:40Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: pinned-8dca2fd2cd
    time: "2027-01-02T06:48:39Z"
  matched: 1
  notInForce: 0
  observedGeneration: 2
  progress: rest 1/1
  ready: 1
  revision: pinned-9c0a763911
  stableRevision: pinned-9c0a763911
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 1
    state: Passed
  updated: 1
  wave:
    abandoned:
    - pinned-8dca2fd2cd
    booted: true
    endTime: "2027-01-02T06:48:40Z"
    fallbackRevision: pinned-9c0a763911
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"rendered-9c0a763911.1","revision":"rendered-9c0a763911","stableRevision":"rendered-9c0a763911","wave":{"proven":true,"endTime":"2027-01-02T06:48:49Z"},"history":[{"revision":"rendered-9c0a763911","time":"2027-01-02T06:48:48Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:48Z"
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
    time: "2027-01-02T06:48:48Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:49Z"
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
          f:endTime: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:49Z"
  name: rendered
  uid: f5c818b2-f95c-41c2-9735-2ec2bb4713b2
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - no-control-plane
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: rendered-9c0a763911.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:49Z"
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
    revision: rendered-9c0a763911
    time: "2027-01-02T06:48:48Z"
  matched: 1
  notInForce: 0
  observedGeneration: 1
  progress: rest 1/1
  ready: 1
  revision: rendered-9c0a763911
  stableRevision: rendered-9c0a763911
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 1
    state: Passed
  updated: 1
  wave:
    endTime: "2027-01-02T06:48:49Z"
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"reverted-e630a5ceab.1","revision":"reverted-e630a5ceab","stableRevision":"reverted-9c0a763911","wave":{"failed":["reverted-failed/acme"],"reverting":true,"fallbackRevision":"reverted-9c0a763911","abandoned":["reverted-e630a5ceab"],"awaitedTenants":3},"history":[{"revision":"reverted-e630a5ceab","time":"2027-01-02T06:48:31Z","result":"Reverted","cause":"Edit","manager":"record.test","attempt":1},{"revision":"reverted-9c0a763911","time":"2027-01-02T06:48:30Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:30Z"
  generation: 3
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
          f:onFailure: {}
          f:stages:
            .: {}
            k:{"name":"canary"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
            k:{"name":"second"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:31Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:34Z"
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
        f:stableRevision: {}
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:abandoned: {}
          f:failed: {}
          f:fallbackRevision: {}
          f:reverting: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:35Z"
  name: reverted
  uid: 89904833-7432-4e7e-a938-49ce93020120
spec:
  enforced:
    enablePlugins:
    - ExtendedResourceToleration
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - reverted-canary
      - reverted-failed
      - reverted-behind
  rollout:
    maxConcurrent: 2
    onFailure: Revert
    stages:
    - name: canary
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - reverted-canary
    - name: second
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - reverted-failed
status:
  blocked: 0
  change: reverted-e630a5ceab.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:31Z"
    message: revision reverted-e630a5ceab failed at reverted-failed/acme, and its
      tenants are back on reverted-9c0a763911; see its status, then correct the profile,
      raise spec.rollout.maxFailures or change the annotation clusteradmission.dev/retry
    observedGeneration: 3
    reason: Reverted
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:33Z"
    message: revision reverted-e630a5ceab failed at reverted-failed/acme, and its
      tenants are back on reverted-9c0a763911; see its status, then correct the profile,
      raise spec.rollout.maxFailures or change the annotation clusteradmission.dev/retry
    observedGeneration: 3
    reason: Reverted
    status: "True"
    type: Stalled
  failed: 1
  haltedBy: reverted-failed/acme
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Reverted
    revision: reverted-e630a5ceab
    time: "2027-01-02T06:48:31Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: reverted-9c0a763911
    time: "2027-01-02T06:48:30Z"
  lagging:
  - reason: Failed
    stage: second
    tenant: reverted-failed/acme
  - reason: Queued
    stage: rest
    tenant: reverted-behind/acme
  - reason: Queued
    stage: canary
    tenant: reverted-canary/acme
  matched: 3
  notInForce: 3
  observedGeneration: 3
  progress: canary 0/1, second 0/1, rest 0/1
  ready: 0
  revision: reverted-e630a5ceab
  stableRevision: reverted-9c0a763911
  stages:
  - failed: 0
    matched: 1
    name: canary
    ready: 0
    state: Pending
  - failed: 1
    matched: 1
    name: second
    ready: 0
    state: Pending
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Pending
  updated: 1
  wave:
    abandoned:
    - reverted-e630a5ceab
    failed:
    - reverted-failed/acme
    fallbackRevision: reverted-9c0a763911
    reverting: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"soaking-8dca2fd2cd.1","revision":"soaking-8dca2fd2cd","stableRevision":"soaking-9c0a763911","stage":"canary","wave":{"proven":true,"booted":true,"soakStartTime":"2027-01-02T06:48:18Z","fallbackRevision":"soaking-9c0a763911","awaitedTenants":2},"history":[{"revision":"soaking-8dca2fd2cd","time":"2027-01-02T06:48:16Z","result":"Progressing","cause":"Edit","manager":"record.test","attempt":1},{"revision":"soaking-9c0a763911","time":"2027-01-02T06:48:15Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:15Z"
  generation: 2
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
          f:stages:
            .: {}
            k:{"name":"canary"}:
              .: {}
              f:name: {}
              f:namespaceSelector: {}
              f:soakSeconds: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:16Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:17Z"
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
          f:booted: {}
          f:fallbackRevision: {}
          f:proven: {}
          f:soakStartTime: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:17Z"
  name: soaking
  uid: 11aa3955-769a-40ac-b50d-216fb6226d02
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - soaking-canary
      - soaking-behind
  rollout:
    maxConcurrent: 2
    stages:
    - name: canary
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - soaking-canary
      soakSeconds: 3600
status:
  blocked: 0
  change: soaking-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:16Z"
    message: stage canary soaks until 2027-01-02T07:48:18Z
    observedGeneration: 2
    reason: Soaking
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:16Z"
    message: stage canary soaks until 2027-01-02T07:48:18Z
    observedGeneration: 2
    reason: Soaking
    status: "True"
    type: Reconciling
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Progressing
    revision: soaking-8dca2fd2cd
    time: "2027-01-02T06:48:16Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: soaking-9c0a763911
    time: "2027-01-02T06:48:15Z"
  lagging:
  - reason: Queued
    stage: rest
    tenant: soaking-behind/acme
  matched: 2
  notInForce: 1
  observedGeneration: 2
  progress: canary 1/1, rest 0/1
  ready: 1
  revision: soaking-8dca2fd2cd
  stableRevision: soaking-9c0a763911
  stage: canary
  stages:
  - failed: 0
    matched: 1
    name: canary
    ready: 1
    state: Soaking
    until: "2027-01-02T07:48:18Z"
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Pending
  updated: 1
  wave:
    booted: true
    fallbackRevision: soaking-9c0a763911
    proven: true
    soakStartTime: "2027-01-02T06:48:18Z"
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"stable-8dca2fd2cd.1","revision":"stable-8dca2fd2cd","stableRevision":"stable-8dca2fd2cd","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:48:37Z","fallbackRevision":"stable-9c0a763911"},"history":[{"revision":"stable-8dca2fd2cd","time":"2027-01-02T06:48:36Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1},{"revision":"stable-9c0a763911","time":"2027-01-02T06:48:35Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:35Z"
  generation: 2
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
    time: "2027-01-02T06:48:36Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:37Z"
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
          f:fallbackRevision: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:37Z"
  name: stable
  uid: ea93b4c8-922d-48e9-bde4-06720eef677e
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - stable-twice
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: stable-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:37Z"
    message: in force for every selected tenant
    observedGeneration: 2
    reason: InForce
    status: "True"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: stable-8dca2fd2cd
    time: "2027-01-02T06:48:36Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: stable-9c0a763911
    time: "2027-01-02T06:48:35Z"
  matched: 1
  notInForce: 0
  observedGeneration: 2
  progress: rest 1/1
  ready: 1
  revision: stable-8dca2fd2cd
  stableRevision: stable-8dca2fd2cd
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 1
    state: Passed
  updated: 1
  wave:
    booted: true
    endTime: "2027-01-02T06:48:37Z"
    fallbackRevision: stable-9c0a763911
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"two-of-two-8dca2fd2cd.1","revision":"two-of-two-8dca2fd2cd","stableRevision":"two-of-two-8dca2fd2cd","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:48:48Z","fallbackRevision":"two-of-two-9c0a763911"},"history":[{"revision":"two-of-two-8dca2fd2cd","time":"2027-01-02T06:48:47Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1},{"revision":"two-of-two-9c0a763911","time":"2027-01-02T06:48:45Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:45Z"
  generation: 2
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
    time: "2027-01-02T06:48:47Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:48Z"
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
          f:fallbackRevision: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:48Z"
  name: two-of-two
  uid: 4cdc920a-bf10-440f-b6c0-3dde7cfc669f
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - two-profiles
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: two-of-two-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:48Z"
    message: in force for every selected tenant
    observedGeneration: 2
    reason: InForce
    status: "True"
    type: Ready
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: two-of-two-8dca2fd2cd
    time: "2027-01-02T06:48:47Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: two-of-two-9c0a763911
    time: "2027-01-02T06:48:45Z"
  matched: 1
  notInForce: 0
  observedGeneration: 2
  progress: rest 1/1
  ready: 1
  revision: two-of-two-8dca2fd2cd
  stableRevision: two-of-two-8dca2fd2cd
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 1
    state: Passed
  updated: 1
  wave:
    booted: true
    endTime: "2027-01-02T06:48:48Z"
    fallbackRevision: two-of-two-9c0a763911
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  annotations:
    clusteradmission.dev/state: '{"change":"undone-in-tenant-8dca2fd2cd.1","revision":"undone-in-tenant-8dca2fd2cd","stableRevision":"undone-in-tenant-8dca2fd2cd","wave":{"proven":true,"booted":true,"endTime":"2027-01-02T06:48:43Z","fallbackRevision":"undone-in-tenant-9c0a763911"},"history":[{"revision":"undone-in-tenant-8dca2fd2cd","time":"2027-01-02T06:48:42Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1},{"revision":"undone-in-tenant-9c0a763911","time":"2027-01-02T06:48:41Z","result":"Stable","cause":"Edit","manager":"record.test","attempt":1}]}'
  creationTimestamp: "2027-01-02T06:48:41Z"
  generation: 2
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
    time: "2027-01-02T06:48:42Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/state: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:43Z"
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
        f:stages: {}
        f:updated: {}
        f:wave:
          .: {}
          f:booted: {}
          f:endTime: {}
          f:fallbackRevision: {}
          f:proven: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:45Z"
  name: undone-in-tenant
  uid: d2c1d785-ed80-4cd1-90a5-d05dd7fdea0c
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values:
      - pinned-under-profile
  rollout:
    maxConcurrent: 2
status:
  blocked: 0
  change: undone-in-tenant-8dca2fd2cd.1
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:45Z"
    message: not in force for pinned-under-profile/acme (`kubectl admission status
      -A` says why)
    observedGeneration: 2
    reason: NotInForce
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:45Z"
    message: not in force for pinned-under-profile/acme (`kubectl admission status
      -A` says why)
    observedGeneration: 2
    reason: NotInForce
    status: "True"
    type: Reconciling
  failed: 0
  history:
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: undone-in-tenant-8dca2fd2cd
    time: "2027-01-02T06:48:42Z"
  - attempt: 1
    cause: Edit
    manager: record.test
    result: Stable
    revision: undone-in-tenant-9c0a763911
    time: "2027-01-02T06:48:41Z"
  lagging:
  - reason: Pinned
    stage: rest
    tenant: pinned-under-profile/acme
  matched: 1
  notInForce: 1
  observedGeneration: 2
  progress: rest 0/1
  ready: 0
  revision: undone-in-tenant-8dca2fd2cd
  stableRevision: undone-in-tenant-8dca2fd2cd
  stages:
  - failed: 0
    matched: 1
    name: rest
    ready: 0
    state: Passed
  updated: 0
  wave:
    booted: true
    endTime: "2027-01-02T06:48:43Z"
    fallbackRevision: undone-in-tenant-9c0a763911
    proven: true
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:20Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: approval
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
    time: "2027-01-02T06:48:20Z"
  name: approval-8dca2fd2cd
  uid: a13723a8-b263-4410-86a1-dfa468087997
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: approval
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:19Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: approval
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
    time: "2027-01-02T06:48:19Z"
  name: approval-9c0a763911
  uid: b3444ce6-8232-4aa1-88a9-485b77eb98c0
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: approval
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  annotations:
    clusteradmission.dev/profile-deleted: "true"
  creationTimestamp: "2027-01-02T06:48:49Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: deleted
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/profile-deleted: {}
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
    time: "2027-01-02T06:48:51Z"
  name: deleted-9c0a763911
  uid: bef85800-0995-4493-aaf9-1d2f4f29ead2
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: deleted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:25Z"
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
    time: "2027-01-02T06:48:25Z"
  name: halted-9c0a763911
  uid: 65b884f1-6307-4853-9f1b-a629b7341a33
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: halted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:26Z"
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
    time: "2027-01-02T06:48:26Z"
  name: halted-e630a5ceab
  uid: 80e94cec-e24b-4a4c-b907-f5dc71e6fee5
spec:
  enforced:
    enablePlugins:
    - ExtendedResourceToleration
  profile: halted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:44Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: one-of-two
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
    time: "2027-01-02T06:48:44Z"
  name: one-of-two-c08ee1f710
  uid: 0c93e1df-9427-4fd9-bf6b-bc930d60d4c3
spec:
  enforced:
    enablePlugins:
    - OwnerReferencesPermissionEnforcement
  profile: one-of-two
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:23Z"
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
    time: "2027-01-02T06:48:23Z"
  name: paused-8dca2fd2cd
  uid: 076085ae-e86e-4e49-aa7c-ffbe834612d5
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: paused
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:22Z"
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
    time: "2027-01-02T06:48:22Z"
  name: paused-9c0a763911
  uid: 666e8175-5bed-4b8c-b9ff-e95865ce3d29
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: paused
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:39Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: pinned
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
    time: "2027-01-02T06:48:39Z"
  name: pinned-8dca2fd2cd
  uid: 334f92e4-d0f1-4615-a09f-70a7e827d9f9
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: pinned
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:37Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: pinned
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
    time: "2027-01-02T06:48:37Z"
  name: pinned-9c0a763911
  uid: fc0fae9c-6e5d-499e-98e2-0685d069b1ed
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: pinned
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:48Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: rendered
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
    time: "2027-01-02T06:48:48Z"
  name: rendered-9c0a763911
  uid: ab591d04-74e9-44fb-a77a-1c7ed9a42cf3
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: rendered
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:30Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: reverted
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
    time: "2027-01-02T06:48:30Z"
  name: reverted-9c0a763911
  uid: e8e78411-88bf-4563-9e63-cb280f4fc8b9
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: reverted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:31Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: reverted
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
    time: "2027-01-02T06:48:31Z"
  name: reverted-e630a5ceab
  uid: b1607534-cbb6-4b18-afa3-28db73cd1c88
spec:
  enforced:
    enablePlugins:
    - ExtendedResourceToleration
  profile: reverted
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:16Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: soaking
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
    time: "2027-01-02T06:48:16Z"
  name: soaking-8dca2fd2cd
  uid: 43cc6b11-ab2d-43a0-a94e-8a4d1dd70ef2
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: soaking
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:15Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: soaking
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
    time: "2027-01-02T06:48:15Z"
  name: soaking-9c0a763911
  uid: d3b9c862-be3d-4bc4-9bce-5e8edffdbdee
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: soaking
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:36Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: stable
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
    time: "2027-01-02T06:48:36Z"
  name: stable-8dca2fd2cd
  uid: dc65975f-0e83-448f-9c5d-fd8c106b4690
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: stable
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:35Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: stable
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
    time: "2027-01-02T06:48:35Z"
  name: stable-9c0a763911
  uid: 8ec3d25e-23e9-4531-b4d4-5cdfe196aabd
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: stable
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:47Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: two-of-two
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
    time: "2027-01-02T06:48:47Z"
  name: two-of-two-8dca2fd2cd
  uid: 6ada2a94-01e5-4b91-b198-ff74ce24c821
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: two-of-two
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:45Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: two-of-two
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
    time: "2027-01-02T06:48:45Z"
  name: two-of-two-9c0a763911
  uid: e9ff1990-3443-42b0-b365-84eba32f9a49
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: two-of-two
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:42Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: undone-in-tenant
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
    time: "2027-01-02T06:48:42Z"
  name: undone-in-tenant-8dca2fd2cd
  uid: 142f5d2f-0a62-4b85-be1c-21092644f1c2
spec:
  enforced:
    enablePlugins:
    - NamespaceExists
  profile: undone-in-tenant
---
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  creationTimestamp: "2027-01-02T06:48:41Z"
  generation: 1
  labels:
    clusteradmission.dev/profile: undone-in-tenant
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
    time: "2027-01-02T06:48:41Z"
  name: undone-in-tenant-9c0a763911
  uid: a9911b86-a1c7-4727-b77c-dfb8c9e8cff3
spec:
  enforced:
    enablePlugins:
    - LimitPodHardAntiAffinityTopology
  profile: undone-in-tenant
