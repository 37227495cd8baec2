apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: ValidatingAdmissionPolicy
      path: /etc/kubernetes/adm-control/validatingadmissionpolicy.yaml
  validatingadmissionpolicy.manifests: |
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: a.policies.clusteradmission.dev.static.k8s.io
    spec:
      failurePolicy: Fail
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
          - pods
          scope: '*'
      validations:
      - expression: '!has(object.spec.hostNetwork)'
        reason: Forbidden
    status: {}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: b.policies.clusteradmission.dev.static.k8s.io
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
      - expression: has(object.data)
        reason: Forbidden
    status: {}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: a.policies.clusteradmission.dev.static.k8s.io
    spec:
      policyName: a.policies.clusteradmission.dev.static.k8s.io
      validationActions:
      - Deny
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: b.policies.clusteradmission.dev.static.k8s.io
    spec:
      policyName: b.policies.clusteradmission.dev.static.k8s.io
      validationActions:
      - Deny
  validatingadmissionpolicy.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: ValidatingAdmissionPolicyConfiguration
    staticManifestsDir: /etc/kubernetes/adm-control/validatingadmissionpolicy
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["ValidatingAdmissionPolicy"],"configured":["ValidatingAdmissionPolicy"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}},"staticManifests":true,"staticPolicies":true}}'
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 20a0017966
  name: acme-admission-20a0017966
