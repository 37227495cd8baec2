apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata: {name: baseline}
spec:
  namespaceSelector: {matchLabels: {tier: production}}
  enroll:
  - {kind: Deployment}
  defaults:
    tenant:
      kubeconfigSecretRef: {name: admin-kubeconfig}
  enforced:
    podSecurity:
      defaults: {enforce: baseline}
      exemptions: {namespaces: [kube-system]}
  rollout:
    stages:
    - name: canary
      namespaceSelector: {matchLabels: {ring: canary}}
    - name: fleet
      namespaceSelector: {}
      approval: Manual
