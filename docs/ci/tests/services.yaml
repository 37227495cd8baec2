apiVersion: v1
kind: Service
metadata:
  name: plain
  annotations: {clusteradmission.dev/expect: admitted}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: on-every-node
  annotations: {clusteradmission.dev/expect: refused}
spec:
  type: NodePort
  ports: [{port: 80}]
