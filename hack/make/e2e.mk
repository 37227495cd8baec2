E2E_APISERVER_IMG ?= registry.k8s.io/kube-apiserver:v1.34.3
E2E_ETCD_IMG ?= registry.k8s.io/etcd:3.6.5-0

# $(call e2e,TEST) runs one test of test/e2e in the cluster of E2E_KUBECONFIG.
e2e = IMG='$(IMG)' VERSION='$(VERSION)' E2E_APISERVER_IMG='$(E2E_APISERVER_IMG)' E2E_ETCD_IMG='$(E2E_ETCD_IMG)' \
	E2E_KUBECONFIG="$${E2E_KUBECONFIG:+$$(realpath "$$E2E_KUBECONFIG")}" \
	go test -vet off -tags e2e -count=1 -timeout 30m -v -run '^$(1)$$' ./test/e2e

.PHONY: test-e2e
test-e2e: olm-installers ## Install IMG in the cluster of E2E_KUBECONFIG, run a tenant there, and remove both.
	$(call e2e,TestLifeOfATenant)

.PHONY: test-guard
test-guard: ## Install IMG with kustomize in the cluster of E2E_KUBECONFIG, and try privileged pods on a new tenant, also with the operator killed.
	$(call e2e,TestNoPrivilegedPodGetsIn)

.PHONY: test-helm
test-helm: ## Install, upgrade and uninstall the chart with Helm 3 and 4, with IMG, in the cluster of E2E_KUBECONFIG.
	$(call e2e,TestHelm)

# The former release is the operator, the CRDs and the manifests of COMMIT, packaged by today's tools as this version.
FORMER_VERSION := 0.1.0

.PHONY: former-source
former-source:
	rm -rf dist/former
	mkdir -p dist/former
	git archive '$(COMMIT)' api cmd config controllers internal go.mod go.sum | tar -x -C dist/former
	cp -R Makefile hack dist/former
	cp -R config/olm dist/former/config
	go mod download -C dist/former

.PHONY: test-olm
test-olm: former-source ## Install, upgrade and uninstall by the OLM in E2E_KUBECONFIG, or on a one-node cluster by each one in OLM.
ifdef E2E_KUBECONFIG
	$(MAKE) --no-print-directory -C dist/former bundle olm-installers images-push VERSION=$(FORMER_VERSION) OPM_IMG='$(OPM_IMG)' \
		$(foreach image,IMG=$(REGISTRY)/manager BUNDLE_IMG=$(REGISTRY)/bundle CATALOG_IMG=$(REGISTRY)/catalog,'$(image):v$(FORMER_VERSION)')
	$(MAKE) --no-print-directory olm-installers images-push
	FORMER_VERSION=$(FORMER_VERSION) $(call e2e,TestOLM)
else
	.ci/olm $(OLM)
endif
