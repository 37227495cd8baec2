apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:07:18Z"
  labels:
    kubernetes.io/metadata.name: contested
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:07:18Z"
  name: contested
  uid: 948f64e3-d1a2-4c01-850d-f6eb7607f244
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:07:19Z"
  finalizers:
  - clusteradmission.dev/control-plane
  generation: 1
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"clusteradmission.dev/control-plane": {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:07:19Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:controlPlane:
          .: {}
          f:name: {}
        f:podNodeSelector:
          .: {}
          f:clusterDefault: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:07:19Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Stalled"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:configAPIVersion: {}
        f:configMap: {}
        f:controlPlane:
          .: {}
          f:kind: {}
          f:name: {}
        f:enabledPlugins: {}
        f:flags: {}
        f:history: {}
        f:inputs:
          .: {}
          f:own: {}
        f:kubernetesVersion: {}
        f:mountRecord: {}
        f:mountedRevision: {}
        f:observedGeneration: {}
        f:readyRevision: {}
        f:revision: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-30T04:07:22Z"
  name: acme
  namespace: contested
  uid: 4d6fa7da-5c27-405a-8d01-fb634cc94975
spec:
  controlPlane:
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: prod
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:07:20Z"
    message: seed-controller-manager keeps undoing the admission settings of Deployment
      kube-apiserver, and each round restarts the API server, so the operator has
      stopped. Serve the operator's webhook, or stop that writer; then change the
      annotation clusteradmission.dev/retry
    observedGeneration: 1
    reason: Contested
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-30T04:07:22Z"
    message: seed-controller-manager keeps undoing the admission settings of Deployment
      kube-apiserver, and each round restarts the API server, so the operator has
      stopped. Serve the operator's webhook, or stop that writer; then change the
      annotation clusteradmission.dev/retry
    observedGeneration: 1
    reason: Contested
    status: "True"
    type: Stalled
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-cc0b71c653
  controlPlane:
    kind: Deployment
    name: kube-apiserver
  enabledPlugins:
  - CertificateApproval
  - CertificateSigning
  - CertificateSubjectRestriction
  - ClusterTrustBundleAttest
  - DefaultIngressClass
  - DefaultStorageClass
  - DefaultTolerationSeconds
  - LimitRanger
  - MutatingAdmissionPolicy
  - MutatingAdmissionWebhook
  - NamespaceLifecycle
  - NodeRestriction
  - PersistentVolumeClaimResize
  - PodNodeSelector
  - PodSecurity
  - PodTopologyLabels
  - Priority
  - ResourceQuota
  - RuntimeClass
  - ServiceAccount
  - StorageObjectInUseProtection
  - TaintNodesByCondition
  - ValidatingAdmissionPolicy
  - ValidatingAdmissionWebhook
  flags:
  - --enable-admission-plugins=NodeRestriction,PodNodeSelector
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  history:
  - result: InForce
    revision: cc0b71c653
    time: "2026-12-30T04:07:19Z"
  inputs:
    own: 0d1ef95398
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
  mountedRevision: cc0b71c653
  observedGeneration: 1
  readyRevision: cc0b71c653
  revision: cc0b71c653
---
apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: env=prod
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["PodNodeSelector"],"configured":["PodNodeSelector"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}}}}'
  creationTimestamp: "2026-12-30T04:07:19Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: cc0b71c653
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:admission-control.yaml: {}
        f:podnodeselector.yaml: {}
      f:immutable: {}
      f:metadata:
        f:annotations:
          .: {}
          f:clusteradmission.dev/contents: {}
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
          f:clusteradmission.dev/revision: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:07:19Z"
  name: acme-admission-cc0b71c653
  namespace: contested
  uid: e7d15f45-0eed-446b-bfe0-6557ed25658c
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "9"
  creationTimestamp: "2026-12-30T04:07:18Z"
  generation: 9
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:replicas: {}
        f:selector: {}
        f:strategy: {}
        f:template:
          f:metadata:
            f:labels:
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"kube-apiserver"}:
                .: {}
                f:command: {}
                f:image: {}
                f:name: {}
                f:readinessProbe:
                  f:httpGet:
                    f:path: {}
                    f:port: {}
                    f:scheme: {}
                f:resources: {}
    manager: owner
    operation: Apply
    time: "2026-12-30T04:07:18Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:containers:
              k:{"name":"kube-apiserver"}:
                f:args: {}
    manager: seed-controller-manager
    operation: Update
    time: "2026-12-30T04:07:21Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:deployment.kubernetes.io/revision: {}
      f:status:
        f:availableReplicas: {}
        f:conditions:
          .: {}
          k:{"type":"Available"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Progressing"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:observedGeneration: {}
        f:readyReplicas: {}
        f:replicas: {}
        f:updatedReplicas: {}
    manager: kube-controller-manager.real
    operation: Update
    subresource: status
    time: "2026-12-30T04:07:22Z"
  name: kube-apiserver
  namespace: contested
  uid: 106e4695-e194-458a-bb94-d8da83742d5a
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: kube-apiserver
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: kube-apiserver
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --enable-admission-plugins=NodeRestriction
        - --secure-port=6443
        command:
        - kube-apiserver
        image: registry.k8s.io/kube-apiserver:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-apiserver
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: 6443
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 1
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: "2026-12-30T04:07:19Z"
    lastUpdateTime: "2026-12-30T04:07:19Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:07:18Z"
    lastUpdateTime: "2026-12-30T04:07:21Z"
    message: ReplicaSet "kube-apiserver-677b458954" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: "True"
    type: Progressing
  observedGeneration: 9
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "8"
    deployment.kubernetes.io/revision-history: 2,4,6
  creationTimestamp: "2026-12-30T04:07:19Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd
  namespace: contested
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 106e4695-e194-458a-bb94-d8da83742d5a
  uid: 762e2b15-265d-4175-a511-16d81b452633
spec:
  replicas: 0
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 5c6995ddcd
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 5c6995ddcd
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --secure-port=6443
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector
        - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
        command:
        - kube-apiserver
        image: registry.k8s.io/kube-apiserver:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-apiserver
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: 6443
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 1
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/kubernetes/adm-control
          name: clusteradmission
          readOnly: true
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - configMap:
          defaultMode: 420
          name: acme-admission-cc0b71c653
        name: clusteradmission
status:
  observedGeneration: 2
  replicas: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "9"
    deployment.kubernetes.io/revision-history: 1,3,5,7
  creationTimestamp: "2026-12-30T04:07:18Z"
  generation: 3
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954
  namespace: contested
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 106e4695-e194-458a-bb94-d8da83742d5a
  uid: 566f285a-60e1-43b5-a77c-20576ed0fdbf
spec:
  replicas: 1
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 677b458954
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 677b458954
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --enable-admission-plugins=NodeRestriction
        - --secure-port=6443
        command:
        - kube-apiserver
        image: registry.k8s.io/kube-apiserver:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-apiserver
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: 6443
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 1
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 3
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-30T04:07:20Z"
  generateName: kube-apiserver-677b458954-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954-2jwq5
  namespace: contested
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-677b458954
    uid: 566f285a-60e1-43b5-a77c-20576ed0fdbf
  uid: e3e29b8c-20b9-4cf1-b864-83f78dd8c1f5
spec:
  containers:
  - args:
    - --etcd-prefix=/acme
    - --enable-admission-plugins=NodeRestriction
    - --secure-port=6443
    command:
    - kube-apiserver
    image: registry.k8s.io/kube-apiserver:v1.34.0
    imagePullPolicy: IfNotPresent
    name: kube-apiserver
    readinessProbe:
      failureThreshold: 3
      httpGet:
        path: /readyz
        port: 6443
        scheme: HTTPS
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 1
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: local
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:20Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:20Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:20Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:20Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: registry.k8s.io/kube-apiserver:v1.34.0
    imageID: ""
    lastState: {}
    name: kube-apiserver
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-30T04:07:20Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:07:20Z"
