#!/usr/bin/env bash
# Prints the path of Helm 3 or Helm 4, from conda-forge. It is cached beside the Kubernetes binaries.
set -euo pipefail

case ${1:-} in
3) version=3.19.0 ;;
4) version=4.2.0 ;;
*) echo "usage: helm-binary.sh 3|4" >&2; exit 1 ;;
esac

prefix=${CLUSTERADMISSION_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/clusteradmission}/conda/kubernetes-helm-$version
if [ ! -x "$prefix/bin/helm" ]; then
  command -v micromamba >/dev/null || { echo "helm-binary: Helm comes from conda-forge: put micromamba on PATH" >&2; exit 1; }
  micromamba create --quiet --yes --no-deps --prefix "$prefix" --channel conda-forge "kubernetes-helm=$version" >&2
fi
echo "$prefix/bin/helm"
