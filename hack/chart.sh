#!/usr/bin/env bash
# Usage: chart.sh HELM VERSION IMAGE OUTPUT_DIR
# Packages the templates in config/chart with what the rest of config/ builds to, so the chart has no manifests of its own.
set -euo pipefail

helm=$1 version=$2 image=$3 out=$4
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
chart=$(mktemp -d)
trap 'rm -rf "$chart"' EXIT

cp -R "$root/config/chart/." "$root/LICENSE" "$chart"
for part in default prometheus grafana; do
  mkdir -p "$chart/manifests/$part"
  "$root/hack/manifests.sh" "config/$part" "manager=$image" --output "$chart/manifests/$part"
done
"$helm" package "$chart" --version "$version" --app-version "v$version" --destination "$out"
