# Written by `make bundle`. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: clusteradmission
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: clusteradmission-viewer
rules:
- apiGroups:
  - clusteradmission.dev
  resources:
  - clusteradmissions
  verbs:
  - get
  - list
  - watch
