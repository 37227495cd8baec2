# Tells kustomize where the image is.
images:
- {kind: ClusterCatalog, path: spec/source/image/ref}
