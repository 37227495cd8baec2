# Written by `make bundle`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/name: clusteradmission
  name: clusteradmission-webhook
spec:
  ports:
  - name: webhook
    port: 443
    targetPort: webhook
  selector:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: clusteradmission
