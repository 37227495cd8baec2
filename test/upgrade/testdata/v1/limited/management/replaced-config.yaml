apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:07:17Z"
  labels:
    kubernetes.io/metadata.name: replaced-config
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
    time: "2026-12-30T04:07:17Z"
  name: replaced-config
  uid: d3394d19-07df-499e-bf91-a0d16e2e0937
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:07:17Z"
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
    time: "2026-12-30T04:07:17Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:controlPlane:
          .: {}
          f:existingConfig: {}
          f:name: {}
        f:podNodeSelector:
          .: {}
          f:clusterDefault: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:07:17Z"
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
        f:warnings: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-30T04:07:18Z"
  name: acme
  namespace: replaced-config
  uid: a8422d04-acfe-4fd7-a6f6-2793e389bd34
spec:
  controlPlane:
    existingConfig: Replace
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: prod
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:07:18Z"
    message: 'revision cc0b71c653: in force on every replica'
    observedGeneration: 1
    reason: InForce
    status: "True"
    type: Ready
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
  - ResourceQuota
  - RuntimeClass
  - ServiceAccount
  - StorageObjectInUseProtection
  - TaintNodesByCondition
  - ValidatingAdmissionPolicy
  - ValidatingAdmissionWebhook
  flags:
  - --enable-admission-plugins=NodeRestriction,PodNodeSelector
  - --disable-admission-plugins=Priority
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  history:
  - result: InForce
    revision: cc0b71c653
    time: "2026-12-30T04:07:17Z"
  inputs:
    own: 0d1ef95398
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--disable-admission-plugins=Priority","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"},{"tokens":["--admission-control-config-file","/etc/own/admission.yaml"],"index":2,"after":"--secure-port"},{"tokens":["--disable-admission-plugins=PodNodeSelector,Priority"],"index":2,"after":"--secure-port"}]}}'
  mountedRevision: cc0b71c653
  observedGeneration: 1
  readyRevision: cc0b71c653
  revision: cc0b71c653
  warnings:
  - field: spec.webhookCredentials.mutating
    message: MutatingAdmissionWebhook is on, and loses any settings that it has in
      the control plane's own admission config file; set them here (`kubectl admission
      import` prints them)
    reason: SettingsReplaced
  - field: spec.podSecurity
    message: PodSecurity is on, and loses any settings that it has in the control
      plane's own admission config file; set them here (`kubectl admission import`
      prints them)
    reason: SettingsReplaced
  - field: spec.resourceQuota
    message: ResourceQuota is on, and loses any settings that it has in the control
      plane's own admission config file; set them here (`kubectl admission import`
      prints them)
    reason: SettingsReplaced
  - field: spec.webhookCredentials.validating
    message: ValidatingAdmissionWebhook is on, and loses any settings that it has
      in the control plane's own admission config file; set them here (`kubectl admission
      import` prints them)
    reason: SettingsReplaced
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
  creationTimestamp: "2026-12-30T04:07:17Z"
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
    time: "2026-12-30T04:07:17Z"
  name: acme-admission-cc0b71c653
  namespace: replaced-config
  uid: 88d041a0-2b17-426d-b826-dde242fc88f8
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--disable-admission-plugins=Priority","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"},{"tokens":["--admission-control-config-file","/etc/own/admission.yaml"],"index":2,"after":"--secure-port"},{"tokens":["--disable-admission-plugins=PodNodeSelector,Priority"],"index":2,"after":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:07:17Z"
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
    time: "2026-12-30T04:07:17Z"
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
    time: "2026-12-30T04:07:18Z"
  name: kube-apiserver
  namespace: replaced-config
  uid: 23d0af55-9f9c-44bc-8033-2c3a8076e3d5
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
        - --disable-admission-plugins=Priority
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
  - lastTransitionTime: "2026-12-30T04:07:17Z"
    lastUpdateTime: "2026-12-30T04:07:17Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:07:17Z"
    lastUpdateTime: "2026-12-30T04:07:18Z"
    message: ReplicaSet "kube-apiserver-666b685bd4" has successfully progressed.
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
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--disable-admission-plugins=Priority","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"},{"tokens":["--admission-control-config-file","/etc/own/admission.yaml"],"index":2,"after":"--secure-port"},{"tokens":["--disable-admission-plugins=PodNodeSelector,Priority"],"index":2,"after":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:07:18Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 666b685bd4
  name: kube-apiserver-666b685bd4
  namespace: replaced-config
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 23d0af55-9f9c-44bc-8033-2c3a8076e3d5
  uid: 32540b96-71e9-4d2a-81a9-4e5213011dfb
spec:
  replicas: 1
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 666b685bd4
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 666b685bd4
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --secure-port=6443
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector
        - --disable-admission-plugins=Priority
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
  creationTimestamp: "2026-12-30T04:07:17Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 6fbd8564d6
  name: kube-apiserver-6fbd8564d6
  namespace: replaced-config
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 23d0af55-9f9c-44bc-8033-2c3a8076e3d5
  uid: bb8decd9-9866-4dd1-958b-d8423a306f95
spec:
  replicas: 0
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 6fbd8564d6
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 6fbd8564d6
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --enable-admission-plugins=NodeRestriction
        - --secure-port=6443
        - --admission-control-config-file
        - /etc/own/admission.yaml
        - --disable-admission-plugins=PodNodeSelector,Priority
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
  creationTimestamp: "2026-12-30T04:07:18Z"
  generateName: kube-apiserver-666b685bd4-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 666b685bd4
  name: kube-apiserver-666b685bd4-5sncw
  namespace: replaced-config
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-666b685bd4
    uid: 32540b96-71e9-4d2a-81a9-4e5213011dfb
  uid: 35c20584-287b-48a5-9f41-9b4597d527c5
spec:
  containers:
  - args:
    - --etcd-prefix=/acme
    - --secure-port=6443
    - --enable-admission-plugins=NodeRestriction,PodNodeSelector
    - --disable-admission-plugins=Priority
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
    lastTransitionTime: "2026-12-30T04:07:18Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:18Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:18Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:07:18Z"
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
        startedAt: "2026-12-30T04:07:18Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:07:18Z"
