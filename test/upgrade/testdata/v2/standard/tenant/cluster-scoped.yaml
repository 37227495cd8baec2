apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  creationTimestamp: "2027-01-02T06:47:13Z"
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
    time: "2027-01-02T06:47:13Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: 4ce9454e-b5e0-40cb-beaa-4b4be175d4d4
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
  creationTimestamp: "2027-01-02T06:47:13Z"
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
    time: "2027-01-02T06:47:13Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: 442aa006-5879-4fa8-957a-639859cac310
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
  creationTimestamp: "2027-01-02T06:47:13Z"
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
    time: "2027-01-02T06:47:13Z"
  name: project.acme.with-tenant.clusteradmission.dev
  uid: 3ede4c13-e134-4287-b2c5-935db386a6ba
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
  creationTimestamp: "2027-01-02T06:47:13Z"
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
    time: "2027-01-02T06:47:13Z"
  name: webhooks.acme.with-tenant.clusteradmission.dev
  uid: 89bb4a33-1597-441c-be8a-4d8a67e1fdbe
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
