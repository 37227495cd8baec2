BUNDLE_IMG ?= $(REGISTRY)/bundle:v$(VERSION)
CATALOG_IMG ?= $(REGISTRY)/catalog:v$(VERSION)

OPERATOR_SDK_VERSION := v1.42.0

# $(call write-bundle,DIR) writes DIR/bundle and DIR/catalog.
write-bundle = hack/manifests.sh config/default 'manager=$(IMG)' | \
	go run -C hack/olm . -config ../../config -out ../../$(1) -version '$(VERSION)' -bundle-image '$(BUNDLE_IMG)'

.PHONY: bundle
bundle: ## Write bundle/, catalog/ and the roles of OLM v1's installer from config/.
	kustomize=$(call tool,kustomize); cd config/crd; \
	for crd in bases/*.yaml; do grep -qF "$$crd" kustomization.yaml || "$$kustomize" edit add resource "$$crd"; done
	$(call write-bundle,.) -installer-roles ../../config/olm/v1-service-account/roles.yaml

# The images are built from a copy in dist/, so that your registry's name stays out of the checked-in files.
.PHONY: bundle-build
bundle-build: ## Build the bundle's image, BUNDLE_IMG, which names IMG.
	$(call write-bundle,dist)
	$(CONTAINER_TOOL) build --tag '$(BUNDLE_IMG)' dist/bundle

.PHONY: bundle-push
bundle-push: ## Push BUNDLE_IMG.
	$(CONTAINER_TOOL) push '$(BUNDLE_IMG)'

.PHONY: catalog-build
catalog-build: ## Build the catalog's image, CATALOG_IMG, which names BUNDLE_IMG.
	$(call write-bundle,dist)
	$(CONTAINER_TOOL) build --tag '$(CATALOG_IMG)' dist/catalog

.PHONY: catalog-push
catalog-push: ## Push CATALOG_IMG.
	$(CONTAINER_TOOL) push '$(CATALOG_IMG)'

olm-installers := olm-v0.yaml olm-v1.yaml olm-v1-service-account.yaml

.PHONY: olm-installers
olm-installers: ## Write dist/olm-v0.yaml, dist/olm-v1.yaml and dist/olm-v1-service-account.yaml, which install from CATALOG_IMG.
	mkdir -p dist
	hack/manifests.sh config/olm/v0 'catalog=$(CATALOG_IMG)' >dist/olm-v0.yaml
	hack/manifests.sh config/olm/v1 'catalog=$(CATALOG_IMG)' >dist/olm-v1.yaml
	hack/manifests.sh config/olm/v1-service-account 'catalog=$(CATALOG_IMG)' >dist/olm-v1-service-account.yaml

# hack/olm is a module of its own, which `go test ./...` does not enter. Go does not notice changes to files outside a
# module either, so the result must not be cached.
test: test-bundle

.PHONY: test-bundle
test-bundle: ## Validate the bundle with OLM's own library. Part of `make test`.
	go test -C hack/olm -vet off -count=1 ./...

.PHONY: bundle-validate
bundle-validate: ## Validate the bundle with operator-sdk, which takes minutes to build the first time.
	go run -tags containers_image_openpgp github.com/operator-framework/operator-sdk/cmd/operator-sdk@$(OPERATOR_SDK_VERSION) \
		bundle validate ./bundle --select-optional suite=operatorframework
