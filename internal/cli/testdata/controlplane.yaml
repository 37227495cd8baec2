apiVersion: apps/v1
kind: Deployment
metadata:
  name: kube-apiserver
  namespace: tenant-acme
spec:
  selector:
    matchLabels:
      app: kube-apiserver
  template:
    metadata:
      labels:
        app: kube-apiserver
    spec:
      containers:
      - name: kube-apiserver
        image: registry.k8s.io/kube-apiserver:v1.34.3
        command:
        - kube-apiserver
        - --enable-admission-plugins=NodeRestriction,PodNodeSelector
        - --admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml
        volumeMounts:
        - name: adm-control
          mountPath: /etc/kubernetes/adm-control
      volumes:
      - name: adm-control
        configMap:
          name: adm-control
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: adm-control
  namespace: tenant-acme
data:
  admission-control.yaml: |
    apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
    - name: PodNodeSelector
      path: /etc/kubernetes/adm-control/podnodeselector.yaml
    - name: EventRateLimit
      path: /etc/kubernetes/adm-control/eventconfig.yaml
  podnodeselector.yaml: |
    podNodeSelectorPluginConfig:
      clusterDefaultNodeSelector: pool=shared
