# Sourced by the scripts that test on the one-node cluster of .ci/one-node. Needs root.
# It installs and builds what that cluster needs, and defines $node, $work, install_packages and node_up.
node=$PWD/.ci/one-node

install_packages() {
  dpkg --status "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
install_packages containerd runc containernetworking-plugins busybox-static iproute2

# Nothing can be downloaded inside the cluster's network, so build first what the tests need.
make olm-installers
go test -vet off -tags e2e -c -o /dev/null ./test/e2e

work=$(mktemp -d)
export KUBE_BIN=$work/bin NODE_DIR=$work/node
trap '"$node" down && rm -rf "$work"' EXIT

binaries=$(KUBEBUILDER_ASSETS='' hack/kube-binaries.sh)
server=$(KUBEBUILDER_ASSETS='' hack/kube-binaries.sh 1.34)
# The scheduler comes with the API server, but the kubelet has a package of its own.
kubelet=${CLUSTERADMISSION_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/clusteradmission}/conda/kubernetes-node-1.34.3
[ -x "$kubelet/bin/kubelet" ] ||
  micromamba create --quiet --yes --no-deps --prefix "$kubelet" --channel conda-forge kubernetes-node=1.34.3
mkdir "$KUBE_BIN"
ln -s "$server"/{kube-apiserver,kube-controller-manager,kube-scheduler} "$binaries"/{etcd,kubectl} "$kubelet/bin/kubelet" "$KUBE_BIN"

export E2E_KUBECONFIG=$NODE_DIR/kubeconfig E2E_APISERVER_IMG=localhost/kube-apiserver:v1.34 E2E_ETCD_IMG=localhost/etcd:e2e

# node_up starts an empty cluster that has the tenant's images.
node_up() {
  "$node" up || { tail -n 20 "$NODE_DIR"/log/*.log; exit 1; }
  "$node" load "$E2E_APISERVER_IMG" "$KUBE_BIN/kube-apiserver"
  "$node" load "$E2E_ETCD_IMG" "$KUBE_BIN/etcd"
}
