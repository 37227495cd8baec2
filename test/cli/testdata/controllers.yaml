# A workload of each kind. Between them, their pods get all that a controller, the API's defaults and the plugins add.
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: a}, annotations: {owner: b}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: standard}
value: 10
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: patient}
value: 5
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: 100m}}
scheduling: {nodeSelector: {pool: general}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: shop}
imagePullSecrets: [{name: registry}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: quiet, namespace: shop}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Node
metadata: {name: node-1, labels: {pool: general}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {name: ignored, labels: {app: web}, annotations: {a: b}}
    spec:
      initContainers: [{name: init, image: registry.example/init, resources: {limits: {cpu: 1, memory: 1Gi}}}]
      containers:
      - name: app
        image: registry.example/app:1
        ports: [{containerPort: 80}]
        env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
        resources: {limits: {cpu: 1, memory: 1Gi}}
        readinessProbe: {httpGet: {port: 80}}
        livenessProbe: {grpc: {port: 81}}
        lifecycle: {preStop: {httpGet: {port: 80}}}
      volumes:
      - {name: scratch}
      - {name: secret, secret: {secretName: s}}
      - {name: config, configMap: {name: c}}
      - {name: host, hostPath: {path: /tmp}}
      - {name: facts, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
      - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
      - {name: disk, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: database
  ordinals: {start: 1}
  selector: {matchLabels: {app: db}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  template:
    metadata: {labels: {app: db}}
    spec:
      priorityClassName: patient
      containers: [{name: app, image: registry.example/app:1, resources: {requests: {cpu: 1}}}]
      volumes: [{name: scratch}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: shop}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists, effect: NoSchedule}]
      affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]}}}
      containers: [{name: app, image: registry.example/app:1, ports: [{containerPort: 80}]}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: cache, namespace: shop}
spec:
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec: {runtimeClassName: sandbox, serviceAccountName: quiet, containers: [{name: app, image: registry.example/app:1}]}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: legacy, namespace: shop}
spec:
  template:
    metadata: {labels: {app: legacy}}
    spec: {schedulingGates: [{name: later}], imagePullSecrets: [{name: own}], containers: [{name: app, image: registry.example/app:1}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shards, namespace: shop}
spec:
  completionMode: Indexed
  completions: 1
  backoffLimitPerIndex: 1
  template:
    metadata: {labels: {app: shards}}
    spec: {restartPolicy: Never, containers: [{name: app, image: registry.example/app:1}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup, namespace: shop}
spec:
  schedule: "* * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: backup}}
        spec: {restartPolicy: Never, containers: [{name: app, image: registry.example/app:1}]}
