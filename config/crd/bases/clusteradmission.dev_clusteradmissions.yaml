---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: clusteradmissions.clusteradmission.dev
spec:
  group: clusteradmission.dev
  names:
    kind: ClusterAdmission
    listKind: ClusterAdmissionList
    plural: clusteradmissions
    shortNames:
    - cadm
    singular: clusteradmission
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.kubernetesVersion
      name: Version
      type: string
    - jsonPath: .status.revision
      name: Revision
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          ClusterAdmission describes the admission settings of one tenant cluster. The operator renders them for the tenant's
          Kubernetes release, mounts them into its API server and reports whether they are in force.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec is what the tenant's API server should do.
            properties:
              controlPlane:
                description: |-
                  ControlPlane is the workload, in this namespace, that runs the tenant's API server.
                  Without it the operator only keeps the ConfigMap <name>-admission, and status.flags says what to pass.
                properties:
                  container:
                    description: Container is the API server's container. By default
                      it is the one container that runs kube-apiserver.
                    maxLength: 63
                    type: string
                  existingConfig:
                    description: |-
                      ExistingConfig says what to do when the API server already has an admission config file, since it reads only one.
                      Refuse, the default, leaves it untouched. Replace uses ours in its place until this resource is deleted.
                    enum:
                    - Refuse
                    - Replace
                    type: string
                  kind:
                    description: Kind is Deployment, the default, or Kamaji's TenantControlPlane.
                    enum:
                    - Deployment
                    - TenantControlPlane
                    type: string
                  name:
                    description: Name is the workload's name.
                    maxLength: 253
                    minLength: 1
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              deletionPolicy:
                description: |-
                  DeletionPolicy says what happens to the control plane when this resource is deleted or names another one.
                  Restore, the default, gives it back its own configuration. Keep leaves it running as it is.
                  It is always Keep while the CRD itself is being deleted.
                enum:
                - Restore
                - Keep
                type: string
              disablePlugins:
                description: DisablePlugins turns admission plugins off, even those
                  that the control plane's own flags enable.
                items:
                  maxLength: 253
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              enablePlugins:
                description: EnablePlugins turns admission plugins on, even those
                  that the control plane's own flags disable.
                items:
                  maxLength: 253
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              kubernetesVersion:
                description: |-
                  KubernetesVersion is the tenant's release, such as "1.34" (in quotes), for when the image tag names none.
                  A tag that names one wins.
                maxLength: 128
                type: string
              rollout:
                description: Rollout says when a new revision has failed, and what
                  happens then.
                properties:
                  onFailure:
                    description: |-
                      OnFailure is Rollback, the default, to go back to what was last in force, or Keep to leave the failed revision
                      mounted.
                    enum:
                    - Rollback
                    - Keep
                    type: string
                  timeoutSeconds:
                    description: |-
                      TimeoutSeconds is how long an API server may run a new revision without becoming ready. The default is 600.
                      Time that a pod waits for a node or an image does not count, and a crash loop is acted on at once.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              suspend:
                description: |-
                  Suspend stops the operator and its webhook from touching the control plane, so that it can be edited by hand.
                  Deleting a suspended resource leaves the control plane as it is.
                type: boolean
            type: object
            x-kubernetes-validations:
            - message: set controlPlane, or kubernetesVersion to get only a ConfigMap
              rule: has(self.controlPlane) || has(self.kubernetesVersion)
          status:
            description: Status is what it does now.
            properties:
              conditions:
                description: |-
                  Conditions are Ready, and Reconciling or Stalled while one of them is true. With spec.tenant there is TenantSynced
                  too, and Ready needs it.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              configAPIVersion:
                description: ConfigAPIVersion is the apiVersion of admission-control.yaml.
                type: string
              configMap:
                description: ConfigMap holds the files of the wanted revision.
                type: string
              controlPlane:
                description: ControlPlane is the workload that this resource holds.
                properties:
                  kind:
                    description: Kind is Deployment, the default, or Kamaji's TenantControlPlane.
                    enum:
                    - Deployment
                    - TenantControlPlane
                    type: string
                  name:
                    description: Name is the workload's name.
                    maxLength: 253
                    minLength: 1
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              enabledPlugins:
                description: 'EnabledPlugins are the plugins that are on with those
                  flags: the release''s defaults, the owner''s and ours.'
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              flags:
                description: Flags are the admission flags that the wanted revision
                  gives the API server.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              handledRetry:
                description: HandledRetry is the last value of the annotation clusteradmission.dev/retry
                  that the operator acted on.
                type: string
              history:
                description: History is the last ten rollouts, newest first.
                items:
                  description: Rollout is one attempt to put a revision in force.
                  properties:
                    alreadyFailing:
                      description: AlreadyFailing is set when the API server was failing
                        before this rollout, which is then not blamed for it.
                      type: boolean
                    message:
                      description: Message says why it failed.
                      type: string
                    result:
                      description: Result is Progressing, InForce, RolledBack, Failed
                        or Superseded.
                      type: string
                    revision:
                      description: Revision is the revision that was mounted.
                      type: string
                    time:
                      description: Time is when it was mounted.
                      format: date-time
                      type: string
                  required:
                  - result
                  - revision
                  - time
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              kubernetesVersion:
                description: KubernetesVersion is the release that the settings are
                  rendered for.
                type: string
              mountRecord:
                description: |-
                  MountRecord is a copy of the control plane's annotation clusteradmission.dev/mount, so that its own flags can be
                  restored even if the annotation is lost.
                type: string
              mountedRevision:
                description: |-
                  MountedRevision is the revision that the operator keeps on the control plane. It differs from revision while a
                  rollout is queued and after a rollback, and is empty while the control plane has its own configuration.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              readyRevision:
                description: ReadyRevision is the revision last seen in force on every
                  replica.
                type: string
              revision:
                description: 'Revision is the wanted revision: the last settings that
                  were accepted.'
                type: string
              warnings:
                description: Warnings point at what is valid but probably not what
                  was meant.
                items:
                  description: Warning points at something that is valid but probably
                    not what was meant.
                  properties:
                    field:
                      description: Field is the setting that it is about.
                      type: string
                    message:
                      description: Message says what will happen, and what to do about
                        it.
                      type: string
                    reason:
                      description: Reason is the kind of warning, as one word in camel
                        case.
                      type: string
                  required:
                  - message
                  - reason
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: metadata.name must have at most 63 characters, because it becomes
            a label value
          rule: size(self.metadata.name) <= 63
    served: true
    storage: true
    subresources:
      status: {}
