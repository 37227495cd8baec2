# Written by `make bundle`. Do not edit.
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/name: clusteradmission
  name: clusteradmission-metrics
spec:
  ports:
  - name: metrics
    port: 8443
    targetPort: metrics
  selector:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: clusteradmission
