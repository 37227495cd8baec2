# Optional, for a Grafana whose sidecar loads dashboards from ConfigMaps. Elsewhere, import dashboard.json.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusteradmission-system
generatorOptions:
  disableNameSuffixHash: true
  labels:
    app.kubernetes.io/name: clusteradmission
    grafana_dashboard: "1"
configMapGenerator:
- name: clusteradmission-dashboard
  files:
  - clusteradmission.json=dashboard.json
