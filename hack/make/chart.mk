CHART = dist/clusteradmission-$(VERSION).tgz

# HELM, or else the one on PATH, or else conda-forge's.
helm = $(or $(HELM),$$(command -v helm || hack/helm-binary.sh 3))

.PHONY: chart
chart: ## Package the Helm chart, with the image IMG, into dist/.
	helm=$(helm); hack/chart.sh "$$helm" '$(VERSION)' '$(IMG)' dist
