apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: clusteradmission
  namespace: clusteradmission-system
spec:
  displayName: ClusterAdmission
  sourceType: grpc
  image: catalog # The make targets put CATALOG_IMG here.
  grpcPodConfig:
    securityContextConfig: restricted
---
# With no target namespaces, the group covers all of them.
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: clusteradmission
  namespace: clusteradmission-system
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: clusteradmission
  namespace: clusteradmission-system
spec:
  name: clusteradmission
  channel: candidate
  source: clusteradmission
  sourceNamespace: clusteradmission-system
