package deployed

import (
	"encoding/json"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// shownValues is a state as show -json prints it.
type shownValues struct {
	Root shownModule `json:"root_module"`
}

type shownModule struct {
	Address   string          `json:"address"`
	Resources []shownResource `json:"resources"`
	Children  []shownModule   `json:"child_modules"`
}

type shownResource struct {
	heading
	Address   string          `json:"address"`
	Provider  string          `json:"provider_name"`
	Deposed   string          `json:"deposed_key"`
	Tainted   bool            `json:"tainted"`
	Values    json.RawMessage `json:"values"`
	Sensitive json.RawMessage `json:"sensitive_values"`
}

func (r *reader) shownModule(module shownModule) error {
	for _, resource := range module.Resources {
		if !r.wants(resource.heading) || resource.Deposed != "" {
			continue
		}
		address, ok := ParseAddress(resource.Address)
		if !ok || address.Last().Type != resource.Type {
			return Unrecognized
		}
		values := sync.OnceValue(func() eval.Value { return eval.ValueOf(valueOf(treeOf(resource.Values), treeOf(resource.Sensitive))) })
		r.add(&Object{Address: address, Tainted: resource.Tainted, Values: values}, resource.Provider)
	}
	for _, inner := range module.Children {
		if err := r.shownModule(inner); err != nil {
			return err
		}
	}
	// The modules of a plan's prior state have been moved already, so only its changes tell the real ones.
	if r.Witness == ByPlan {
		return nil
	}
	return r.noteModule(module.Address)
}
