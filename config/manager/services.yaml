# The manager's --webhook-service names this Service, with its prefix.
apiVersion: v1
kind: Service
metadata:
  name: webhook
  namespace: system
  labels:
    app.kubernetes.io/component: webhook
spec:
  selector:
    app.kubernetes.io/component: manager
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Service
metadata:
  name: metrics
  namespace: system
  labels:
    app.kubernetes.io/component: metrics
spec:
  selector:
    app.kubernetes.io/component: manager
  ports:
  - {name: metrics, port: 8443, targetPort: metrics}
