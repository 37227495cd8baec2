apiVersion: v1
kind: Namespace
metadata:
  annotations:
    clusteradmission.dev/node-selector-record: '{"owner":"invalid-spec/acme","set":"disk=ssd","previous":"disk=own"}'
    scheduler.alpha.kubernetes.io/node-selector: disk=ssd
  creationTimestamp: "2026-12-27T06:03:11Z"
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
    time: "2026-12-27T06:03:11Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:clusteradmission.dev/node-selector-record: {}
          f:scheduler.alpha.kubernetes.io/node-selector: {}
    manager: clusteradmission
    operation: Update
    time: "2026-12-27T06:03:12Z"
  name: invalid-spec
  uid: f7a35d68-4a4a-4aad-a9f2-a9cf0a91f1d3
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
