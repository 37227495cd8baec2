# Written by `make bundle`. Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: clusteradmission
  name: clusteradmission-profile-admin
rules:
- apiGroups:
  - clusteradmission.dev
  resources:
  - admissionprofiles
  verbs:
  - create
  - delete
  - deletecollection
  - get
  - list
  - patch
  - update
  - watch
- apiGroups:
  - clusteradmission.dev
  resources:
  - admissionprofilerevisions
  - clusteradmissions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - clusteradmission.dev
  resources:
  - clusteradmissions
  verbs:
  - patch
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
