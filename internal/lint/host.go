package lint

import (
	"maps"
	"strings"
	"sync"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// host is tflint, as the linted folder needs it. A failed call stops the check, which would otherwise look clean.
type host struct {
	runner tflint.Runner
	// inputs has the workspace and all declared variables, since a call costs far more than a value.
	inputs func() (map[string]cty.Value, error)
	// reported is the number of rules whose issues have been handed over.
	reported int
	// wait returns once the calls in the background are made, with the first failure.
	wait func() error
}

func newHost(runner tflint.Runner) *host {
	return &host{runner: runner, wait: func() error { return nil }}
}

// inBackground makes some calls while the rules go on. They are made in order, as tflint does not guard its list of issues.
func (h *host) inBackground(calls func() error) {
	earlier := h.wait
	done := sync.OnceValue(func() error {
		if err := earlier(); err != nil {
			return err
		}
		return calls()
	})
	h.wait = done
	go func() { _ = done() }()
}

func (h *host) emit(requests []emitRequest) {
	h.inBackground(func() (err error) {
		for i := 0; i < len(requests) && err == nil; i++ {
			_, err = call(h.runner, "EmitIssue", requests[i])
		}
		return err
	})
}

// expectInputs prepares to ask for a module's values, and starts on that if the module seems to have pools.
func (h *host) expectInputs(text *tfsyntax.Module) {
	addresses := []string{"terraform.workspace"}
	for _, name := range text.VariableNames() {
		addresses = append(addresses, "var."+name)
	}
	h.inputs = sync.OnceValues(func() (map[string]cty.Value, error) { return fetchInputs(h.runner, addresses) })
	if text.Mentions("node_pool") {
		h.inBackground(func() error {
			_, _ = h.inputs() // A failure counts only where a value is needed.
			return nil
		})
	}
}

// fetchInputs asks for some inputs at once. One that tflint rejects, as undeclared or ill-typed, spoils the whole
// request, so a failed request is halved until that one stands alone and is left out.
func fetchInputs(runner tflint.Runner, addresses []string) (map[string]cty.Value, error) {
	inputs := map[string]cty.Value{}
	values, err := evaluate(runner, "["+strings.Join(addresses, ", ")+"]")
	switch code, half := status.Code(err), len(addresses)/2; {
	case err != nil && code != codes.FailedPrecondition && code != codes.InvalidArgument:
		return nil, err
	case err == nil && values.IsKnown():
		for i, value := range values.AsValueSlice() {
			inputs[addresses[i]] = value
		}
	case half > 0:
		for _, part := range [][]string{addresses[:half], addresses[half:]} {
			found, err := fetchInputs(runner, part)
			if err != nil {
				return nil, err
			}
			maps.Copy(inputs, found)
		}
	}
	return inputs, nil
}

func (h *host) Input(address string) cty.Value {
	inputs, err := h.inputs()
	if err != nil {
		eval.Refuse("tflint did not give the value of %s: %v", address, err)
	}
	if value, ok := inputs[address]; ok {
		return value
	}
	return cty.DynamicVal
}

// Loaded asks for all files side by side, as each call is mostly waiting.
func (h *host) Loaded(names ...string) map[string][]byte {
	contents, errs := make([][]byte, len(names)), make([]error, len(names))
	var calls sync.WaitGroup
	for i, name := range names {
		calls.Go(func() { contents[i], errs[i] = fetchFile(h.runner, name) })
	}
	calls.Wait()
	loaded := map[string][]byte{}
	for i, name := range names {
		if errs[i] == nil {
			loaded[name] = contents[i]
		} else if status.Code(errs[i]) != codes.NotFound {
			eval.Refuse("tflint did not give the file %s: %v", name, errs[i])
		}
	}
	return loaded
}
