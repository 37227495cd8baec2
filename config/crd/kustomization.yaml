# `make bundle` adds each new file in bases/.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- bases/clusteradmission.dev_clusteradmissions.yaml
- bases/clusteradmission.dev_admissionprofiles.yaml
- bases/clusteradmission.dev_admissionprofilerevisions.yaml
