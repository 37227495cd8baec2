.PHONY: schemas
schemas: ## Write the JSON Schemas of our kinds, for editors and kubeconform, into dist/schemas.
	rm -rf dist/schemas
	go run ./hack/schemas dist/schemas

.PHONY: argocd-health
argocd-health: ## Write dist/argocd-health.yaml, a patch that gives Argo CD the health checks of our kinds.
	mkdir -p dist
	$(call tool,kustomize) build config/argocd >dist/argocd-health.yaml
