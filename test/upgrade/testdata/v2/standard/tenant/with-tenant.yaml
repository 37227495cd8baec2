apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"with-tenant/acme","set":"disk=ssd","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=ssd
  creationTimestamp: "2027-01-02T06:47:13Z"
  labels:
    kubernetes.io/metadata.name: with-tenant
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:13Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations: {}
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: record.test
    operation: Update
    time: "2027-01-02T06:47:13Z"
  name: with-tenant
  uid: dc874236-5df7-43c0-a4f6-1e4ad9846a93
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
