apiVersion: v1
kind: Namespace
metadata:
  name: team-a
---
apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
  labels:
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: Node
metadata:
  name: prod-1
  labels:
    env: prod
---
apiVersion: v1
kind: Node
metadata:
  name: dev-1
  labels:
    env: dev
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: exporter
  namespace: monitoring
spec:
  template:
    spec:
      hostPID: true
      containers:
      - name: exporter
        image: registry.example/exporter:1
