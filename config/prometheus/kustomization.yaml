# Optional, for clusters with the Prometheus Operator. It goes beside any kind of installation.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: clusteradmission-system
labels:
- pairs:
    app.kubernetes.io/name: clusteradmission
resources:
- scraper.yaml
- monitor.yaml
- alerts.yaml
