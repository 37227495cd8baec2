# For OLM v1 before 1.11, which installs as an account that the ClusterExtension names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../v1
- account.yaml
- roles.yaml
patches:
- patch: |
    apiVersion: olm.operatorframework.io/v1
    kind: ClusterExtension
    metadata:
      name: clusteradmission
    spec:
      serviceAccount:
        name: clusteradmission-installer
