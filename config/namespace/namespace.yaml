apiVersion: v1
kind: Namespace
metadata:
  name: clusteradmission-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
