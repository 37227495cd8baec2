OPM_IMG ?= $(shell sed -n 's/^ARG OPM_IMAGE=//p' catalog/Dockerfile)
CHART_REPOSITORY ?= oci://$(REGISTRY)/charts

comma := ,
crane = $$(go tool -C hack/images -n crane)

.PHONY: images
images: ## Build IMG, BUNDLE_IMG and CATALOG_IMG for PLATFORMS into dist/images, with no container runtime.
	$(call write-bundle,dist)
	for platform in $(subst $(comma), ,$(PLATFORMS)); do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -tags $(build-tags) -ldflags '-s -w $(version-stamp)' -o "dist/manager/$$platform/" ./cmd/manager; \
	done
	go run -C hack/images . -dist ../../dist -platforms '$(PLATFORMS)' -opm-image '$(OPM_IMG)'

.PHONY: images-push
images-push: images ## Build the three images as `make images` does, and push them.
	$(crane) push dist/images/manager '$(IMG)'
	$(crane) push dist/images/bundle '$(BUNDLE_IMG)'
	$(crane) push dist/images/catalog '$(CATALOG_IMG)'

.PHONY: release
release: images chart build-installer olm-installers schemas argocd-health ## Build all that a release holds into dist/release. PUBLISH=1 also pushes the images and the chart.
	@[[ '$(PUBLISH)' =~ ^[01]?$$ ]] || { echo "PUBLISH must be 1 or 0." >&2; exit 1; }
	rm -rf dist/release
	hack/krew/build.sh '$(VERSION)' '$(KREW_URL)' dist/release $(KREW_PLATFORMS)
	cd dist && cp -R images schemas $(notdir $(CHART)) install.yaml $(olm-installers) argocd-health.yaml ../config/grafana/dashboard.json release
	cd dist/release && sums=$$(find * -type f | LC_ALL=C sort | xargs $$(command -v sha256sum || echo shasum -a 256)) && echo "$$sums" >SHA256SUMS
ifeq ($(PUBLISH),1)
	$(MAKE) --no-print-directory --old-file images images-push
	$(helm) push $(CHART) '$(CHART_REPOSITORY)'
endif

# hack/images is a module of its own, like hack/olm.
test: test-images

.PHONY: test-images
test-images: ## Test the builder of the images. Part of `make test`.
	go test -C hack/images -vet off -count=1 ./...
