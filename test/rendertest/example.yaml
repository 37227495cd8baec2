# Every setting, with every field. The golden files are made from it.
enablePlugins: [NodeRestriction, AlwaysPullImages]
disablePlugins: [DefaultStorageClass]
podNodeSelector:
  clusterDefault: {env: prod}
  allowed:
  - {namespace: team-a, nodeSelector: {env: prod, region: west, disk: ssd}}
  - {namespace: "no", nodeSelector: {env: prod, region: west, name: "no"}}
  - {namespace: "010", nodeSelector: {env: prod, region: west, name: "010"}}
  - {namespace: "1e3", nodeSelector: {env: prod, region: west, name: "1e3"}}
  - {namespace: "null", nodeSelector: {env: prod, region: west, name: "null"}}
podSecurity:
  defaults: {enforce: baseline, enforceVersion: v1.22, audit: restricted, auditVersion: latest, warn: restricted, warnVersion: latest}
  exemptions: {namespaces: [kube-system, "123"], usernames: ["system:serviceaccount:ci:builder", "true"], runtimeClasses: [kata]}
eventRateLimit:
  limits:
  - {type: Server, qps: 5000, burst: 20000}
  - {type: Namespace, qps: 1, burst: 5, cacheSize: 2000}
podTolerationRestriction:
  default:
  - {key: tenant, operator: Equal, value: acme, effect: NoSchedule}
  allowed:
  - {key: tenant, operator: Exists}
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  - {key: node.kubernetes.io/unreachable, operator: Exists}
  - {key: node.kubernetes.io/memory-pressure, operator: Exists}
resourceQuota:
  limitedResources:
  - resource: pods
    matchScopes: [{scopeName: PriorityClass, operator: In, values: [system-node-critical, system-cluster-critical]}]
  - {apiGroup: apps, resource: deployments, matchContains: [count/deployments.apps]}
imagePolicyWebhook:
  kubeconfigSecretRef: {name: scanner, key: config}
  allowTTLSeconds: -1
  denyTTLSeconds: 1800
  retryBackoffMilliseconds: 100
  defaultAllow: false
webhookCredentials:
  mutating: {kubeconfigSecretRef: {name: hooks, key: mutating}}
  validating: {kubeconfigSecretRef: {name: hooks, key: validating}}
customPlugins:
- name: vendor.example/Thing
  configuration: {apiVersion: vendor.example/v1, kind: Thing, mode: "on", limit: 9007199254740993, unset: null}
projectNodeSelector:
  default: {region: west}
  failurePolicy: Fail
policies:
- name: no-debug-ports
  resources: [{resource: services}, {apiGroup: discovery.k8s.io, resource: endpointslices}]
  operations: [UPDATE, CREATE]
  exemptNamespaces: [kube-system, "no"]
  expression: object.?spec.?ports.orValue([]).all(p, p.port != 6060)
  message: 'port 6060: "pprof" stays inside'
  action: Warn
staticManifests:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: no-plain-passwords}
  spec:
    failurePolicy: Fail
    matchConstraints:
      matchPolicy: Exact
      namespaceSelector:
        matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, kube-public]}]
      resourceRules:
      - {operations: [UPDATE, CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps], scope: Namespaced}
      excludeResourceRules:
      - {operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: [configmaps], resourceNames: [legacy, ancient]}
    matchConditions:
    - {name: has-data, expression: has(object.data)}
    - {name: by-a-person, expression: '!request.userInfo.username.startsWith("system:node:")'}
    variables:
    - {name: keys, expression: "object.data.map(key, key.lowerAscii())"}
    validations:
    - expression: '!("password" in variables.keys)'
      message: passwords belong in a Secret
      messageExpression: '"passwords belong in a Secret, not in " + request.name'
      reason: Forbidden
    auditAnnotations:
    - {key: keys, valueExpression: string(size(variables.keys))}
    - {key: checked, valueExpression: '"yes"'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: no-plain-passwords}
  spec:
    policyName: no-plain-passwords
    validationActions: [Deny, Audit]
    matchResources:
      objectSelector:
        matchExpressions: [{key: unchecked, operator: DoesNotExist}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: stamp.static.k8s.io}
  spec:
    reinvocationPolicy: Never
    matchConstraints:
      resourceRules:
      - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}
    variables:
    - {name: tenant, expression: '"acme"'}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"tenant": variables.tenant}}}'}
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: "add", path: "/metadata/labels/stamped", value: "yes"}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: stamp}
  spec:
    policyName: stamp
    matchResources:
      resourceRules:
      - {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: audit}
  webhooks:
  - name: audit.hooks.example
    clientConfig: {url: "https://hooks.example/audit"}
    rules:
    - {operations: [CREATE], apiGroups: [policy], apiVersions: [v1], resources: [poddisruptionbudgets/status, poddisruptionbudgets]}
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 2
    matchConditions:
    - {name: for-real, expression: "!request.dryRun"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: defaults}
  webhooks:
  - name: defaults.hooks.example
    clientConfig: {url: "https://hooks.example/defaults"}
    rules:
    - {operations: [CREATE], apiGroups: [policy], apiVersions: [v1], resources: [poddisruptionbudgets]}
    objectSelector: {matchLabels: {defaults: wanted}}
    namespaceSelector: {matchLabels: {tier: production}}
    matchPolicy: Equivalent
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
