apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T06:48:02Z"
  labels:
    kubernetes.io/metadata.name: held-back
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:02Z"
  name: held-back
  uid: 70a040eb-1ac7-44f7-9e78-b1a0a257857a
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2027-01-02T06:48:02Z"
  finalizers:
  - clusteradmission.dev/control-plane
  - clusteradmission.dev/tenant
  generation: 2
  managedFields:
  - apiVersion: clusteradmission.dev/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"clusteradmission.dev/control-plane": {}
          v:"clusteradmission.dev/tenant": {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:48:03Z"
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
          k:{"type":"TenantSynced"}:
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
        f:format: {}
        f:history: {}
        f:impact:
          .: {}
          f:change: {}
          f:checked: {}
          f:heldBack: {}
          f:refused: {}
          f:settings: {}
          f:unschedulable: {}
          f:workloads: {}
        f:inputs:
          .: {}
          f:own: {}
          f:spec: {}
        f:kubernetesVersion: {}
        f:mountRecord: {}
        f:mountedRevision: {}
        f:observedGeneration: {}
        f:probation:
          .: {}
          f:revision: {}
          f:startTime: {}
        f:readyRevision: {}
        f:revision: {}
        f:running:
          .: {}
          f:enabledPlugins: {}
          f:kubernetesVersions: {}
        f:stuck: {}
        f:tenant:
          .: {}
          f:appliedSerial: {}
          f:kubeconfigSecretRef:
            .: {}
            f:key: {}
            f:name: {}
          f:kubernetesVersion: {}
        f:tenantTarget:
          .: {}
          f:own: {}
          f:serial: {}
        f:warnings: {}
    manager: clusteradmission
    operation: Update
    subresource: status
    time: "2027-01-02T06:48:03Z"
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
        f:podSecurity:
          .: {}
          f:defaults:
            .: {}
            f:enforce: {}
        f:rollout:
          .: {}
          f:workloadCheck: {}
        f:tenant:
          .: {}
          f:kubeconfigSecretRef:
            .: {}
            f:name: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:48:03Z"
  name: acme
  namespace: held-back
  uid: cb4f1161-83c2-436d-8b1a-a02f73190df8
spec:
  controlPlane:
    name: kube-apiserver
  enablePlugins:
  - NamespaceExists
  podNodeSelector:
    clusterDefault:
      env: prod
  podSecurity:
    defaults:
      enforce: baseline
  rollout:
    workloadCheck: Enforce
  tenant:
    kubeconfigSecretRef:
      name: tenant-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-02T06:48:03Z"
    message: 'the change is held back, since it would break Deployment logs/agent
      (PodSecurity: the pod violates baseline:latest: host namespaces; add logs to
      podSecurity.exemptions.namespaces, or give it the label pod-security.kubernetes.io/enforce=privileged).
      status.impact lists them. Mend them, or set the annotation clusteradmission.dev/accept
      to 49ace005ba'
    observedGeneration: 2
    reason: WouldBreakWorkloads
    status: "False"
    type: Ready
  - lastTransitionTime: "2027-01-02T06:48:03Z"
    message: The tenant has what spec.tenant asks for
    observedGeneration: 2
    reason: Synced
    status: "True"
    type: TenantSynced
  - lastTransitionTime: "2027-01-02T06:48:03Z"
    message: 'the change is held back, since it would break Deployment logs/agent
      (PodSecurity: the pod violates baseline:latest: host namespaces; add logs to
      podSecurity.exemptions.namespaces, or give it the label pod-security.kubernetes.io/enforce=privileged).
      status.impact lists them. Mend them, or set the annotation clusteradmission.dev/accept
      to 49ace005ba'
    observedGeneration: 2
    reason: WouldBreakWorkloads
    status: "True"
    type: Reconciling
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-cef877db10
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
  - NamespaceExists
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
  - --enable-admission-plugins=NamespaceExists,NodeRestriction,PodNodeSelector,PodSecurity
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  format: 3
  history:
  - cause: Edit
    kubernetesVersion: "1.34"
    manager: record.test
    result: InForce
    revision: cc0b71c653
    time: "2027-01-02T06:48:02Z"
  impact:
    change: 49ace005ba
    checked: 1
    heldBack: true
    refused: 1
    settings: 49ace005ba
    unschedulable: 0
    workloads:
    - effect: Refused
      kind: Deployment
      message: 'PodSecurity: the pod violates baseline:latest: host namespaces; add
        logs to podSecurity.exemptions.namespaces, or give it the label pod-security.kubernetes.io/enforce=privileged'
      name: agent
      namespace: logs
  inputs:
    own: 0d1ef95398
    spec: 0d1ef95398
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
  mountedRevision: cc0b71c653
  observedGeneration: 2
  probation:
    revision: cc0b71c653
    startTime: "2027-01-02T06:48:03Z"
  readyRevision: cc0b71c653
  revision: cef877db10
  running:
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
    kubernetesVersions:
    - "1.34"
  stuck: true
  tenant:
    appliedSerial: 1
    kubeconfigSecretRef:
      key: kubeconfig
      name: tenant-kubeconfig
    kubernetesVersion: "1.34"
  tenantTarget:
    own: 0d1ef95398
    serial: 1
  warnings:
  - field: spec.podSecurity.exemptions.namespaces
    message: baseline is enforced in kube-system too, where it refuses kube-proxy
      and most network and storage plugins; add kube-system here
    reason: KubeSystemNotExempt
  - field: spec.podNodeSelector.clusterDefault
    message: 'the pods of kube-system get this selector too, so its DaemonSet pods
      stay Pending on other nodes; add {namespace: kube-system} to spec.tenant.namespaceNodeSelectors'
    reason: KubeSystemNotExempt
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
  creationTimestamp: "2027-01-02T06:48:03Z"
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
    time: "2027-01-02T06:48:03Z"
  name: acme-admission-cc0b71c653
  namespace: held-back
  uid: e1b1880a-214f-4e6f-b8d8-e8708903900e
---
apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
    - name: PodSecurity
      path: /etc/kubernetes/adm-control/podsecurity.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: env=prod
  podsecurity.yaml: |
    apiVersion: pod-security.admission.config.k8s.io/v1
    defaults:
      audit: privileged
      audit-version: latest
      enforce: baseline
      enforce-version: latest
      warn: privileged
      warn-version: latest
    exemptions: {}
    kind: PodSecurityConfiguration
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","plugins":{"enable":["NamespaceExists","PodNodeSelector","PodSecurity"],"configured":["PodNodeSelector","PodSecurity"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"},"PodSecurity":{"apiVersion":"pod-security.admission.config.k8s.io/v1","kind":"PodSecurityConfiguration"}}}}'
  creationTimestamp: "2027-01-02T06:48:03Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: cef877db10
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:admission-control.yaml: {}
        f:podnodeselector.yaml: {}
        f:podsecurity.yaml: {}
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
    time: "2027-01-02T06:48:03Z"
  name: acme-admission-cef877db10
  namespace: held-back
  uid: 7b71f4f1-f75d-4273-a5af-004b0b5cc947
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"cc0b71c653","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2027-01-02T06:48:02Z"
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
    time: "2027-01-02T06:48:02Z"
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
    time: "2027-01-02T06:48:03Z"
  name: kube-apiserver
  namespace: held-back
  uid: c85caba9-189a-4f26-8fef-611c944130a8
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
  - lastTransitionTime: "2027-01-02T06:48:02Z"
    lastUpdateTime: "2027-01-02T06:48:02Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2027-01-02T06:48:02Z"
    lastUpdateTime: "2027-01-02T06:48:03Z"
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
  creationTimestamp: "2027-01-02T06:48:03Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd
  namespace: held-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: c85caba9-189a-4f26-8fef-611c944130a8
  uid: a18933d6-35c4-435b-ab0a-8bf58abca762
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
  creationTimestamp: "2027-01-02T06:48:02Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954
  namespace: held-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: c85caba9-189a-4f26-8fef-611c944130a8
  uid: 705bb602-1746-42c5-a275-199a34e7821a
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
  creationTimestamp: "2027-01-02T06:48:03Z"
  generateName: kube-apiserver-5c6995ddcd-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 5c6995ddcd
  name: kube-apiserver-5c6995ddcd-546j8
  namespace: held-back
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-5c6995ddcd
    uid: a18933d6-35c4-435b-ab0a-8bf58abca762
  uid: 800d407b-b197-4db4-93df-f6e88ee92606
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
    lastTransitionTime: "2027-01-02T06:48:03Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T06:48:03Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T06:48:03Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T06:48:03Z"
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
        startedAt: "2027-01-02T06:48:03Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2027-01-02T06:48:03Z"
