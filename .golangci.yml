version: "2"

run:
  build-tags: # as BUILD_TAGS in the Makefile
    - plans
    - release

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Imports follow the table in docs/architecture.md. A rule's allow list has all of ours that its files may import.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/{tfsyntax,functions,drawtest}/*.go", "**/project/*.go", "!$test"]
          deny: &ours
            - pkg: github.com/tflint-nodepool/tflint-ruleset-nodepool
              desc: imports point only up the table in docs/architecture.md
        versions:
          list-mode: lax
          files: ["**/internal/versions/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
          deny: *ours
        change:
          list-mode: lax
          files: ["**/internal/{deployed,change}/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval$
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed
          deny: *ours
        eval:
          list-mode: lax
          files: ["**/internal/eval/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions
          deny: *ours
        may:
          list-mode: lax
          files: ["**/internal/eval/may/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval$
          deny: *ours
        must:
          list-mode: lax
          files: ["**/internal/eval/must/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval$
          deny: *ours
        trail:
          list-mode: lax
          files: ["**/internal/eval/trail/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval$
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may
          deny: *ours
        repository:
          list-mode: lax
          files: ["**/internal/repository/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval$
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions
          deny: *ours
        module:
          list-mode: lax
          files: ["**/internal/module/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository
          deny: *ours
        edit:
          list-mode: lax
          files: ["**/internal/edit/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module
          deny: *ours
        lint:
          list-mode: lax
          files: ["**/internal/lint/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/project
          deny: *ours
        both-clouds:
          list-mode: lax
          files: ["**/rules/internal/**", "**/rules/{gke,aks}/*.go", "!$test"]
          allow:
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/
            - github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/
          deny: *ours
        tflint:
          files: ["$all", "!**/internal/lint/*.go"]
          deny:
            - pkg: github.com/terraform-linters
              desc: only internal/lint talks to tflint
        binary:
          files: ["$all", "!$test", "!**/integration/**", "!**/internal/{drawtest,moduletest,tflinttest}/*.go", "!**/restricttest/*.go"]
          deny:
            - { pkg: testing, desc: &for-tests it is for tests alone }
            - { pkg: pgregory.net/rapid, desc: *for-tests }
            - { pkg: github.com/google/go-cmp, desc: *for-tests }
            - { pkg: github.com/hashicorp/terraform-exec, desc: *for-tests }
            - { pkg: github.com/rogpeppe/go-internal, desc: *for-tests }
            - { pkg: github.com/sourcegraph, desc: *for-tests }
            - { pkg: github.com/tflint-nodepool/tflint-ruleset-nodepool/integration, desc: *for-tests }
            - { pkg: github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/drawtest, desc: *for-tests }
            - { pkg: github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest, desc: *for-tests }
            - { pkg: github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest, desc: *for-tests }
    exhaustive:
      default-signifies-exhaustive: true

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/tflint-nodepool/tflint-ruleset-nodepool

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
