apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T04:06:11Z"
  labels:
    kubernetes.io/metadata.name: in-force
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
    time: "2026-12-30T04:06:11Z"
  name: in-force
  uid: 42146dfc-bc8f-4e0d-93f3-0a33ebc18c9b
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata:
  creationTimestamp: "2026-12-30T04:06:12Z"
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
    time: "2026-12-30T04:06:12Z"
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
        f:webhookCredentials:
          .: {}
          f:validating:
            .: {}
            f:kubeconfigSecretRef:
              .: {}
              f:name: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:06:13Z"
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
    time: "2026-12-30T04:06:15Z"
  name: acme
  namespace: in-force
  uid: eedb81e7-cd1c-4cca-9a02-5548fcbefa03
spec:
  controlPlane:
    name: kube-apiserver
  podNodeSelector:
    clusterDefault:
      env: dev
  webhookCredentials:
    validating:
      kubeconfigSecretRef:
        name: hooks
status:
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:15Z"
    message: 'revision 225db130c4: in force on every replica'
    observedGeneration: 2
    reason: InForce
    status: "True"
    type: Ready
  configAPIVersion: apiserver.config.k8s.io/v1
  configMap: acme-admission-225db130c4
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
  - --enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook
  - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
  history:
  - result: InForce
    revision: 225db130c4
    time: "2026-12-30T04:06:13Z"
  - result: InForce
    revision: "8697164378"
    time: "2026-12-30T04:06:12Z"
  inputs:
    own: 3ca9a8d741
  kubernetesVersion: "1.34"
  mountRecord: '{"resource":"acme","revision":"225db130c4","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
  mountedRevision: 225db130c4
  observedGeneration: 2
  readyRevision: 225db130c4
  revision: 225db130c4
---
apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
    - name: ValidatingAdmissionWebhook
      path: /etc/kubernetes/adm-control/validatingadmissionwebhook.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: env=dev
  validatingadmissionwebhook.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: WebhookAdmissionConfiguration
    kubeConfigFile: /etc/kubernetes/adm-control/validatingadmissionwebhook.kubeconfig
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","secret":true,"plugins":{"enable":["PodNodeSelector","ValidatingAdmissionWebhook"],"configured":["PodNodeSelector","ValidatingAdmissionWebhook"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"},"Webhook":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"WebhookAdmissionConfiguration"}}}}'
  creationTimestamp: "2026-12-30T04:06:14Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 225db130c4
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:admission-control.yaml: {}
        f:podnodeselector.yaml: {}
        f:validatingadmissionwebhook.yaml: {}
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
    time: "2026-12-30T04:06:14Z"
  name: acme-admission-225db130c4
  namespace: in-force
  uid: 59930dcb-f0e7-40e3-8cdc-566f6ac9cedd
---
apiVersion: v1
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
    - name: ValidatingAdmissionWebhook
      path: /etc/kubernetes/adm-control/validatingadmissionwebhook.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: env=prod
  validatingadmissionwebhook.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: WebhookAdmissionConfiguration
    kubeConfigFile: /etc/kubernetes/adm-control/validatingadmissionwebhook.kubeconfig
immutable: true
kind: ConfigMap
metadata:
  annotations:
    clusteradmission.dev/contents: '{"dir":"/etc/kubernetes/adm-control","secret":true,"plugins":{"enable":["PodNodeSelector","ValidatingAdmissionWebhook"],"configured":["PodNodeSelector","ValidatingAdmissionWebhook"],"formats":{"AdmissionConfiguration":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"AdmissionConfiguration"},"Webhook":{"apiVersion":"apiserver.config.k8s.io/v1","kind":"WebhookAdmissionConfiguration"}}}}'
  creationTimestamp: "2026-12-30T04:06:12Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: "8697164378"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:admission-control.yaml: {}
        f:podnodeselector.yaml: {}
        f:validatingadmissionwebhook.yaml: {}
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
    time: "2026-12-30T04:06:12Z"
  name: acme-admission-8697164378
  namespace: in-force
  uid: 027b1997-0907-496b-ad86-6a6a84ab6e0f
---
apiVersion: v1
data:
  validatingadmissionwebhook.kubeconfig: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCnVzZXJzOiBbe25hbWU6IGhvb2tzLmludmFsaWQsIHVzZXI6IHt0b2tlbjogcGxhY2Vob2xkZXJ9fV0K
immutable: true
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T04:06:14Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: 225db130c4
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:validatingadmissionwebhook.kubeconfig: {}
      f:immutable: {}
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
          f:clusteradmission.dev/revision: {}
      f:type: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:14Z"
  name: acme-admission-225db130c4
  namespace: in-force
  uid: 693c5026-df1c-475a-8cc6-650061b28ffb
type: Opaque
---
apiVersion: v1
data:
  validatingadmissionwebhook.kubeconfig: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCnVzZXJzOiBbe25hbWU6IGhvb2tzLmludmFsaWQsIHVzZXI6IHt0b2tlbjogcGxhY2Vob2xkZXJ9fV0K
immutable: true
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T04:06:12Z"
  labels:
    clusteradmission.dev/resource: acme
    clusteradmission.dev/revision: "8697164378"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:validatingadmissionwebhook.kubeconfig: {}
      f:immutable: {}
      f:metadata:
        f:labels:
          .: {}
          f:clusteradmission.dev/resource: {}
          f:clusteradmission.dev/revision: {}
      f:type: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:12Z"
  name: acme-admission-8697164378
  namespace: in-force
  uid: 41622bc0-babc-4af6-9649-7edc2f706697
type: Opaque
---
apiVersion: v1
data:
  kubeconfig: YXBpVmVyc2lvbjogdjEKa2luZDogQ29uZmlnCnVzZXJzOiBbe25hbWU6IGhvb2tzLmludmFsaWQsIHVzZXI6IHt0b2tlbjogcGxhY2Vob2xkZXJ9fV0K
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T04:06:11Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:kubeconfig: {}
      f:type: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:06:11Z"
  name: hooks
  namespace: in-force
  uid: 96a95d8c-e598-46bb-9d90-42666e3e34a0
type: Opaque
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"225db130c4","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/revision: "3"
  creationTimestamp: "2026-12-30T04:06:11Z"
  generation: 3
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
    time: "2026-12-30T04:06:11Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/mount: {}
      f:spec:
        f:template:
          f:spec:
            f:volumes:
              k:{"name":"clusteradmission"}:
                f:projected:
                  f:sources: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:14Z"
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
    time: "2026-12-30T04:06:15Z"
  name: kube-apiserver
  namespace: in-force
  uid: 2ed52929-2795-4abe-b854-cccaa583b1a7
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
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook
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
      - name: clusteradmission
        projected:
          defaultMode: 420
          sources:
          - configMap:
              name: acme-admission-225db130c4
          - secret:
              name: acme-admission-225db130c4
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: "2026-12-30T04:06:12Z"
    lastUpdateTime: "2026-12-30T04:06:12Z"
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-30T04:06:11Z"
    lastUpdateTime: "2026-12-30T04:06:15Z"
    message: ReplicaSet "kube-apiserver-66785bf957" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: "True"
    type: Progressing
  observedGeneration: 3
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    clusteradmission.dev/mount: '{"resource":"acme","revision":"225db130c4","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "3"
  creationTimestamp: "2026-12-30T04:06:14Z"
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 66785bf957
  name: kube-apiserver-66785bf957
  namespace: in-force
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 2ed52929-2795-4abe-b854-cccaa583b1a7
  uid: 85da3c97-9272-40e3-a8fa-f8e6841a3a5a
spec:
  replicas: 1
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 66785bf957
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 66785bf957
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --secure-port=6443
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook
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
      - name: clusteradmission
        projected:
          defaultMode: 420
          sources:
          - configMap:
              name: acme-admission-225db130c4
          - secret:
              name: acme-admission-225db130c4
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
  creationTimestamp: "2026-12-30T04:06:11Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 677b458954
  name: kube-apiserver-677b458954
  namespace: in-force
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 2ed52929-2795-4abe-b854-cccaa583b1a7
  uid: 0e3be558-8694-4163-a3f5-ec84950d6562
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
    clusteradmission.dev/mount: '{"resource":"acme","revision":"8697164378","container":"kube-apiserver","args":{"added":["--enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook","--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],"taken":[{"tokens":["--enable-admission-plugins=NodeRestriction"],"index":1,"after":"--etcd-prefix","before":"--secure-port"}]}}'
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "2"
  creationTimestamp: "2026-12-30T04:06:12Z"
  generation: 2
  labels:
    app: kube-apiserver
    pod-template-hash: 8697bfc87
  name: kube-apiserver-8697bfc87
  namespace: in-force
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: kube-apiserver
    uid: 2ed52929-2795-4abe-b854-cccaa583b1a7
  uid: bfffba40-c9c0-4e15-bdff-394faaea9fff
spec:
  replicas: 0
  selector:
    matchLabels:
      app: kube-apiserver
      pod-template-hash: 8697bfc87
  template:
    metadata:
      labels:
        app: kube-apiserver
        pod-template-hash: 8697bfc87
    spec:
      containers:
      - args:
        - --etcd-prefix=/acme
        - --secure-port=6443
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook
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
      - name: clusteradmission
        projected:
          defaultMode: 420
          sources:
          - configMap:
              name: acme-admission-8697164378
          - secret:
              name: acme-admission-8697164378
status:
  observedGeneration: 2
  replicas: 0
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-30T04:06:14Z"
  generateName: kube-apiserver-66785bf957-
  generation: 1
  labels:
    app: kube-apiserver
    pod-template-hash: 66785bf957
  name: kube-apiserver-66785bf957-gpk68
  namespace: in-force
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: kube-apiserver-66785bf957
    uid: 85da3c97-9272-40e3-a8fa-f8e6841a3a5a
  uid: 18d4251a-a297-45fa-b0f0-749a8e2ee410
spec:
  containers:
  - args:
    - --etcd-prefix=/acme
    - --secure-port=6443
    - --enable-admission-plugins=NodeRestriction,PodNodeSelector,ValidatingAdmissionWebhook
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
  - name: clusteradmission
    projected:
      defaultMode: 420
      sources:
      - configMap:
          name: acme-admission-225db130c4
      - secret:
          name: acme-admission-225db130c4
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:14Z"
    status: "True"
    type: PodScheduled
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:14Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:14Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-30T04:06:14Z"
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
        startedAt: "2026-12-30T04:06:14Z"
  phase: Running
  qosClass: BestEffort
  startTime: "2026-12-30T04:06:14Z"
