# The few fields of Cluster API's KamajiControlPlane that matter to the operator. A release of its provider serves one version.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kamajicontrolplanes.controlplane.cluster.x-k8s.io
spec:
  group: controlplane.cluster.x-k8s.io
  scope: Namespaced
  names: {kind: KamajiControlPlane, plural: kamajicontrolplanes}
  versions:
  - name: v1alpha2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              version: {type: string}
              replicas: {type: integer}
              admissionControllers: {type: array, items: {type: string}}
              apiServer: {type: object, x-kubernetes-preserve-unknown-fields: true}
              deployment: {type: object, x-kubernetes-preserve-unknown-fields: true}
