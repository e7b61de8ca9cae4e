# docs/releasing.md describes a release. tflint --init depends on the names of the assets.
version: 2
project_name: tflint-ruleset-nodepool

builds:
  - goos: [darwin, linux, windows]
    goarch: [amd64, arm64]
    env:
      - CGO_ENABLED=0
    flags:
      - -trimpath
    ldflags:
      - -s -w
      - -X {{ .ModulePath }}/project.release={{ .Version }}
      - -X {{ .ModulePath }}/project.repository={{ .Env.GITHUB_REPOSITORY }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    formats: [zip]

checksum:
  name_template: checksums.txt

# tflint takes only a binary signature, so no --armor.
signs:
  - artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]

# The workflow publishes the draft once checksums.txt is attested.
release:
  draft: true
  replace_existing_draft: true
  prerelease: auto
