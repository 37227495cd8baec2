apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- service_account.yaml
- role.yaml
- role_binding.yaml
- guard_role.yaml
- metrics_reader_role.yaml
- user_roles.yaml
