apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata: {name: globex, namespace: tenant-globex}
spec:
  controlPlane: {name: kube-apiserver}
  podNodeSelector:
    clusterDefault: {pool: general}
  tenant:
    kubeconfigSecretRef: {name: admin-kubeconfig}
    namespaceNodeSelectors:
    - {namespace: kube-system}
