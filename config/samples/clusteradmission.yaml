apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  name: acme
  namespace: tenant-acme
spec:
  controlPlane:
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: prod
    allowed:
    - namespace: team-a
      nodeSelector:
        env: prod
        disk: ssd
