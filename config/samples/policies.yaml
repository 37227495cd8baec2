# Four everyday rules. Take those that you need, and put in your own registry and labels.
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata:
  name: policies
spec:
  namespaceSelector:
    matchLabels:
      tier: production
  enforced:
    policies:
    # Each lets an update pass with what the object already has, or its finalizers could never be removed.
    - name: own-registry
      resources: [{resource: pods}, {resource: pods/ephemeralcontainers}]
      exemptNamespaces: [kube-system]
      expression: |
        (object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])).all(c,
          c.image.startsWith("registry.example.com/") || oldObject != null &&
          (oldObject.spec.containers + oldObject.spec.?initContainers.orValue([]) + oldObject.spec.?ephemeralContainers.orValue([]))
            .exists(old, old.name == c.name && old.image == c.image))
      message: Containers' images must come from registry.example.com

    - name: no-latest-tag
      resources: [{resource: pods}, {resource: pods/ephemeralcontainers}]
      exemptNamespaces: [kube-system]
      expression: |
        (object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])).all(c,
          c.image.contains("@") || c.image.matches(":[^:/]+$") && !c.image.endsWith(":latest") || oldObject != null &&
          (oldObject.spec.containers + oldObject.spec.?initContainers.orValue([]) + oldObject.spec.?ephemeralContainers.orValue([]))
            .exists(old, old.name == c.name && old.image == c.image))
      message: Images need a digest, or a tag other than latest

    - name: required-labels
      resources: [{apiGroup: apps, resource: deployments}, {apiGroup: apps, resource: statefulsets}, {apiGroup: apps, resource: daemonsets}]
      exemptNamespaces: [kube-system]
      expression: |
        ["team"].all(key, key in object.metadata.?labels.orValue({}) ||
          oldObject != null && !(key in oldObject.metadata.?labels.orValue({})))
      message: Workloads need the label team

    - name: no-load-balancers
      resources: [{resource: services}]
      expression: object.spec.type != "LoadBalancer" || oldObject != null && oldObject.spec.type == "LoadBalancer"
      message: Use an Ingress or a Gateway in place of a LoadBalancer Service
  rollout:
    workloadCheck: Enforce
