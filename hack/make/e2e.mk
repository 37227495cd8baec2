E2E_APISERVER_IMG ?= registry.k8s.io/kube-apiserver:v1.34.3
E2E_ETCD_IMG ?= registry.k8s.io/etcd:3.6.5-0

.PHONY: test-e2e
test-e2e: olm-installers ## Install IMG in the cluster of E2E_KUBECONFIG, run a tenant there, and remove both.
	IMG='$(IMG)' E2E_APISERVER_IMG='$(E2E_APISERVER_IMG)' E2E_ETCD_IMG='$(E2E_ETCD_IMG)' \
		E2E_KUBECONFIG="$${E2E_KUBECONFIG:+$$(realpath "$$E2E_KUBECONFIG")}" \
		go test -vet off -tags e2e -count=1 -timeout 30m -v ./test/e2e
