#!/usr/bin/env bash
# Prints a directory that holds real Kubernetes binaries. They are cached outside the checkout.
#
#   kube-binaries.sh          etcd, kube-apiserver, kube-controller-manager and kubectl: what KUBEBUILDER_ASSETS holds,
#                             the rest from conda-forge if micromamba is on PATH, or else built from hack/kubernetes
#   kube-binaries.sh 1.25     the kube-apiserver of that release
#   kube-binaries.sh --list   the releases that can be had
set -euo pipefail

conda_versions=(1.17.5 1.18.8 1.20.3 1.21.2 1.22.4 1.23.6 1.24.3 1.25.3 1.29.4 1.30.3 1.31.4 1.32.3 1.33.4 1.34.3)
conda_default=${conda_versions[${#conda_versions[@]} - 1]}
conda_etcd=3.4.16

module=$(cd "$(dirname "${BASH_SOURCE[0]}")/kubernetes" && pwd)
built_version=$(sed -n 's|^.*k8s.io/kubernetes v\([0-9.]*\).*$|\1|p' "$module/go.mod")
cache=${CLUSTERADMISSION_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/clusteradmission}
mkdir -p "$cache"

die() { echo "kube-binaries: $*" >&2; exit 1; }

# from_conda PACKAGE VERSION BINARY prints the binary's path.
from_conda() {
  local prefix=$cache/conda/$1-$2
  if [ ! -x "$prefix/bin/$3" ]; then
    command -v micromamba >/dev/null || die "$3 $2 comes from conda-forge: put micromamba on PATH"
    echo "Installing $1 $2 from conda-forge." >&2
    micromamba create --quiet --yes --no-deps --prefix "$prefix" --channel conda-forge "$1=$2" >&2 || exit
  fi
  echo "$prefix/bin/$3"
}

# from_source BINARY prints the binary's path.
from_source() {
  local out=$cache/built/$built_version/$1 package=k8s.io/kubernetes/cmd/$1 stamp=k8s.io/component-base/version
  local release=${built_version%.*}
  if [ ! -x "$out" ]; then
    [ "$1" != etcd ] || package=go.etcd.io/etcd/server/v3
    echo "Building $1 from source, once. All four binaries take about 30 CPU-minutes." >&2
    CGO_ENABLED=0 go build -C "$module" -o "$out.$$" -ldflags \
      "-s -w -X $stamp.gitVersion=v$built_version -X $stamp.gitMajor=${release%.*} -X $stamp.gitMinor=${release#*.}" \
      "$package" >&2 || exit
    mv "$out.$$" "$out"
  fi
  echo "$out"
}

locate() {
  if [ -n "${KUBEBUILDER_ASSETS:-}" ] && [ -x "$KUBEBUILDER_ASSETS/$1" ]; then
    echo "$(cd "$KUBEBUILDER_ASSETS" && pwd)/$1"
  elif ! command -v micromamba >/dev/null; then
    from_source "$1"
  elif [ "$1" = etcd ]; then
    from_conda etcd "$conda_etcd" etcd
  elif [ "$1" = kubectl ]; then
    from_conda kubernetes-client "$conda_default" kubectl
  else
    from_conda kubernetes-server "$conda_default" "$1"
  fi
}

case ${1:-} in
"")
  paths=()
  for binary in kube-apiserver etcd kube-controller-manager kubectl; do
    path=$(locate "$binary")
    paths+=("$path")
  done
  dir=$cache/sets/$(printf '%s\n' "${paths[@]}" | cksum | cut -d' ' -f1)
  mkdir -p "$dir"
  for path in "${paths[@]}"; do
    [ -e "$dir/${path##*/}" ] || ln -sf "$path" "$dir/"
  done
  echo "$dir"
  ;;
--list)
  printf '%s\n' "${conda_versions[@]%.*}" "${built_version%.*}"
  ;;
"${built_version%.*}")
  path=$(from_source kube-apiserver)
  dirname "$path"
  ;;
*)
  for version in "${conda_versions[@]}"; do
    if [ "${version%.*}" = "$1" ]; then
      path=$(from_conda kubernetes-server "$version" kube-apiserver)
      dirname "$path"
      exit
    fi
  done
  die "there is no kube-apiserver binary for release '$1'; --list names those there are"
  ;;
esac
