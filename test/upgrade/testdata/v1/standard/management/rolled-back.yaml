apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:06:15Z"
  labels:
    kubernetes.io/metadata.name: rolled-back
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
    time: "2026-12-30T04:06:15Z"
  name: rolled-back
  uid: 1ae6b953-baf7-4035-bb15-f976f5d77e75
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:06:15Z"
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
    time: "2026-12-30T04:06:16Z"
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:controlPlane:
          .: {}
          f:name: {}
        f:enablePlugins: {}
        f:podNodeSelector:
          .: {}
          f:clusterDefault: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:06:17Z"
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
    time: "2026-12-30T04:06:18Z"
  name: acme
  namespace: rolled-back
  uid: a78accb2-3092-4332-927f-9e81552856a6
spec:
  controlPlane:
    name: kube-apiserver
  enablePlugins:
  - AlwaysPullImages
  podNodeSelector:
    clusterDefault:
      env: prod
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:17Z"
    message: 'revision 501134d6fb was rolled back to cc0b71c653: the API server crash-loops
      in pod kube-apiserver-76cd5bb55c-p84sc: Error: couldn''t init admission plugin:
      out of luck. Change the settings, or the annotation clusteradmission.dev/retry
      to try again'
    observedGeneration: 2
    reason: RolledBack
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-30T04:06:18Z"
    message: 'revision 501134d6fb was rolled back to cc0b71c653: the API server crash-loops
      in pod kube-apiserver-76cd5bb55c-p84sc: Error: couldn''t init admission plugin:
      out of luck. Change the settings, or the annotation clusteradmission.dev/retry
      to try again'
    observedGeneration: 2
    reason: RolledBack
    status: "True"
    type: Stalled
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-501134d6fb
  controlPlane:
    kind: Deployment
    name: kube-apiserver
  enabledPlugins:
  - AlwaysPullImages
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
  - --enable-admission-plugins=AlwaysPullImages,NodeRestriction,PodNodeSelector
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  history:
  - message: 'the API server crash-loops in pod kube-apiserver-76cd5bb55c-p84sc: Error:
      couldn''t init admission plugin: out of luck'
    result: RolledBack
    revision: 501134d6fb
    time: "2026-12-30T04:06:17Z"
  - result: InForce
    revision: cc0b71c653
    time: "2026-12-30T04:06:15Z"
  inputs:
    own: 18a02ab31e
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
  mountedRevision: cc0b71c653
  observedGeneration: 2
  readyRevision: cc0b71c653
  revision: 501134d6fb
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
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["AlwaysPullImages","PodNodeSelector"],"configured":["PodNodeSelector"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"}}}}'
  creationTimestamp: "2026-12-30T04:06:17Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 501134d6fb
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
    time: "2026-12-30T04:06:17Z"
  name: acme-admission-501134d6fb
  namespace: rolled-back
  uid: cbfa8663-a295-4a39-97a2-c355efb791b5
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
  creationTimestamp: "2026-12-30T04:06:16Z"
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
    time: "2026-12-30T04:06:16Z"
  name: acme-admission-cc0b71c653
  namespace: rolled-back
  uid: 7c551e69-c208-488e-9a35-e849c4928b0e
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "4"
  creationTimestamp: "2026-12-30T04:06:15Z"
  generation: 4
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
    time: "2026-12-30T04:06:15Z"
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
    time: "2026-12-30T04:06:18Z"
  name: kube-apiserver
  namespace: rolled-back
  uid: e156f8b6-1fe2-4402-9a6d-9bd64ea303dc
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
  - lastTransitionTime: "2026-12-30T04:06:15Z"
    lastUpdateTime: "2026-12-30T04:06:15Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:06:15Z"
    lastUpdateTime: "2026-12-30T04:06:18Z"
    message: ReplicaSet "kube-apiserver-5c6995ddcd" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: "True"
    type: Progressing
  observedGeneration: 4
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
    deployment.kubernetes.io/revision: "4"
    deployment.kubernetes.io/revision-history: "2"
  creationTimestamp: "2026-12-30T04:06:16Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd
  namespace: rolled-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: e156f8b6-1fe2-4402-9a6d-9bd64ea303dc
  uid: 57ed0cad-6a20-4848-9f01-cb30bf76c738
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
  creationTimestamp: "2026-12-30T04:06:15Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954
  namespace: rolled-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: e156f8b6-1fe2-4402-9a6d-9bd64ea303dc
  uid: 46a4164d-eeab-4e48-9088-7abb8b43941e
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
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"501134d6fb","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=AlwaysPullImages,NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "3"
  creationTimestamp: "2026-12-30T04:06:17Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 76cd5bb55c
  name: kube-apiserver-76cd5bb55c
  namespace: rolled-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: e156f8b6-1fe2-4402-9a6d-9bd64ea303dc
  uid: 80bee324-ca31-44a5-a8de-b6d4d7c72f9b
spec:
  replicas: 0
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 76cd5bb55c
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 76cd5bb55c
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --secure-port=6443
        - --enable-admission-plugins=AlwaysPullImages,NodeRestriction,PodNodeSelector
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
          name: acme-admission-501134d6fb
        name: clusteradmission
status:
  observedGeneration: 2
  replicas: 0
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-30T04:06:16Z"
  generateName: kube-apiserver-5c6995ddcd-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd-c828j
  namespace: rolled-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-5c6995ddcd
    uid: 57ed0cad-6a20-4848-9f01-cb30bf76c738
  uid: 74cb248c-37bd-4088-8e0f-06ab88a6882a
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
    lastTransitionTime: "2026-12-30T04:06:16Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:16Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:16Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:16Z"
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
        startedAt: "2026-12-30T04:06:16Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:06:16Z"
