apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"with-tenant/acme","set":"disk=ssd","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=ssd
  creationTimestamp: "2026-12-30T04:06:21Z"
  labels:
    kubernetes.io/metadata.name: with-tenant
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
    time: "2026-12-30T04:06:21Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-30T04:06:23Z"
  name: with-tenant
  uid: 61aeef7b-760e-4d52-a072-a28fa23cfa72
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
