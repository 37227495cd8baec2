apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"with-tenant/acme","set":"disk=ssd","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=ssd
  creationTimestamp: "2026-12-27T06:03:09Z"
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
    time: "2026-12-27T06:03:09Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-27T06:03:10Z"
  name: with-tenant
  uid: 4e39ad0c-2f62-4be3-901d-f0250409428d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
