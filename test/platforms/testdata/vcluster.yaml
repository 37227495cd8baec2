# The test adds the release, the owner's flags and the address of etcd.
telemetry: {enabled: false}
controlPlane:
  coredns: {enabled: false}
  distro:
    k8s:
      # The syncer waits for the default service account, and nothing here needs another controller.
      controllerManager: {extraArgs: [--controllers=serviceaccount, --leader-elect=false]}
  backingStore:
    etcd:
      external:
        enabled: true
        tls: {caFile: /etcd/tls.crt, certFile: /etcd/tls.crt, keyFile: /etcd/tls.key}
  statefulSet:
    persistence:
      addVolumes:
      - {name: etcd, secret: {secretName: etcd}}
      addVolumeMounts:
      - {name: etcd, mountPath: /etcd}
