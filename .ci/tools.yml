# The programs that the checks need beside Go. make installs them into .tools/checks.
channels:
  - conda-forge
dependencies:
  - actionlint=1.7.12
  - golangci-lint=2.12.2
  - goreleaser=2.11.2
  - gnupg=2.5.18
  - shellcheck=0.11.0
