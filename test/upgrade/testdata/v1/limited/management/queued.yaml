apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:07:23Z"
  labels:
    kubernetes.io/metadata.name: queued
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
    time: "2026-12-30T04:07:23Z"
  name: queued
  uid: e469ba06-8509-45db-82fc-f8431a8f728e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:07:23Z"
  finalizers:
  - clusteradmission.dev/control-plane
  generation: 2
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
    time: "2026-12-30T04:07:24Z"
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
          k:{"type":"Reconciling"}:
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
    time: "2026-12-30T04:07:25Z"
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
    time: "2026-12-30T04:07:25Z"
  name: acme
  namespace: queued
  uid: 3d9987c3-a1c0-4072-8a58-65e82f21e696
spec:
  controlPlane:
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: dev
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:07:25Z"
    message: 'revision 0536c721bc is waiting for other tenants'' rollouts: --max-concurrent-rollouts
      allows 1 at a time'
    observedGeneration: 2
    reason: Queued
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-30T04:07:25Z"
    message: 'revision 0536c721bc is waiting for other tenants'' rollouts: --max-concurrent-rollouts
      allows 1 at a time'
    observedGeneration: 2
    reason: Queued
    status: "True"
    type: Reconciling
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-0536c721bc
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
    time: "2026-12-30T04:07:23Z"
  inputs:
    own: 0d1ef95398
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
  mountedRevision: cc0b71c653
  observedGeneration: 2
  readyRevision: cc0b71c653
  revision: 0536c721bc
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
      clusterDefaultNodeSelector: env=dev
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["PodNodeSelector"],"configured":["PodNodeSelector"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}}}}'
  creationTimestamp: "2026-12-30T04:07:25Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 0536c721bc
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
    time: "2026-12-30T04:07:25Z"
  name: acme-admission-0536c721bc
  namespace: queued
  uid: 55aa6830-55bf-4986-b48d-9b2455902ed7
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
  creationTimestamp: "2026-12-30T04:07:24Z"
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
    time: "2026-12-30T04:07:24Z"
  name: acme-admission-cc0b71c653
  namespace: queued
  uid: 11ee5904-5b41-4baa-9f45-ef30c9d87dbf
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:07:23Z"
  generation: 2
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
                f:args: {}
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
    time: "2026-12-30T04:07:23Z"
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
    time: "2026-12-30T04:07:24Z"
  name: kube-apiserver
  namespace: queued
  uid: e3320732-8256-4937-a8d9-d9d80591b852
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
  availableReplicas: 1
  conditions:
  - lastTransitionTime: "2026-12-30T04:07:23Z"
    lastUpdateTime: "2026-12-30T04:07:23Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:07:23Z"
    lastUpdateTime: "2026-12-30T04:07:24Z"
    message: ReplicaSet "kube-apiserver-5c6995ddcd" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: "True"
    type: Progressing
  observedGeneration: 2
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
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:07:24Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd
  namespace: queued
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: e3320732-8256-4937-a8d9-d9d80591b852
  uid: 6297e2f3-5b23-4376-8562-7e8a61f69440
spec:
  replicas: 1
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
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "1"
  creationTimestamp: "2026-12-30T04:07:23Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954
  namespace: queued
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: e3320732-8256-4937-a8d9-d9d80591b852
  uid: 6e1f6b63-e977-4288-9944-7f2c5b614981
spec:
  replicas: 0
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
  observedGeneration: 2
  replicas: 0
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-30T04:07:24Z"
  generateName: kube-apiserver-5c6995ddcd-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd-c6zmx
  namespace: queued
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-5c6995ddcd
    uid: 6297e2f3-5b23-4376-8562-7e8a61f69440
  uid: db005f3f-7302-4d7b-9c79-18f585fcc7da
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
  volumes:
  - configMap:
      defaultMode: 420
      name: acme-admission-cc0b71c653
    name: clusteradmission
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:24Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:24Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:24Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:24Z"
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
        startedAt: "2026-12-30T04:07:24Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:07:24Z"
