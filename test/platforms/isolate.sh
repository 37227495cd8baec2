#!/usr/bin/env bash
# Runs a test binary with a network and a hosts file of its own. The platforms' programs listen on fixed ports of every
# interface, and find their tenants by name. There they reach nothing but the test's servers, and end with it. It is
# root of a user namespace, so that a vCluster's Service can have port 443.
set -euo pipefail

command -v bwrap >/dev/null || { echo "isolate: put bwrap on PATH; Debian and conda-forge call its package bubblewrap" >&2; exit 1; }
# Whatever would clean up inside is killed with the test.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
hosts=$scratch/hosts
echo "127.0.0.1 localhost" >"$hosts"
bwrap --dev-bind / / --bind "$hosts" /etc/hosts --unshare-user --uid 0 --gid 0 --cap-add ALL --unshare-net --unshare-pid --proc /proc --die-with-parent \
  --setenv TMPDIR "$scratch" --setenv PRIVATE_HOSTS_FILE "$hosts" "$@"
