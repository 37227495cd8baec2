KUBECTL ?= kubectl
PROMTOOL ?= promtool

.PHONY: build-installer
build-installer: ## Write dist/install.yaml: the CRDs and the operator, with the image IMG.
	mkdir -p dist
	hack/manifests.sh config/default 'manager=$(IMG)' >dist/install.yaml

.PHONY: deploy
deploy: build-installer ## Install or upgrade the operator in the current kubectl context, with the image IMG.
	$(KUBECTL) apply --server-side -f dist/install.yaml

.PHONY: undeploy
undeploy: ## Remove the operator from the current kubectl context. The CRDs stay, and no tenant restarts.
	$(call tool,kustomize) build config/operator | $(KUBECTL) delete --ignore-not-found -f -

# promtool reads a plain rule file, which is what a PrometheusRule has under its spec.
.PHONY: test-alerts
test-alerts: ## Test the alert rules. Needs promtool, which comes with Prometheus.
	mkdir -p dist/alerts
	sed '1,/^spec:/d' config/prometheus/alerts.yaml >dist/alerts/rules.yaml
	cp config/prometheus/alerts_test.yaml dist/alerts/
	$(PROMTOOL) check rules dist/alerts/rules.yaml
	$(PROMTOOL) test rules dist/alerts/alerts_test.yaml

.PHONY: test-dashboard
test-dashboard: ## Run the dashboard's queries on the operator's metrics. Needs promtool.
	hack/kube-binaries.sh >/dev/null
	PROMTOOL='$(PROMTOOL)' go test -vet off -tags promtool -count=1 -run Dashboard ./test/packaging
