apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: clusteradmission
spec:
  source:
    type: Image
    image:
      ref: catalog # The make targets put CATALOG_IMG here.
---
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: clusteradmission
spec:
  namespace: clusteradmission-system
  source:
    sourceType: Catalog
    catalog:
      packageName: clusteradmission
      channels: [candidate]
      # Never take a package of the same name from another catalog.
      selector:
        matchLabels:
          olm.operatorframework.io/metadata.name: clusteradmission
