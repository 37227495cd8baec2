apiVersion: v1
kind: ServiceAccount
metadata:
  name: clusteradmission-installer
  namespace: clusteradmission-system
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusteradmission-installer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusteradmission-installer
subjects:
- kind: ServiceAccount
  name: clusteradmission-installer
  namespace: clusteradmission-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusteradmission-installer
  namespace: clusteradmission-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusteradmission-installer
subjects:
- kind: ServiceAccount
  name: clusteradmission-installer
  namespace: clusteradmission-system
