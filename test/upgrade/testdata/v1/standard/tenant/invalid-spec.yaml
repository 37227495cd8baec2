apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"invalid-spec/acme","set":"disk=ssd","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=ssd
  creationTimestamp: "2026-12-30T04:06:24Z"
  labels:
    kubernetes.io/metadata.name: invalid-spec
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations: {}
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: upgrade.test
    operation: Update
    time: "2026-12-30T04:06:24Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:26Z"
  name: invalid-spec
  uid: 59a825ce-2cb3-4265-89fa-224983a4d572
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
