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
    mutatingadmissionwebhook.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: WebhookAdmissionConfiguration
      kubeConfigFile: /etc/kubernetes/adm-control/mutatingadmissionwebhook.kubeconfig
    podnodeselector.yaml: |
      podNodeSelectorPluginConfig:
        "010": env=prod,name=010,region=west
        "1e3": env=prod,name=1e3,region=west
        clusterDefaultNodeSelector: env=prod
        "no": env=prod,name=no,region=west
        "null": env=prod,name=null,region=west
        team-a: disk=ssd,env=prod,region=west
    podsecurity.yaml: |
      apiVersion: pod-security.admission.config.k8s.io/v1alpha1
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
    validatingadmissionwebhook.yaml: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: WebhookAdmissionConfiguration
      kubeConfigFile: /etc/kubernetes/adm-control/validatingadmissionwebhook.kubeconfig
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
      clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","secret":true,"plugins":{"enable":["AlwaysPullImages","EventRateLimit","ImagePolicyWebhook","MutatingAdmissionWebhook","NodeRestriction","PodNodeSelector","PodSecurity","PodTolerationRestriction","ResourceQuota","ValidatingAdmissionWebhook","vendor.example/Thing"],"disable":["DefaultStorageClass"],"configured":["EventRateLimit","ImagePolicyWebhook","MutatingAdmissionWebhook","PodNodeSelector","PodSecurity","PodTolerationRestriction","ResourceQuota","ValidatingAdmissionWebhook","vendor.example/Thing"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"},"PodSecurity":{"apiVersion":"pod-security.admission.config.k8s.io/v1alpha1","kind":"PodSecurityConfiguration"},"ResourceQuota":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"ResourceQuotaConfiguration"},"Webhook":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"WebhookAdmissionConfiguration"}},"quotaScopes":["PriorityClass"]}}'
    labels:
      clusteradmission.dev/resource: acme
      clusteradmission.dev/revision: bac8e7538c
    name: acme-admission-bac8e7538c
    namespace: tenant-acme
flags:
- --enable-admission-plugins=AlwaysPullImages,EventRateLimit,ImagePolicyWebhook,MutatingAdmissionWebhook,NodeRestriction,PodNodeSelector,PodSecurity,PodTolerationRestriction,ResourceQuota,ValidatingAdmissionWebhook,vendor.example/Thing
- --disable-admission-plugins=DefaultStorageClass
- --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
