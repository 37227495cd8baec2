apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata: {name: acme, namespace: tenant-acme}
spec:
  controlPlane: {name: acme}
  podNodeSelector:
    clusterDefault: {pool: general}
  tenant:
    namespaceNodeSelectors:
    - {namespace: kube-system}
