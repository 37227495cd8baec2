apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: MutatingAdmissionPolicy
      path: /etc/kubernetes/adm-control/mutatingadmissionpolicy.yaml
    - name: ValidatingAdmissionPolicy
      path: /etc/kubernetes/adm-control/validatingadmissionpolicy.yaml
  mutatingadmissionpolicy.manifests: |
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata:
      name: project-node-selector.clusteradmission.dev.static.k8s.io
    spec:
      matchConstraints:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values:
            - kube-system
        resourceRules:
        - apiGroups:
          - ""
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
      mutations:
      - jsonPatch:
          expression: |-
            !variables.parses || variables.pairs.size() == 0 ? [] :
            (has(object.spec.nodeSelector) ? [] : [JSONPatch{op: "add", path: "/spec/nodeSelector", value: {}}]) +
            variables.pairs.filter(p, !(p[0] in variables.podSelector)).map(p,
              JSONPatch{op: "add", path: "/spec/nodeSelector/" + jsonpatch.escapeKey(p[0]), value: p[1]})
        patchType: JSONPatch
      reinvocationPolicy: Never
      variables:
      - expression: 'has(namespaceObject.metadata.annotations) ? namespaceObject.metadata.annotations
          : {}'
        name: annotations
      - expression: |-
          "scheduler.alpha.kubernetes.io/node-selector" in variables.annotations ? "" :
          variables.annotations[?"openshift.io/node-selector"].orValue("region=west")
        name: selector
      - expression: |-
          variables.selector == "" ? [] :
          variables.selector.split(",").map(pair, pair.split("=").map(part, part.trim()))
        name: pairs
      - expression: |-
          variables.pairs.all(p, p.size() == 2 &&
            !format.qualifiedName().validate(p[0]).hasValue() && !format.labelValue().validate(p[1]).hasValue())
        name: parses
      - expression: 'has(object.spec.nodeSelector) ? object.spec.nodeSelector : {}'
        name: podSelector
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: project-node-selector.clusteradmission.dev.static.k8s.io
    spec:
      policyName: project-node-selector.clusteradmission.dev.static.k8s.io
  mutatingadmissionpolicy.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: MutatingAdmissionPolicyConfiguration
    staticManifestsDir: /etc/kubernetes/adm-control/mutatingadmissionpolicy
  validatingadmissionpolicy.manifests: |
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: project-node-selector.clusteradmission.dev.static.k8s.io
    spec:
      matchConstraints:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values:
            - kube-system
        resourceRules:
        - apiGroups:
          - ""
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
      validations:
      - expression: variables.parses
        message: the namespace's annotation openshift.io/node-selector must be key=value
          labels separated by commas
        messageExpression: '"the namespace''s annotation openshift.io/node-selector must
          be key=value labels separated by commas: " + variables.selector'
        reason: Forbidden
      - expression: |-
          !variables.parses || variables.pairs.all(i, p,
            (p[0] in variables.podSelector && variables.podSelector[p[0]] == p[1]) ||
            variables.pairs.exists(j, later, j > i && later[0] == p[0]))
        message: the pod's node selector conflicts with its namespace's, or lacks part
          of it
        messageExpression: '"the pod''s node selector conflicts with its namespace''s,
          or lacks part of it: " + variables.selector'
        reason: Forbidden
      variables:
      - expression: 'has(namespaceObject.metadata.annotations) ? namespaceObject.metadata.annotations
          : {}'
        name: annotations
      - expression: |-
          "scheduler.alpha.kubernetes.io/node-selector" in variables.annotations ? "" :
          variables.annotations[?"openshift.io/node-selector"].orValue("region=west")
        name: selector
      - expression: |-
          variables.selector == "" ? [] :
          variables.selector.split(",").map(pair, pair.split("=").map(part, part.trim()))
        name: pairs
      - expression: |-
          variables.pairs.all(p, p.size() == 2 &&
            !format.qualifiedName().validate(p[0]).hasValue() && !format.labelValue().validate(p[1]).hasValue())
        name: parses
      - expression: 'has(object.spec.nodeSelector) ? object.spec.nodeSelector : {}'
        name: podSelector
    status: {}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: project-node-selector.clusteradmission.dev.static.k8s.io
    spec:
      policyName: project-node-selector.clusteradmission.dev.static.k8s.io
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
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["MutatingAdmissionPolicy","ValidatingAdmissionPolicy"],"configured":["MutatingAdmissionPolicy","ValidatingAdmissionPolicy"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}},"staticManifests":true,"staticProjectNodeSelector":true}}'
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 7288ec5f73
  name: acme-admission-7288ec5f73
