apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  name: acme
  namespace: tenant-acme
spec:
  controlPlane:
    name: kube-apiserver
    existingConfig: Replace
  podNodeSelector:
    clusterDefault:
      pool: shared
    allowed:
    - namespace: team-a
      nodeSelector:
        pool: team-a
        disk: ssd
  podSecurity:
    defaults:
      enforce: baseline
    exemptions:
      namespaces:
      - kube-system
  tenant:
    kubeconfigSecretRef:
      name: admin-kubeconfig
    namespaceNodeSelectors:
    - namespace: team-a
      nodeSelector:
        pool: team-a
    - namespace: kube-system
