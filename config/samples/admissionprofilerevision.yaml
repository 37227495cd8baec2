# Only the operator writes these, so do not apply this one. It is here because OLM's catalogs require an example of each kind.
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  name: baseline-7d1e40c9b3
spec:
  profile: baseline
  enforced:
    podSecurity:
      defaults:
        enforce: baseline
