# Written by `make bundle`. Do not edit.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/name: clusteradmission
  name: clusteradmission-manager
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: clusteradmission
  unhealthyPodEvictionPolicy: AlwaysAllow
