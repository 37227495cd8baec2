.PHONY: demo
demo: ## Show a real tenant API server enforcing a profile and a ClusterAdmission, all on loopback. KEEP=1 starts the clusters of docs/tutorial.md instead.
	@hack/kube-binaries.sh >/dev/null
	@echo "Building the operator and the demo. The first time, that takes a few minutes."
	@go build -o bin/ ./hack/demo
	@exec bin/demo $(if $(filter-out 0,$(KEEP)),-keep)
