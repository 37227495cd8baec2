apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"selectors-moved/acme","set":"disk=nvme","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=nvme
  creationTimestamp: "2027-01-02T06:47:58Z"
  labels:
    kubernetes.io/metadata.name: selectors-moved
  managedFields:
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
    time: "2027-01-02T06:47:58Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2027-01-02T06:47:59Z"
  name: selectors-moved
  uid: 35395bbe-d943-4e0e-ab03-f1989290ac1a
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
