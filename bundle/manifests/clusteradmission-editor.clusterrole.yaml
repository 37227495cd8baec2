# Written by `make bundle`. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: clusteradmission
  name: clusteradmission-editor
rules:
- apiGroups:
  - clusteradmission.dev
  resources:
  - clusteradmissions
  verbs:
  - create
  - delete
  - deletecollection
  - get
  - list
  - patch
  - update
  - watch
