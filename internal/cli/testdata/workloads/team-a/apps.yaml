apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: team-a
spec:
  template:
    spec:
      containers:
      - name: web
        image: registry.example/web:1
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  namespace: team-a
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - name: backup
            image: registry.example/backup:1
          volumes:
          - name: data
            hostPath:
              path: /var/data
