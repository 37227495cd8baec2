apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: clusteradmission
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: clusteradmission
      app.kubernetes.io/component: metrics
  endpoints:
  - port: metrics
    scheme: https
    # The label `namespace` is the tenant's, not the operator's.
    honorLabels: true
    authorization:
      credentials:
        name: clusteradmission-scraper
        key: token
    tlsConfig:
      insecureSkipVerify: true
