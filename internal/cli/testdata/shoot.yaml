apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: acme
  namespace: garden-dev
spec:
  kubernetes:
    version: 1.32.1
    kubeAPIServer:
      admissionPlugins:
      - name: DefaultStorageClass
        disabled: true
      - name: PodNodeSelector
        config:
          podNodeSelectorPluginConfig:
            clusterDefaultNodeSelector: pool=shared
status:
  technicalID: shoot--dev--acme
