version: "2"

run:
  build-tags: [conformance, e2e, record]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - errorlint
  - misspell
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        product:
          files: ["!$test", "!**/test/**", "!**/hack/**"]
          deny:
          - {pkg: k8s.io/kubernetes, desc: it cannot be required without replace directives}
          - {pkg: clusteradmission.dev/operator/test, desc: the product does not depend on its tests}
        real-servers:
          deny:
          - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: test against a real API server}
          - {pkg: k8s.io/client-go/kubernetes/fake, desc: test against a real API server}
        api:
          list-mode: strict
          files: ["**/api/v1alpha1/*.go"]
          allow: [$gostd, k8s.io/api/, k8s.io/apimachinery/]
        pure:
          files:
          - "!$test"
          - "**/internal/release/**"
          - "**/internal/nodeselector/**"
          - "**/internal/kubeconfig/**"
          - "**/internal/authority/**"
          - "**/internal/yamlkeys/**"
          - "**/internal/profile/**"
          - "**/internal/render/**"
          - "**/internal/controlplane/**"
          - "**/internal/registration/**"
          - "**/internal/importer/**"
          - "**/internal/explain/**"
          - "**/internal/plan/**"
          - "**/internal/rollout/**"
          deny:
          - {pkg: sigs.k8s.io/controller-runtime, desc: deciding needs no client}
          - {pkg: k8s.io/client-go/kubernetes$, desc: deciding needs no client}
          - {pkg: github.com/go-logr/logr, desc: deciding needs no logger}
        # Each package imports only those above it in docs/architecture.md.
        base:
          list-mode: lax
          files: ["!$test", "**/internal/release/**", "**/internal/nodeselector/**", "**/internal/kubeconfig/**", "**/internal/authority/**", "**/internal/yamlkeys/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
        profile:
          list-mode: lax
          files: ["!$test", "**/internal/profile/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/render
        render:
          list-mode: lax
          files: ["!$test", "**/internal/render/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/nodeselector
          - clusteradmission.dev/operator/internal/kubeconfig
          - clusteradmission.dev/operator/internal/render
        controlplane:
          list-mode: lax
          files: ["!$test", "**/internal/controlplane/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
        registration:
          list-mode: lax
          files: ["!$test", "**/internal/registration/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/nodeselector
        importer:
          list-mode: lax
          files: ["!$test", "**/internal/importer/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/nodeselector
          - clusteradmission.dev/operator/internal/kubeconfig
          - clusteradmission.dev/operator/internal/yamlkeys
          - clusteradmission.dev/operator/internal/render
          - clusteradmission.dev/operator/internal/controlplane
        explain:
          list-mode: lax
          files: ["!$test", "**/internal/explain/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/nodeselector
          - clusteradmission.dev/operator/internal/render
        plan:
          list-mode: lax
          files: ["!$test", "**/internal/plan/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/profile
          - clusteradmission.dev/operator/internal/render
          - clusteradmission.dev/operator/internal/controlplane
          - clusteradmission.dev/operator/internal/registration
        rollout:
          list-mode: lax
          files: ["!$test", "**/internal/rollout/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/profile
          - clusteradmission.dev/operator/internal/controlplane
          - clusteradmission.dev/operator/internal/plan
        tenant:
          list-mode: lax
          files: ["!$test", "**/internal/tenant/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/release
          - clusteradmission.dev/operator/internal/nodeselector
          - clusteradmission.dev/operator/internal/kubeconfig
          - clusteradmission.dev/operator/internal/registration
          - clusteradmission.dev/operator/internal/listwatch
        webhook:
          list-mode: lax
          files: ["!$test", "**/internal/webhook/**"]
          deny: [{pkg: clusteradmission.dev/, desc: imports point up the list}]
          allow:
          - clusteradmission.dev/operator/api
          - clusteradmission.dev/operator/internal/nodeselector
          - clusteradmission.dev/operator/internal/authority
          - clusteradmission.dev/operator/internal/controlplane
          - clusteradmission.dev/operator/internal/plan
          - clusteradmission.dev/operator/internal/tenant
        cli:
          files: ["!$test", "**/internal/cli/**"]
          deny: [{pkg: clusteradmission.dev/operator/controllers, desc: imports point up the list}]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [clusteradmission.dev/operator]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
