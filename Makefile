# docs/testing.md says what each test target needs.
# Targets and prerequisites are relative paths: make cannot take a space in one.

TFLINT_VERSION := v0.64.0
OLDEST_TFLINT  := 0.58.1
BUILD_TAGS     := plans,release
TOOLS          := $(CURDIR)/.tools
EXE            := $(shell go env GOEXE)
PLUGIN         := tflint-ruleset-nodepool$(EXE)
PLUGIN_DIR     := $(or $(TFLINT_PLUGIN_DIR),$(HOME)/.tflint.d/plugins)
PINNED_TFLINT  := .tools/tflint-$(TFLINT_VERSION)/tflint$(EXE)
CHECK_TOOLS    := .tools/checks/installed
CHECK_PATH     := PATH="$(TOOLS)/checks/bin:$$PATH"

TFLINT ?= $(or $(shell command -v tflint),$(CURDIR)/$(PINNED_TFLINT))
export TFLINT

# Outside a clone this is empty, and the plugin calls itself a development build.
CHECKOUT = $(shell git --git-dir=.git describe --tags --always --dirty 2>/dev/null)
GO_BUILD = go build -ldflags "-X $(shell go list -m)/project.checkout=$(CHECKOUT)"
GO_TEST := go test -count=1 -timeout=40m

.PHONY: build install demo test test-oldest test-release update lint tflint

build:
	$(GO_BUILD) -o $(PLUGIN) .

install:
	$(GO_BUILD) -o "$(PLUGIN_DIR)/$(PLUGIN)" .

demo: build tflint
	@sh demo/run.sh

test: tflint
	$(GO_TEST) ./...

test-oldest: .tools/oldest-$(OLDEST_TFLINT)/bin/tflint
	TFLINT="$(CURDIR)/$<" $(GO_TEST) ./integration -run 'TestCases/(examples|host)/'

test-release: tflint $(CHECK_TOOLS)
	$(CHECK_PATH) $(GO_TEST) -tags release ./integration/release

update: tflint
	$(GO_TEST) ./integration -update

lint: $(CHECK_TOOLS)
	go build -tags $(BUILD_TAGS) ./...
	go vet -tags $(BUILD_TAGS) ./...
	go mod tidy -diff
	$(CHECK_PATH) golangci-lint run --allow-parallel-runners ./...
	$(CHECK_PATH) shellcheck .ci/run demo/run.sh
	$(CHECK_PATH) actionlint .github/workflows/*.yml docs/workflows/*.yml

ifeq ($(TFLINT),$(CURDIR)/$(PINNED_TFLINT))
tflint: $(PINNED_TFLINT)
endif

$(PINNED_TFLINT):
	@echo "Building tflint $(TFLINT_VERSION), which takes a few minutes once and needs Go 1.26.3 or later."
	GOBIN="$(CURDIR)/$(@D)" go install github.com/terraform-linters/tflint@$(TFLINT_VERSION)

.tools/oldest-%/bin/tflint:
	micromamba create --quiet --yes --prefix "$(TOOLS)/oldest-$*" --channel conda-forge tflint=$*

$(CHECK_TOOLS): .ci/tools.yml
	rm -rf .tools/checks
	micromamba create --quiet --yes --prefix "$(TOOLS)/checks" --file $<
	touch $@

include $(wildcard make/*.mk)
