#!/usr/bin/env bash
# Prints what a directory of config/ builds to, with an image filled in. It changes no file in config/.
#
#   manifests.sh config/default manager=registry.example.com/manager:v1 [FLAG of kustomize build]...
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
kustomize=$(go tool -C hack/tools -n kustomize)

# kustomize takes only a relative path to a base, so the overlay is made inside the checkout.
mkdir -p dist
overlay=$(mktemp -d "$PWD/dist/overlay.XXXXXX")
trap 'rm -rf "$overlay"' EXIT

cd "$overlay"
"$kustomize" create --resources "../../$1"
"$kustomize" edit set image "$2"
"$kustomize" build "${@:3}"
