SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

export CGO_ENABLED := 0

# Tools are pinned in hack/tools/go.mod. `go tool -n` builds one if need be and prints where it is.
tool = $$(go tool -C hack/tools -n $(1))

include $(wildcard hack/make/*.mk)

.PHONY: help
help: ## List the targets.
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sort | awk -F ':.*## ' '{printf "  %-18s %s\n", $$1, $$2}'

.PHONY: test
test: ## Run the unit tests and the integration suite, on real API servers.
	hack/kube-binaries.sh >/dev/null
	go test -timeout 20m ./...

.PHONY: generate
generate: ## Write the deep-copy code, the CRDs and the RBAC from the markers in the Go code.
	$(call tool,controller-gen) object crd paths=./api/... output:crd:dir=config/crd/bases
	$(call tool,controller-gen) rbac:roleName=manager paths=./controllers/... output:rbac:dir=config/rbac
