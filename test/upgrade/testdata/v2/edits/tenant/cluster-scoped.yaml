apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:55Z"
  generation: 3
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:56Z"
  name: common.acme.pinned-policies.clusteradmission.dev
  uid: 8cdcaf14-5f3e-4581-bc34-07087b9eb65f
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: first
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:56Z"
  generation: 3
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:58Z"
  name: common.acme.policies-with-revision.clusteradmission.dev
  uid: 0a339912-1ca8-40cf-a3aa-becb3291e942
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: third
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:54Z"
  generation: 2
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:55Z"
  name: common.acme.policies.clusteradmission.dev
  uid: aed83121-cf4b-4a47-85c3-c6ad028591f5
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: second
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:56Z"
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:56Z"
  name: first.acme.pinned-policies.clusteradmission.dev
  uid: 64ea10d6-0423-48ab-9390-5fcd1a0ee988
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: first
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:55Z"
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:55Z"
  name: second.acme.policies.clusteradmission.dev
  uid: eb8b9e66-f048-4bfd-be2e-807427867721
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: second
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2027-01-02T06:47:58Z"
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
      f:spec:
        f:failurePolicy: {}
        f:matchConditions:
          .: {}
          k:{"name":"not-the-api-server"}:
            .: {}
            f:expression: {}
            f:name: {}
        f:matchConstraints: {}
        f:validations: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:58Z"
  name: third.acme.policies-with-revision.clusteradmission.dev
  uid: fbb145f6-ef2c-476e-93f0-3be0140c53f8
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
      && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
      && has(request.name) && request.name in ["default", "kubernetes"])
    name: not-the-api-server
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - configmaps
      scope: '*'
  validations:
  - expression: object.metadata.name != "forbidden"
    message: third
    reason: Forbidden
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:55Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:55Z"
  name: common.acme.pinned-policies.clusteradmission.dev
  uid: 4b98d9fd-e601-4e32-a095-242d212574b7
spec:
  policyName: common.acme.pinned-policies.clusteradmission.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:56Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:56Z"
  name: common.acme.policies-with-revision.clusteradmission.dev
  uid: 7a04b115-f13d-4424-bdb2-69689985d85b
spec:
  policyName: common.acme.policies-with-revision.clusteradmission.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:54Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:54Z"
  name: common.acme.policies.clusteradmission.dev
  uid: 7122443d-7926-4fab-bb26-bc63487fd30c
spec:
  policyName: common.acme.policies.clusteradmission.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:56Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:56Z"
  name: first.acme.pinned-policies.clusteradmission.dev
  uid: d0a089f5-3c32-482a-9b15-8c7941ef0877
spec:
  policyName: first.acme.pinned-policies.clusteradmission.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:55Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:55Z"
  name: second.acme.policies.clusteradmission.dev
  uid: fdec2ac0-c43c-4e3b-8e56-427596be07ca
spec:
  policyName: second.acme.policies.clusteradmission.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2027-01-02T06:47:58Z"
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
      f:spec:
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:58Z"
  name: third.acme.policies-with-revision.clusteradmission.dev
  uid: 6da36110-4f86-43fd-9a93-c9b7e6cb1a8f
spec:
  policyName: third.acme.policies-with-revision.clusteradmission.dev
  validationActions:
  - Deny
