name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
    - name: Install promtool
      run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends prometheus
    - run: make lint vet verify test test-race test-alerts test-dashboard SKIP_RACED=1

  conformance:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: ~/.cache/clusteradmission/built
        key: kubernetes-${{ hashFiles('hack/kubernetes/go.sum') }}
    - run: make conformance RELEASES="1.17 1.25 1.34 1.37"

  e2e:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      IMG: localhost/manager:e2e
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
    - uses: helm/kind-action@v1
      with:
        cluster_name: e2e
        kubeconfig: ${{ runner.temp }}/kubeconfig
    - run: make docker-build
    - run: kind load docker-image --name e2e "$IMG"
    - run: make test-e2e test-helm E2E_KUBECONFIG="$RUNNER_TEMP/kubeconfig"
