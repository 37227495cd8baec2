# Argo CD's health checks for our kinds. It builds to a patch for the ConfigMap argocd-cm, not to a whole one.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
- name: argocd-cm
  files:
  - resource.customizations.health.clusteradmission.dev_AdmissionProfile=health.lua
  - resource.customizations.health.clusteradmission.dev_ClusterAdmission=health.lua
