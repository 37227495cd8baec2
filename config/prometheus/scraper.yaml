# The metrics certificate is self-signed and cannot be verified, so Prometheus must not send its own token.
# This one can only read metrics.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: clusteradmission-scraper
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
metadata:
  name: clusteradmission-scraper
  annotations:
    kubernetes.io/service-account.name: clusteradmission-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusteradmission-scraper
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusteradmission-metrics-reader
subjects:
- kind: ServiceAccount
  name: clusteradmission-scraper
