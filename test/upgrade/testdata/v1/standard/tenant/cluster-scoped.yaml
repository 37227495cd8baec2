apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-30T04:06:22Z"
  generation: 1
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
      f:webhooks:
        .: {}
        k:{"name":"project-node-selector.clusteradmission.dev"}:
          .: {}
          f:admissionReviewVersions: {}
          f:clientConfig:
            .: {}
            f:caBundle: {}
            f:url: {}
          f:failurePolicy: {}
          f:matchPolicy: {}
          f:name: {}
          f:namespaceSelector: {}
          f:objectSelector: {}
          f:reinvocationPolicy: {}
          f:rules: {}
          f:sideEffects: {}
          f:timeoutSeconds: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:22Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: e9f84dac-57b9-4722-8266-2a7b6b559e55
webhooks:
- admissionReviewVersions:
  - v1
  - v1beta1
  clientConfig:
    url: https://operator.invalid/
  failurePolicy: Ignore
  matchPolicy: Exact
  name: project-node-selector.clusteradmission.dev
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
  objectSelector: {}
  reinvocationPolicy: Never
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - pods
    scope: '*'
  sideEffects: None
  timeoutSeconds: 10
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-30T04:06:23Z"
  generation: 1
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
      f:webhooks:
        .: {}
        k:{"name":"policy.example.com"}:
          .: {}
          f:admissionReviewVersions: {}
          f:clientConfig:
            .: {}
            f:url: {}
          f:failurePolicy: {}
          f:matchPolicy: {}
          f:name: {}
          f:namespaceSelector: {}
          f:objectSelector: {}
          f:reinvocationPolicy: {}
          f:rules: {}
          f:sideEffects: {}
          f:timeoutSeconds: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:23Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: 7a49dee6-72a5-45af-a7bd-177df624827d
webhooks:
- admissionReviewVersions:
  - v1
  - v1beta1
  clientConfig:
    url: https://policy.invalid/
  failurePolicy: Ignore
  matchPolicy: Exact
  name: policy.example.com
  namespaceSelector: {}
  objectSelector:
    matchLabels:
      never: called
  reinvocationPolicy: Never
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - configmaps
    scope: '*'
  sideEffects: None
  timeoutSeconds: 10
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-30T04:06:23Z"
  generation: 1
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
      f:webhooks:
        .: {}
        k:{"name":"project-node-selector.clusteradmission.dev"}:
          .: {}
          f:admissionReviewVersions: {}
          f:clientConfig:
            .: {}
            f:caBundle: {}
            f:url: {}
          f:failurePolicy: {}
          f:matchPolicy: {}
          f:name: {}
          f:namespaceSelector: {}
          f:objectSelector: {}
          f:rules: {}
          f:sideEffects: {}
          f:timeoutSeconds: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:23Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: 67d54d6c-4b96-41af-9f9a-b8bee93f2d8d
webhooks:
- admissionReviewVersions:
  - v1
  - v1beta1
  clientConfig:
    url: https://operator.invalid/
  failurePolicy: Ignore
  matchPolicy: Exact
  name: project-node-selector.clusteradmission.dev
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
  objectSelector: {}
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - pods
    scope: '*'
  sideEffects: None
  timeoutSeconds: 10
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-30T04:06:23Z"
  generation: 1
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
      f:webhooks:
        .: {}
        k:{"name":"policy.example.com"}:
          .: {}
          f:admissionReviewVersions: {}
          f:clientConfig:
            .: {}
            f:url: {}
          f:failurePolicy: {}
          f:matchPolicy: {}
          f:name: {}
          f:namespaceSelector: {}
          f:objectSelector: {}
          f:rules: {}
          f:sideEffects: {}
          f:timeoutSeconds: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:23Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: 70da18fc-9784-4bf7-ad74-332b6c3b4e11
webhooks:
- admissionReviewVersions:
  - v1
  - v1beta1
  clientConfig:
    url: https://policy.invalid/
  failurePolicy: Ignore
  matchPolicy: Exact
  name: policy.example.com
  namespaceSelector: {}
  objectSelector:
    matchLabels:
      never: called
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - configmaps
    scope: '*'
  sideEffects: None
  timeoutSeconds: 10
