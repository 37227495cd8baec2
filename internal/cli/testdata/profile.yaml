apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  name: strict
spec:
  namespaceSelector:
    matchLabels:
      tier: production
  enforced:
    podSecurity:
      defaults:
        enforce: restricted
      exemptions:
        namespaces:
        - kube-system
