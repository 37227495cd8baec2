apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-27T06:03:10Z"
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
    time: "2026-12-27T06:03:10Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: 35fbcc9b-6ff4-4307-9005-11dc8f91e1c8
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
  creationTimestamp: "2026-12-27T06:03:10Z"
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
    time: "2026-12-27T06:03:10Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: 4bcccd94-5ea5-445b-b4d5-ed27b6f8e2cc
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
  creationTimestamp: "2026-12-27T06:03:10Z"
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
    time: "2026-12-27T06:03:10Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: 6345884a-382d-4ee1-8eb4-d01508b14997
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
  creationTimestamp: "2026-12-27T06:03:10Z"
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
    time: "2026-12-27T06:03:10Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: ed916575-1896-4d57-992c-b49f3d8dd6f5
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
