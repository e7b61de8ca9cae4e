package deployed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// rawResource is a resource in a state of version 4.
type rawResource struct {
	heading
	Module    string        `json:"module"`
	Name      string        `json:"name"`
	Provider  string        `json:"provider"`
	Instances []rawInstance `json:"instances"`
}

type rawInstance struct {
	IndexKey   decoded         `json:"index_key"`
	Status     string          `json:"status"`
	Provider   string          `json:"provider"` // OpenTofu names it here, and not on the resource, under a provider with for_each.
	Deposed    string          `json:"deposed"`
	Attributes json.RawMessage `json:"attributes"`
	Sensitive  [][]rawPathStep `json:"sensitive_attributes"`
}

// rawPathStep has a name as its value, or for an index an object with the key as its own value.
type rawPathStep struct {
	Value decoded `json:"value"`
}

func (r *reader) rawState(resources []rawResource) error {
	for _, resource := range resources {
		if err := r.noteModule(resource.Module); err != nil {
			return err
		}
		if !r.wants(resource.heading) {
			continue
		}
		// The name may end up in a command or in a moved block, so it has to be a name and no more.
		address, ok := ParseAddress(strings.TrimPrefix(resource.Module+"."+resource.Type+"."+resource.Name, "."))
		if !ok || address.Last().Name != resource.Name {
			return Unrecognized
		}
		for _, instance := range resource.Instances {
			if key, ok := instance.key(); !ok {
				return Unrecognized
			} else if instance.Deposed == "" {
				object := &Object{Address: address.WithKey(key), Tainted: instance.Status == "tainted", Values: sync.OnceValue(instance.values)}
				r.add(object, resource.Provider+instance.Provider)
			}
		}
	}
	return nil
}

func (i rawInstance) key() (Key, bool) {
	switch index := i.IndexKey.(type) {
	case string:
		return Named(index), true
	case float64:
		return Index(int(index)), index >= 0 && index == float64(int(index))
	}
	return NoKey, i.IndexKey == nil
}

func (i rawInstance) values() eval.Value {
	attributes := treeOf(i.Attributes)
	masks := make([]decoded, len(i.Sensitive))
	for n, path := range i.Sensitive {
		masks[n] = maskOf(attributes, path)
	}
	return eval.ValueOf(valueOf(attributes, masks...))
}

// maskOf marks the end of a path. Where the path leaves the tree, as it does at an element of a set,
// the whole of the last part is marked.
func maskOf(tree decoded, path []rawPathStep) decoded {
	if len(path) == 0 {
		return true
	}
	step := fmt.Sprint(cmp.Or(child(path[0].Value, "value"), path[0].Value))
	object, isMap := tree.(map[string]decoded)
	if _, present := object[step]; !present && child(tree, step) == nil {
		return !isMap
	}
	return map[string]decoded{step: maskOf(child(tree, step), path[1:])}
}
