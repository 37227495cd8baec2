KREW_PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: krew
krew: ## Build the plugin's archives and krew manifest into bin/krew. KREW_URL is where you will publish the archives.
	hack/krew/build.sh $(VERSION) '$(or $(KREW_URL),$(error Set KREW_URL to where you will publish the archives))' bin/krew $(KREW_PLATFORMS)
