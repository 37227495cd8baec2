#!/usr/bin/env bash
# Usage: build.sh VERSION URL OUTPUT_DIR OS/ARCH...
# Builds an archive of the kubectl plugin for each platform, and, unless URL is empty, a krew manifest that expects them there.
set -euo pipefail

version=$1 url=${2%/} out=$3
shift 3
manifest=$(<hack/krew/admission.yaml)
manifest=${manifest#*$'\n'}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)

for platform in "$@"; do
  name=${platform/\//_}
  archive=$out/kubectl-admission_v${version}_$name.tar.gz
  mkdir "$work/$name"
  GOOS=${platform%/*} GOARCH=${platform#*/} go build -o "$work/$name/" \
    -ldflags "-s -w -X clusteradmission.dev/operator/internal/version.version=v$version" ./cmd/kubectl-admission
  cp LICENSE "$work/$name/"
  (cd "$work/$name" && tar -cz -- *) >"$archive"
  sum=$("${sha256[@]}" "$archive")
  manifest=${manifest//@SHA256_$name@/${sum%% *}}
done

[ -n "$url" ] || exit 0
manifest=${manifest//@VERSION@/"$version"}
# The entry of a platform that was not built, four lines long, is left out.
sed '/- uri:/{N;N;N;/@SHA256_/d;}' <<<"${manifest//@URL@/"$url"}" >"$out/admission.yaml"
echo "Wrote $out/admission.yaml. Publish the archives beside it at $url."
