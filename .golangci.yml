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
