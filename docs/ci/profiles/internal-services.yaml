apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata: {name: internal-services}
spec:
  namespaceSelector: {matchLabels: {tier: production}}
  enforced:
    policies:
    - name: no-node-ports
      resources: [{resource: services}]
      expression: object.spec.type != "NodePort" || oldObject != null && oldObject.spec.type == "NodePort"
      message: Use an Ingress in place of a NodePort Service
