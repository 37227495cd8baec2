# Tells kustomize where the image is.
images:
- {kind: CatalogSource, path: spec/image}
