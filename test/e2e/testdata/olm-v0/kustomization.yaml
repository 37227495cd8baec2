# Fits OLM v0's own manifests, which .ci/with-olm copies here, to the one-node cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- olm.yaml
images:
- {name: quay.io/operator-framework/olm, newName: "localhost:5000/olm", newTag: test}
patches:
# The package server is only for browsing, and the public catalog is out of reach.
- target: {kind: ClusterServiceVersion|CatalogSource}
  patch: |
    {$patch: delete, apiVersion: v1, kind: Any, metadata: {name: any}}
- target: {kind: Deployment, name: catalog-operator}
  patch: |
    - {op: add, path: /spec/template/spec/dnsPolicy, value: None}
    - {op: add, path: /spec/template/spec/dnsConfig, value: {nameservers: [10.222.0.1]}}
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--opmImage=localhost:5000/opm:test"}
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--util-image=localhost:5000/olm:test"}
