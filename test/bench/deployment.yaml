# An API server as a hosting platform runs it: some forty flags, a sidecar, and its keys in Secrets.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kube-apiserver
  namespace: TENANT
  labels: {app: kube-apiserver, cluster: TENANT, role: control-plane}
spec:
  replicas: 2
  selector:
    matchLabels: {app: kube-apiserver, cluster: TENANT}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app: kube-apiserver, cluster: TENANT, role: control-plane}
      annotations: {checksum/secrets: 3b1f0c9d5e7a42688c1d0f3e5a7b9c2d4e6f8091a3b5c7d9e1f20435678a9bcd}
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: kube-apiserver, cluster: TENANT}
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: konnectivity-server
        image: registry.example.com/proxy-server:v0.33.0
        command: [/proxy-server]
        args:
        - --uds-name=/run/konnectivity/socket
        - --cluster-cert=/etc/kubernetes/pki/serving/tls.crt
        - --cluster-key=/etc/kubernetes/pki/serving/tls.key
        - --server-port=0
        - --agent-port=8132
        resources:
          requests: {cpu: 10m, memory: 32Mi}
        volumeMounts:
        - {name: konnectivity, mountPath: /run/konnectivity}
        - {name: serving, mountPath: /etc/kubernetes/pki/serving, readOnly: true}
      - name: kube-apiserver
        image: registry.example.com/kube-apiserver:v1.34.3
        command: [kube-apiserver]
        args:
        - --advertise-address=$(POD_IP)
        - --allow-privileged=true
        - --api-audiences=https://TENANT.example.com
        - --audit-log-maxage=7
        - --audit-log-maxsize=100
        - --audit-log-path=-
        - --audit-policy-file=/etc/kubernetes/config/audit.yaml
        - --authorization-mode=Node,RBAC
        - --client-ca-file=/etc/kubernetes/pki/ca/ca.crt
        - --egress-selector-config-file=/etc/kubernetes/config/egress.yaml
        - --enable-admission-plugins=NodeRestriction
        - --enable-aggregator-routing=true
        - --enable-bootstrap-token-auth=true
        - --encryption-provider-config=/etc/kubernetes/encryption/config.yaml
        - --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt
        - --etcd-certfile=/etc/kubernetes/pki/etcd/tls.crt
        - --etcd-keyfile=/etc/kubernetes/pki/etcd/tls.key
        - --etcd-servers=https://etcd-0.etcd.TENANT:2379,https://etcd-1.etcd.TENANT:2379,https://etcd-2.etcd.TENANT:2379
        - --external-hostname=TENANT.example.com
        - --kubelet-client-certificate=/etc/kubernetes/pki/kubelet/tls.crt
        - --kubelet-client-key=/etc/kubernetes/pki/kubelet/tls.key
        - --kubelet-preferred-address-types=InternalIP,Hostname
        - --profiling=false
        - --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy/tls.crt
        - --proxy-client-key-file=/etc/kubernetes/pki/front-proxy/tls.key
        - --requestheader-allowed-names=front-proxy-client
        - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy/ca.crt
        - --requestheader-extra-headers-prefix=X-Remote-Extra-
        - --requestheader-group-headers=X-Remote-Group
        - --requestheader-username-headers=X-Remote-User
        - --secure-port=6443
        - --service-account-issuer=https://TENANT.example.com
        - --service-account-key-file=/etc/kubernetes/pki/service-account/sa.pub
        - --service-account-signing-key-file=/etc/kubernetes/pki/service-account/sa.key
        - --service-cluster-ip-range=10.96.0.0/16
        - --shutdown-delay-duration=15s
        - --tls-cert-file=/etc/kubernetes/pki/serving/tls.crt
        - --tls-min-version=VersionTLS12
        - --tls-private-key-file=/etc/kubernetes/pki/serving/tls.key
        env:
        - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
        - {name: GOMEMLIMIT, value: 1800MiB}
        ports:
        - {name: https, containerPort: 6443}
        resources:
          requests: {cpu: 250m, memory: 512Mi}
          limits: {memory: 2Gi}
        livenessProbe: {httpGet: {path: /livez, port: https, scheme: HTTPS}, failureThreshold: 8}
        readinessProbe: {httpGet: {path: /readyz, port: https, scheme: HTTPS}, periodSeconds: 2}
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
        volumeMounts:
        - {name: ca, mountPath: /etc/kubernetes/pki/ca, readOnly: true}
        - {name: etcd, mountPath: /etc/kubernetes/pki/etcd, readOnly: true}
        - {name: front-proxy, mountPath: /etc/kubernetes/pki/front-proxy, readOnly: true}
        - {name: kubelet, mountPath: /etc/kubernetes/pki/kubelet, readOnly: true}
        - {name: service-account, mountPath: /etc/kubernetes/pki/service-account, readOnly: true}
        - {name: serving, mountPath: /etc/kubernetes/pki/serving, readOnly: true}
        - {name: encryption, mountPath: /etc/kubernetes/encryption, readOnly: true}
        - {name: config, mountPath: /etc/kubernetes/config, readOnly: true}
        - {name: konnectivity, mountPath: /run/konnectivity}
      volumes:
      - {name: ca, secret: {secretName: ca}}
      - {name: etcd, secret: {secretName: etcd-client}}
      - {name: front-proxy, secret: {secretName: front-proxy-client}}
      - {name: kubelet, secret: {secretName: kubelet-client}}
      - {name: service-account, secret: {secretName: service-account}}
      - {name: serving, secret: {secretName: kube-apiserver-serving}}
      - {name: encryption, secret: {secretName: encryption}}
      - {name: config, configMap: {name: kube-apiserver}}
      - {name: konnectivity, emptyDir: {}}
