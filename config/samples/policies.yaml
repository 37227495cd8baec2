# Five everyday rules. Take those that you need, and put in your own registries and labels.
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
    # Each judges only what a request adds, so an object from before the rule can still be edited.
    - name: own-registry
      resources: [{resource: pods}, {resource: pods/ephemeralcontainers}]
      exemptNamespaces: [kube-system]
      params: {registries: [registry.example.com]}
      variables:
      - name: now
        expression: object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])
      - name: before
        expression: oldObject.spec.containers + oldObject.spec.?initContainers.orValue([]) + oldObject.spec.?ephemeralContainers.orValue([])
      - name: added
        expression: |
          variables.now.filter(c, oldObject == null || !variables.before.exists(b, b.name == c.name && b.image == c.image)).map(c, c.image) +
          object.spec.?volumes.orValue([]).filter(v, oldObject == null && has(v.image)).map(v, v.image.reference)
      validations:
      - expression: variables.added.all(image, params.registries.exists(r, image.startsWith(r + "/")))
        messageExpression: '"Images must come from " + params.registries.join(" or ")'

    - name: no-latest-tag
      resources: [{resource: pods}, {resource: pods/ephemeralcontainers}]
      exemptNamespaces: [kube-system]
      variables:
      - name: now
        expression: object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])
      - name: before
        expression: oldObject.spec.containers + oldObject.spec.?initContainers.orValue([]) + oldObject.spec.?ephemeralContainers.orValue([])
      - name: added
        expression: |
          variables.now.filter(c, oldObject == null || !variables.before.exists(b, b.name == c.name && b.image == c.image)).map(c, c.image) +
          object.spec.?volumes.orValue([]).filter(v, oldObject == null && has(v.image)).map(v, v.image.reference)
      expression: variables.added.all(image, image.contains("@") || image.matches(":[^:/]+$") && !image.endsWith(":latest"))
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

    # kubectl scale and autoscalers go through the subresource, whose object also has spec.replicas.
    - name: few-replicas
      resources: [{apiGroup: apps, resource: deployments}, {apiGroup: apps, resource: deployments/scale}]
      expression: object.spec.?replicas.orValue(0) <= 50 || oldObject != null && object.spec.replicas <= oldObject.spec.?replicas.orValue(0)
      message: A Deployment may have at most 50 replicas
  rollout:
    workloadCheck: Enforce
