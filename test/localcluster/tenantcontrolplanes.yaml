# The few fields of Kamaji's TenantControlPlane that matter to the operator.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tenantcontrolplanes.kamaji.clastix.io
spec:
  group: kamaji.clastix.io
  scope: Namespaced
  names: {kind: TenantControlPlane, plural: tenantcontrolplanes}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              kubernetes:
                type: object
                properties:
                  version: {type: string}
                  admissionControllers:
                    type: array
                    default: [LimitRanger, ResourceQuota]
                    items:
                      type: string
                      enum: [AlwaysPullImages, LimitRanger, NodeRestriction, PodNodeSelector, ResourceQuota]
              controlPlane:
                type: object
                properties:
                  deployment:
                    type: object
                    properties:
                      replicas: {type: integer}
                      extraArgs:
                        type: object
                        properties:
                          apiServer: {type: array, items: {type: string}}
                      additionalVolumes:
                        type: array
                        items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                      additionalVolumeMounts:
                        type: object
                        properties:
                          apiServer:
                            type: array
                            items: {type: object, x-kubernetes-preserve-unknown-fields: true}
