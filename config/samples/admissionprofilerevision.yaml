# The operator writes these, one for each version of a profile's settings. There is no need to create one.
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfileRevision
metadata:
  name: example-0123456789
  labels:
    clusteradmission.dev/profile: example
spec:
  profile: example
  enforced:
    enablePlugins:
    - AlwaysPullImages
