# Native policies that between them use every field which import carries over. No request of the test fails two of them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: houserules.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: HouseRule, plural: houserules}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              registries: {type: array, items: {type: string}}
              unlimited: {type: array, items: {type: string}}
              maxReplicas: {type: integer, default: 4}
              share: {type: number}
---
apiVersion: example.com/v1
kind: HouseRule
metadata: {name: house}
spec: {registries: [registry.example/, 'odd"\name/'], unlimited: [big], share: 0.5}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: no-token, namespace: default, labels: {bans: keys}}
data: {banned.key: token}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: no-password, namespace: default, labels: {bans: keys}}
data: {banned.key: password}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: not-selected, namespace: default}
data: {banned.key: colour}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storage, namespace: gold}
data: {class: fast}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storage, namespace: silver}
data: {class: slow}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: registries.example.com}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: ["", apps], apiVersions: [v1], resources: [pods, deployments], operations: [CREATE, UPDATE]}
  paramKind: {apiVersion: example.com/v1, kind: HouseRule}
  variables:
  - {name: pod, expression: "object.kind == 'Pod' ? object.spec : object.spec.template.spec"}
  - {name: foreign, expression: "variables.pod.containers.filter(c, !params.spec.registries.exists(r, c.image.startsWith(r)))"}
  validations:
  - expression: size(variables.foreign) == 0
    messageExpression: "variables.foreign[0].image + ' is not from ' + params.spec.registries.join(' or ')"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: registries.example.com}
spec:
  policyName: registries.example.com
  validationActions: [Deny]
  paramRef: {name: house, parameterNotFoundAction: Deny}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}
    - {apiGroups: [apps], apiVersions: [v1], resources: [deployments/scale], operations: [UPDATE]}
  paramKind: {apiVersion: example.com/v1, kind: HouseRule}
  matchConditions:
  - {name: is-limited, expression: "!(object.metadata.name in params.spec.unlimited)"}
  validations:
  - {expression: object.spec.replicas <= params.spec.maxReplicas * 10, message: far too many, reason: RequestEntityTooLarge}
  - {expression: double(object.spec.replicas) * params.spec.share <= 2.0, reason: Forbidden}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: replicas}
spec:
  policyName: replicas
  validationActions: [Deny]
  paramRef: {name: house, parameterNotFoundAction: Deny}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: by-tier}
spec:
  matchConstraints:
    namespaceSelector: {matchExpressions: [{key: tier, operator: Exists}]}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [services], operations: [CREATE]}
  validations:
  - expression: object.spec.type == 'ClusterIP'
    message: only ClusterIP
    messageExpression: "'only ClusterIP in the tier ' + namespaceObject.metadata.labels.tier"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-tier-1}
spec:
  policyName: by-tier
  validationActions: [Deny, Audit]
  matchResources: {namespaceSelector: {matchLabels: {tier: gold}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-tier-2}
spec:
  policyName: by-tier
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchExpressions: [{key: tier, operator: NotIn, values: [gold]}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: fails-open}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: open}}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}
  failurePolicy: Ignore
  validations: [{expression: "object.data.mode == 'safe'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: fails-open}
spec:
  policyName: fails-open
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: fails-closed}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: closed}}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}
  validations: [{expression: "object.data.mode == 'safe'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: fails-closed}
spec:
  policyName: fails-closed
  validationActions: [Deny]
  matchResources: {objectSelector: {matchExpressions: [{key: exempt, operator: DoesNotExist}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: operations}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [DELETE]}
    - {apiGroups: [""], apiVersions: [v1], resources: [podtemplates], operations: [CREATE]}
  validations: [{expression: "(request.operation == 'DELETE' ? oldObject : object).metadata.name != 'kept'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: operations}
spec:
  policyName: operations
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: names}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [CREATE], resourceNames: [reserved, spared]}
    - {apiGroups: [""], apiVersions: [v1], resources: [limitranges], operations: [CREATE]}
    excludeResourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: ["*"], resourceNames: [spared]}
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: names}
spec:
  policyName: names
  validationActions: [Deny]
  matchResources:
    excludeResourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [CREATE], resourceNames: [excused]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: scopes}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: scopes}}
    resourceRules:
    - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: ["*"], operations: [CREATE], scope: Cluster}
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces, configmaps], operations: [CREATE], scope: Namespaced}
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: scopes}
spec:
  policyName: scopes
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: converted}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: converted}}
    resourceRules:
    - {apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers], operations: [CREATE]}
  validations: [{expression: "object.spec.metrics.all(m, m.resource.target.averageUtilization <= 90)"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: converted}
spec:
  policyName: converted
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: exact}
spec:
  matchConstraints:
    matchPolicy: Exact
    objectSelector: {matchLabels: {rule: exact}}
    resourceRules:
    - {apiGroups: [autoscaling], apiVersions: [v1], resources: [horizontalpodautoscalers], operations: [CREATE]}
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: exact}
spec:
  policyName: exact
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: banned-keys}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: keys}}
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: "!(params.data['banned.key'] in object.data)", messageExpression: "'banned by ' + params.metadata.name"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: banned-keys}
spec:
  policyName: banned-keys
  validationActions: [Deny]
  paramRef: {namespace: default, selector: {matchLabels: {bans: keys}}, parameterNotFoundAction: Allow}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: storage-of-the-namespace}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [persistentvolumeclaims], operations: [CREATE]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: object.spec.storageClassName == params.data.class}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: storage-of-the-namespace}
spec:
  policyName: storage-of-the-namespace
  validationActions: [Warn]
  paramRef: {name: storage, parameterNotFoundAction: Deny}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: narrowed}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: narrowed}}
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [CREATE, UPDATE]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations: [{expression: params != null, message: bound without parameters}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: narrowed-1}
spec:
  policyName: narrowed
  validationActions: [Deny]
  matchResources:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [CREATE]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: narrowed-2}
spec:
  policyName: narrowed
  validationActions: [Audit]
  matchResources:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}
