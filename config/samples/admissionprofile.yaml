apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  name: baseline
spec:
  namespaceSelector:
    matchLabels:
      tier: production
  enroll:
  - kind: Deployment
    name: kube-apiserver
  defaults:
    eventRateLimit:
      limits:
      - type: Namespace
        qps: 50
        burst: 100
  enforced:
    podSecurity:
      defaults:
        enforce: baseline
      exemptions:
        namespaces:
        - kube-system
  rollout:
    maxConcurrent: 5
