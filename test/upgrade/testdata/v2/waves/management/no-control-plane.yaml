apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T06:48:48Z"
  labels:
    kubernetes.io/metadata.name: no-control-plane
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:48Z"
  name: no-control-plane
  uid: e45dfe53-95ef-42f8-8a9e-5ff462743421
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2027-01-02T06:48:48Z"
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:configAPIVersion: {}
        f:configMap: {}
        f:enabledPlugins: {}
        f:flags: {}
        f:format: {}
        f:inputs:
          .: {}
          f:inForce: {}
          f:own: {}
          f:profiles: {}
          f:spec: {}
        f:kubernetesVersion: {}
        f:observedGeneration: {}
        f:profiles: {}
        f:revision: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:48Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:kubernetesVersion: {}
        f:podNodeSelector:
          .: {}
          f:clusterDefault: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:48Z"
  name: acme
  namespace: no-control-plane
  uid: c0790bb8-a66b-4dc9-b91b-be9441e7b96e
spec:
  kubernetesVersion: "1.34"
  podNodeSelector:
    clusterDefault:
      env: prod
status:
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:48Z"
    message: mount ConfigMap acme-admission at /etc/kubernetes/adm-control, and pass
      status.flags to the API server
    observedGeneration: 1
    reason: Rendered
    status: "True"
    type: Ready
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission
  enabledPlugins:
  - CertificateApproval
  - CertificateSigning
  - CertificateSubjectRestriction
  - ClusterTrustBundleAttest
  - DefaultIngressClass
  - DefaultStorageClass
  - DefaultTolerationSeconds
  - LimitPodHardAntiAffinityTopology
  - LimitRanger
  - MutatingAdmissionPolicy
  - MutatingAdmissionWebhook
  - NamespaceLifecycle
  - PersistentVolumeClaimResize
  - PodNodeSelector
  - PodSecurity
  - PodTopologyLabels
  - Priority
  - ResourceQuota
  - RuntimeClass
  - ServiceAccount
  - StorageObjectInUseProtection
  - TaintNodesByCondition
  - ValidatingAdmissionPolicy
  - ValidatingAdmissionWebhook
  flags:
  - --enable-admission-plugins=LimitPodHardAntiAffinityTopology,PodNodeSelector
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  format: 3
  inputs:
    inForce: true
    own: 0d1ef95398
    profiles:
    - digest: 9c0a763911
      maxConcurrent: 2
      name: rendered
      previous: none
      revision: rendered-9c0a763911
      uid: f5c818b2-f95c-41c2-9735-2ec2bb4713b2
    spec: 0d1ef95398
  kubernetesVersion: "1.34"
  observedGeneration: 1
  profiles:
  - rendered
  revision: 45e4dde254
---
apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: env=prod
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["LimitPodHardAntiAffinityTopology","PodNodeSelector"],"configured":["PodNodeSelector"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}}}}'
    clusteradmission.dev/state: '{"profiles":[{"name":"rendered","uid":"f5c818b2-f95c-41c2-9735-2ec2bb4713b2","digest":"9c0a763911","maxConcurrent":2,"revision":"rendered-9c0a763911","previous":"none"}]}'
  creationTimestamp: "2027-01-02T06:48:48Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 45e4dde254
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:admission-control.yaml: {}
        f:podnodeselector.yaml: {}
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/contents: {}
          f:clusteradmission.dev/state: {}
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
          f:clusteradmission.dev/revision: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:48Z"
  name: acme-admission
  namespace: no-control-plane
  uid: dd9e6b2e-6878-4681-8a05-07354330b20f
