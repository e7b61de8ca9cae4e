# docs/testing.md says what each test target needs.

TFLINT_VERSION := v0.64.0
TOOLS          := $(CURDIR)/.tools
PLUGIN         := tflint-ruleset-nodepool$(shell go env GOEXE)
PLUGIN_DIR     := $(or $(TFLINT_PLUGIN_DIR),$(HOME)/.tflint.d/plugins)
PINNED_TFLINT  := .tools/tflint-$(TFLINT_VERSION)/tflint

TFLINT ?= $(or $(shell command -v tflint),$(CURDIR)/$(PINNED_TFLINT))
export TFLINT

.PHONY: build install demo test update tflint

build:
	go build -o $(PLUGIN) .

install:
	go build -o "$(PLUGIN_DIR)/$(PLUGIN)" .

demo: build tflint
	@sh demo/run.sh

test: tflint
	go test -count=1 ./...

update: tflint
	go test -count=1 ./integration -update

# Builds the pinned tflint if that is the one in use.
tflint:
	@[ "$(TFLINT)" != "$(CURDIR)/$(PINNED_TFLINT)" ] || $(MAKE) --no-print-directory -s $(PINNED_TFLINT)

.tools/tflint-%/tflint:
	@echo "Building tflint $*, which takes a few minutes once."
	GOBIN="$(CURDIR)/$(@D)" go install github.com/terraform-linters/tflint@$*

include $(wildcard make/*.mk)
