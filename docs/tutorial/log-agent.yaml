# A workload for a tenant. Pod Security's baseline level forbids its hostPath volume.
apiVersion: v1
kind: Namespace
metadata: {name: logs}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: agent, namespace: logs}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: logs}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      serviceAccountName: agent
      containers:
      - name: agent
        image: registry.example.com/log-agent:1.0
        volumeMounts: [{name: logs, mountPath: /var/log, readOnly: true}]
      volumes: [{name: logs, hostPath: {path: /var/log}}]
