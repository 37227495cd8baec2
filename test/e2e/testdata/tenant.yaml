# A tenant's control plane, as its owner writes it. The test fills in the images and makes the Secret.
# Each pod has an etcd of its own, since the test keeps nothing in the tenant across a restart.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kube-apiserver
spec:
  selector:
    matchLabels: {app: kube-apiserver}
  template:
    metadata:
      labels: {app: kube-apiserver}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 2
      containers:
      - name: etcd
        command: [etcd, --data-dir=/scratch/etcd]
        volumeMounts:
        - {name: scratch, mountPath: /scratch}
      - name: kube-apiserver
        command: [kube-apiserver]
        args:
        - --etcd-servers=http://127.0.0.1:2379
        - --cert-dir=/scratch/certs
        - --service-cluster-ip-range=10.0.0.0/24
        - --allow-privileged
        - --authorization-mode=RBAC
        - --enable-admission-plugins=NodeRestriction
        - --token-auth-file=/keys/tokens.csv
        - --service-account-issuer=https://kubernetes.default.svc
        - --service-account-key-file=/keys/service-account.key
        - --service-account-signing-key-file=/keys/service-account.key
        readinessProbe:
          httpGet: {scheme: HTTPS, port: 6443, path: /readyz}
          periodSeconds: 1
          timeoutSeconds: 10
        volumeMounts:
        - {name: scratch, mountPath: /scratch}
        - {name: keys, mountPath: /keys, readOnly: true}
      volumes:
      - name: scratch
        emptyDir: {}
      - name: keys
        secret: {secretName: kube-apiserver}
