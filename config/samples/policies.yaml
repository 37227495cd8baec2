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
    # An update passes with the images that the pod has, or its finalizers could never be removed.
    - name: own-registry
      resources: [{resource: pods}, {resource: pods/ephemeralcontainers}]
      exemptNamespaces: [kube-system]
      expression: |
        (object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])).all(c,
          c.image.startsWith("registry.example.com/") || oldObject != null &&
          (oldObject.spec.containers + oldObject.spec.?initContainers.orValue([]) + oldObject.spec.?ephemeralContainers.orValue([]))
            .exists(old, old.name == c.name && old.image == c.image))
      message: Images must come from registry.example.com

    - name: no-latest-tag
      resources: [{resource: pods}]
      operations: [CREATE]
      exemptNamespaces: [kube-system]
      expression: |
        (object.spec.containers + object.spec.?initContainers.orValue([])).all(c,
          c.image.contains("@") || c.image.matches(":[^:/]+$") && !c.image.endsWith(":latest"))
      message: Images need a digest, or a tag other than latest

    - name: required-labels
      resources: [{apiGroup: apps, resource: deployments}, {apiGroup: apps, resource: statefulsets}, {apiGroup: apps, resource: daemonsets}]
      operations: [CREATE]
      exemptNamespaces: [kube-system]
      expression: '["team"].all(key, key in object.metadata.?labels.orValue({}))'
      message: Workloads need the label team

    - name: no-load-balancers
      resources: [{resource: services}]
      expression: object.spec.type != "LoadBalancer" || oldObject != null && oldObject.spec.type == "LoadBalancer"
      message: Use an Ingress or a Gateway in place of a LoadBalancer Service
  rollout:
    workloadCheck: Enforce
