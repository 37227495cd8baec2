# It grants nothing. It owns the ValidatingAdmissionPolicy that the operator creates, so that an uninstall deletes that too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: guard
