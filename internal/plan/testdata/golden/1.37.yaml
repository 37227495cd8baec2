configMap:
  apiVersion: v1
  data:
    admission-control.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: AdmissionConfiguration
      plugins:
      - name: EventRateLimit
        path: /etc/kubernetes/adm-control/eventratelimit.yaml
      - name: ImagePolicyWebhook
        path: /etc/kubernetes/adm-control/imagepolicywebhook.yaml
      - name: MutatingAdmissionPolicy
        path: /etc/kubernetes/adm-control/mutatingadmissionpolicy.yaml
      - name: MutatingAdmissionWebhook
        path: /etc/kubernetes/adm-control/mutatingadmissionwebhook.yaml
      - name: PodNodeSelector
        path: /etc/kubernetes/adm-control/podnodeselector.yaml
      - name: PodSecurity
        path: /etc/kubernetes/adm-control/podsecurity.yaml
      - name: PodTolerationRestriction
        path: /etc/kubernetes/adm-control/podtolerationrestriction.yaml
      - name: ResourceQuota
        path: /etc/kubernetes/adm-control/resourcequota.yaml
      - name: ValidatingAdmissionPolicy
        path: /etc/kubernetes/adm-control/validatingadmissionpolicy.yaml
      - name: ValidatingAdmissionWebhook
        path: /etc/kubernetes/adm-control/validatingadmissionwebhook.yaml
      - name: vendor.example/Thing
        path: /etc/kubernetes/adm-control/vendor.example-thing.yaml
    eventratelimit.yaml: |
      apiVersion: eventratelimit.admission.k8s.io/v1alpha1
      kind: Configuration
      limits:
      - burst: 5
        cacheSize: 2000
        qps: 1
        type: Namespace
      - burst: 20000
        qps: 5000
        type: Server
    imagepolicywebhook.yaml: |
      imagePolicy:
        allowTTL: -1
        defaultAllow: false
        denyTTL: 1800
        kubeConfigFile: /etc/kubernetes/adm-control/imagepolicywebhook.kubeconfig
        retryBackoff: 100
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
            variables.selector.trim() == "" ? [] :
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
      kind: MutatingAdmissionPolicy
      metadata:
        name: stamp.static.k8s.io
      spec:
        matchConstraints:
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            resources:
            - configmaps
        mutations:
        - applyConfiguration:
            expression: 'Object{metadata: Object.metadata{labels: {"tenant": variables.tenant}}}'
          patchType: ApplyConfiguration
        - jsonPatch:
            expression: '[JSONPatch{op: "add", path: "/metadata/labels/stamped", value:
              "yes"}]'
          patchType: JSONPatch
        reinvocationPolicy: Never
        variables:
        - expression: '"acme"'
          name: tenant
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingAdmissionPolicyBinding
      metadata:
        name: project-node-selector.clusteradmission.dev.static.k8s.io
      spec:
        policyName: project-node-selector.clusteradmission.dev.static.k8s.io
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingAdmissionPolicyBinding
      metadata:
        name: stamp.static.k8s.io
      spec:
        matchResources:
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            resources:
            - configmaps
        policyName: stamp.static.k8s.io
    mutatingadmissionpolicy.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: MutatingAdmissionPolicyConfiguration
      staticManifestsDir: /etc/kubernetes/adm-control/mutatingadmissionpolicy
    mutatingadmissionwebhook.manifests: |
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata:
        name: defaults.static.k8s.io
      webhooks:
      - admissionReviewVersions:
        - v1
        clientConfig:
          url: https://hooks.example/defaults
        matchPolicy: Equivalent
        name: defaults.hooks.example
        namespaceSelector:
          matchLabels:
            tier: production
        objectSelector:
          matchLabels:
            defaults: wanted
        reinvocationPolicy: IfNeeded
        rules:
        - apiGroups:
          - policy
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - poddisruptionbudgets
        sideEffects: NoneOnDryRun
    mutatingadmissionwebhook.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: WebhookAdmissionConfiguration
      kubeConfigFile: /etc/kubernetes/adm-control/mutatingadmissionwebhook.kubeconfig
      staticManifestsDir: /etc/kubernetes/adm-control/mutatingadmissionwebhook
    podnodeselector.yaml: |
      podNodeSelectorPluginConfig:
        "010": env=prod,name=010,region=west
        "1e3": env=prod,name=1e3,region=west
        clusterDefaultNodeSelector: env=prod
        "no": env=prod,name=no,region=west
        "null": env=prod,name=null,region=west
        team-a: disk=ssd,env=prod,region=west
    podsecurity.yaml: |
      apiVersion: pod-security.admission.config.k8s.io/v1
      defaults:
        audit: restricted
        audit-version: latest
        enforce: baseline
        enforce-version: v1.22
        warn: restricted
        warn-version: latest
      exemptions:
        namespaces:
        - "123"
        - kube-system
        runtimeClasses:
        - kata
        usernames:
        - system:serviceaccount:ci:builder
        - "true"
      kind: PodSecurityConfiguration
    podtolerationrestriction.yaml: |
      apiVersion: podtolerationrestriction.admission.k8s.io/v1alpha1
      default:
      - effect: NoSchedule
        key: tenant
        operator: Equal
        value: acme
      kind: Configuration
      whitelist:
      - key: node.kubernetes.io/memory-pressure
        operator: Exists
      - effect: NoExecute
        key: node.kubernetes.io/not-ready
        operator: Exists
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
      - key: tenant
        operator: Exists
    resourcequota.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: ResourceQuotaConfiguration
      limitedResources:
      - apiGroup: apps
        matchContains:
        - count/deployments.apps
        resource: deployments
      - matchScopes:
        - operator: In
          scopeName: PriorityClass
          values:
          - system-cluster-critical
          - system-node-critical
        resource: pods
    validatingadmissionpolicy.manifests: |
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        name: no-debug-ports.policies.clusteradmission.dev.static.k8s.io
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: request.userInfo.username != "system:apiserver" || has(request.namespace)
            && !request.namespace.startsWith("kube-") && !(request.namespace == "default"
            && has(request.name) && request.name in ["default", "kubernetes"])
          name: not-the-api-server
        matchConstraints:
          matchPolicy: Equivalent
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values:
              - kube-system
              - "no"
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
            - services
            scope: '*'
          - apiGroups:
            - discovery.k8s.io
            apiVersions:
            - '*'
            operations:
            - CREATE
            - UPDATE
            resources:
            - endpointslices
            scope: '*'
        validations:
        - expression: object.?spec.?ports.orValue([]).all(p, p.port != 6060)
          message: 'port 6060: "pprof" stays inside'
          reason: Forbidden
      status: {}
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        name: no-plain-passwords.static.k8s.io
      spec:
        auditAnnotations:
        - key: checked
          valueExpression: '"yes"'
        - key: keys
          valueExpression: string(size(variables.keys))
        failurePolicy: Fail
        matchConditions:
        - expression: '!request.userInfo.username.startsWith("system:node:")'
          name: by-a-person
        - expression: has(object.data)
          name: has-data
        matchConstraints:
          excludeResourceRules:
          - apiGroups:
            - '*'
            apiVersions:
            - '*'
            operations:
            - '*'
            resourceNames:
            - ancient
            - legacy
            resources:
            - configmaps
          matchPolicy: Exact
          namespaceSelector:
            matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values:
              - kube-public
              - kube-system
          resourceRules:
          - apiGroups:
            - ""
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - configmaps
            scope: Namespaced
        validations:
        - expression: '!("password" in variables.keys)'
          message: passwords belong in a Secret
          messageExpression: '"passwords belong in a Secret, not in " + request.name'
          reason: Forbidden
        variables:
        - expression: object.data.map(key, key.lowerAscii())
          name: keys
      status: {}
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
            variables.selector.trim() == "" ? [] :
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
        name: no-debug-ports.policies.clusteradmission.dev.static.k8s.io
      spec:
        policyName: no-debug-ports.policies.clusteradmission.dev.static.k8s.io
        validationActions:
        - Warn
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        name: no-plain-passwords.static.k8s.io
      spec:
        matchResources:
          objectSelector:
            matchExpressions:
            - key: unchecked
              operator: DoesNotExist
        policyName: no-plain-passwords.static.k8s.io
        validationActions:
        - Audit
        - Deny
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
    validatingadmissionwebhook.manifests: |
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: audit.static.k8s.io
      webhooks:
      - admissionReviewVersions:
        - v1
        - v1beta1
        clientConfig:
          url: https://hooks.example/audit
        failurePolicy: Ignore
        matchConditions:
        - expression: '!request.dryRun'
          name: for-real
        name: audit.hooks.example
        rules:
        - apiGroups:
          - policy
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - poddisruptionbudgets
          - poddisruptionbudgets/status
        sideEffects: None
        timeoutSeconds: 2
    validatingadmissionwebhook.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: WebhookAdmissionConfiguration
      kubeConfigFile: /etc/kubernetes/adm-control/validatingadmissionwebhook.kubeconfig
      staticManifestsDir: /etc/kubernetes/adm-control/validatingadmissionwebhook
    vendor.example-thing.yaml: |
      apiVersion: vendor.example/v1
      kind: Thing
      limit: 9007199254740993
      mode: "on"
      unset: null
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","secret":true,"plugins":{"enable":["AlwaysPullImages","EventRateLimit","ImagePolicyWebhook","MutatingAdmissionPolicy","MutatingAdmissionWebhook","NodeRestriction","PodNodeSelector","PodSecurity","PodTolerationRestriction","ResourceQuota","ValidatingAdmissionPolicy","ValidatingAdmissionWebhook","vendor.example/Thing"],"disable":["DefaultStorageClass"],"configured":["EventRateLimit","ImagePolicyWebhook","MutatingAdmissionPolicy","MutatingAdmissionWebhook","PodNodeSelector","PodSecurity","PodTolerationRestriction","ResourceQuota","ValidatingAdmissionPolicy","ValidatingAdmissionWebhook","vendor.example/Thing"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"},"PodSecurity":{"apiVersion":"pod-security.admission.config.k8s.io/v1","kind":"PodSecurityConfiguration"},"ResourceQuota":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"ResourceQuotaConfiguration"},"Webhook":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"WebhookAdmissionConfiguration"}},"quotaScopes":["PriorityClass"],"staticManifests":true,"staticProjectNodeSelector":true,"staticPolicies":true}}'
    labels:
      clusteradmission.dev/resource: acme
      clusteradmission.dev/revision: d7e169a3ce
    name: acme-admission-d7e169a3ce
    namespace: tenant-acme
flags:
- --enable-admission-plugins=AlwaysPullImages,EventRateLimit,ImagePolicyWebhook,MutatingAdmissionPolicy,MutatingAdmissionWebhook,NodeRestriction,PodNodeSelector,PodSecurity,PodTolerationRestriction,ResourceQuota,ValidatingAdmissionPolicy,ValidatingAdmissionWebhook,vendor.example/Thing
- --disable-admission-plugins=DefaultStorageClass
- --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
