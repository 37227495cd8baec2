# This directory is the chart's source. `make chart` sets both versions, and adds manifests/: what config/ builds to.
apiVersion: v2
name: clusteradmission
description: Manages the admission settings of hosted Kubernetes API servers.
version: 0.0.0
appVersion: v0.0.0
kubeVersion: ">=1.30.0-0"
keywords: [admission, kube-apiserver, hosted control planes, multi-tenancy, pod security]
