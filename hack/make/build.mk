# The one place that holds the project's version.
VERSION ?= 0.1.0

.PHONY: build
build: ## Build the manager and the kubectl plugin into bin/.
	go build -ldflags '-X clusteradmission.dev/operator/internal/version.version=v$(VERSION)' -o bin/ ./cmd/...
