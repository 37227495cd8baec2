apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:06:19Z"
  labels:
    kubernetes.io/metadata.name: kamaji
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
    time: "2026-12-30T04:06:19Z"
  name: kamaji
  uid: de3959ef-7491-4b04-873c-917712fe33c8
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:06:19Z"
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
    time: "2026-12-30T04:06:19Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:controlPlane:
          .: {}
          f:kind: {}
          f:name: {}
        f:podNodeSelector:
          .: {}
          f:clusterDefault: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:06:19Z"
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
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2026-12-30T04:06:21Z"
  name: acme
  namespace: kamaji
  uid: ac70561c-dadb-4cd3-8e78-9a3dade0ec71
spec:
  controlPlane:
    kind: TenantControlPlane
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: prod
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:21Z"
    message: 'revision cc0b71c653: in force on every replica'
    observedGeneration: 1
    reason: InForce
    status: "True"
    type: Ready
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-cc0b71c653
  controlPlane:
    kind: TenantControlPlane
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
  - --enable-admission-plugins=LimitRanger,NodeRestriction,PodNodeSelector
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  history:
  - result: InForce
    revision: cc0b71c653
    time: "2026-12-30T04:06:19Z"
  inputs:
    own: 0d1ef95398
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"]},"controllers":{"from":["NodeRestriction","LimitRanger"],"to":["NodeRestriction","LimitRanger","PodNodeSelector"]}}'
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
  creationTimestamp: "2026-12-30T04:06:19Z"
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
    time: "2026-12-30T04:06:19Z"
  name: acme-admission-cc0b71c653
  namespace: kamaji
  uid: 0e4ea8b4-9da4-4ba1-9df5-3fbdec3faf4a
---
apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"]},"controllers":{"from":["NodeRestriction","LimitRanger"],"to":["NodeRestriction","LimitRanger","PodNodeSelector"]}}'
  creationTimestamp: "2026-12-30T04:06:19Z"
  generation: 2
  labels:
    clusteradmission.dev/resource: acme
  managedFields:
  - apiVersion: kamaji.clastix.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:controlPlane:
          f:deployment:
            f:extraArgs:
              f:apiServer: {}
            f:replicas: {}
        f:kubernetes:
          f:admissionControllers: {}
          f:version: {}
    manager: owner
    operation: Apply
    time: "2026-12-30T04:06:19Z"
  name: kube-apiserver
  namespace: kamaji
  uid: c9c6f067-e5fb-4504-bf01-17a08c1306be
spec:
  controlPlane:
    deployment:
      additionalVolumeMounts:
        apiServer:
        - mountPath: /etc/kubernetes/adm-control
          name: clusteradmission
          readOnly: true
      additionalVolumes:
      - configMap:
          defaultMode: 420
          name: acme-admission-cc0b71c653
        name: clusteradmission
      extraArgs:
        apiServer:
        - --profiling=false
        - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
      replicas: 1
  kubernetes:
    admissionControllers:
    - NodeRestriction
    - LimitRanger
    - PodNodeSelector
    version: v1.34.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:06:19Z"
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          k:{"uid":"c9c6f067-e5fb-4504-bf01-17a08c1306be"}: {}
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
                f:volumeMounts:
                  k:{"mountPath":"/etc/kubernetes/adm-control"}:
                    .: {}
                    f:mountPath: {}
                    f:name: {}
                    f:readOnly: {}
              k:{"name":"kube-scheduler"}:
                .: {}
                f:image: {}
                f:name: {}
                f:resources: {}
            f:volumes:
              k:{"name":"clusteradmission"}:
                .: {}
                f:configMap:
                  f:defaultMode: {}
                  f:name: {}
                f:name: {}
    manager: kamaji
    operation: Apply
    time: "2026-12-30T04:06:20Z"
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
    time: "2026-12-30T04:06:21Z"
  name: kube-apiserver
  namespace: kamaji
  ownerReferences:
  - apiVersion: kamaji.clastix.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: TenantControlPlane
    name: kube-apiserver
    uid: c9c6f067-e5fb-4504-bf01-17a08c1306be
  uid: cd45d7ed-fc01-4447-a67e-d2f4d84d9d2b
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
        - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
        - --enable-admission-plugins=NodeRestriction,LimitRanger,PodNodeSelector
        - --profiling=false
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
      - image: registry.k8s.io/kube-scheduler:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-scheduler
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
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
  - lastTransitionTime: "2026-12-30T04:06:19Z"
    lastUpdateTime: "2026-12-30T04:06:19Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:06:19Z"
    lastUpdateTime: "2026-12-30T04:06:21Z"
    message: ReplicaSet "kube-apiserver-5ff55c7c58" has successfully progressed.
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
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "1"
  creationTimestamp: "2026-12-30T04:06:19Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 569d89dc44
  name: kube-apiserver-569d89dc44
  namespace: kamaji
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: cd45d7ed-fc01-4447-a67e-d2f4d84d9d2b
  uid: 8223c59b-b4db-45b2-8798-b592c268a81b
spec:
  replicas: 0
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 569d89dc44
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 569d89dc44
    spec:
      containers:
      - args:
        - --enable-admission-plugins=NodeRestriction,LimitRanger
        - --profiling=false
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
      - image: registry.k8s.io/kube-scheduler:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-scheduler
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
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:06:20Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5ff55c7c58
  name: kube-apiserver-5ff55c7c58
  namespace: kamaji
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: cd45d7ed-fc01-4447-a67e-d2f4d84d9d2b
  uid: f0dc5bae-5a48-45f3-adc2-9d8ffd3a561c
spec:
  replicas: 1
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 5ff55c7c58
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 5ff55c7c58
    spec:
      containers:
      - args:
        - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
        - --enable-admission-plugins=NodeRestriction,LimitRanger,PodNodeSelector
        - --profiling=false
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
      - image: registry.k8s.io/kube-scheduler:v1.34.0
        imagePullPolicy: IfNotPresent
        name: kube-scheduler
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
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
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-30T04:06:20Z"
  generateName: kube-apiserver-5ff55c7c58-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5ff55c7c58
  name: kube-apiserver-5ff55c7c58-ks69f
  namespace: kamaji
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-5ff55c7c58
    uid: f0dc5bae-5a48-45f3-adc2-9d8ffd3a561c
  uid: 4cd8702c-692f-4653-8d7e-8e264056826a
spec:
  containers:
  - args:
    - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
    - --enable-admission-plugins=NodeRestriction,LimitRanger,PodNodeSelector
    - --profiling=false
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
  - image: registry.k8s.io/kube-scheduler:v1.34.0
    imagePullPolicy: IfNotPresent
    name: kube-scheduler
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
  volumes:
  - configMap:
      defaultMode: 420
      name: acme-admission-cc0b71c653
    name: clusteradmission
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:20Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:20Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:20Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:20Z"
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
        startedAt: "2026-12-30T04:06:20Z"
  - image: registry.k8s.io/kube-scheduler:v1.34.0
    imageID: ""
    lastState: {}
    name: kube-scheduler
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-30T04:06:20Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:06:20Z"
