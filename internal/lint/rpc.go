package lint

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// The SDK's runner downloads and parses a whole file for each value, and parses every file in turn
// for GetFiles. This file calls its gRPC client directly instead. The client's types are internal,
// hence the reflection. The SDK is compiled in, so only an upgrade of it can break this, and then
// every integration test fails.

func call(runner tflint.Runner, method string, request []byte) (proto.Message, error) {
	rpc := reflect.ValueOf(runner).Elem().FieldByName("Client").MethodByName(method)
	message := reflect.New(rpc.Type().In(1).Elem())
	if err := protojson.Unmarshal(request, message.Interface().(proto.Message)); err != nil {
		return nil, err
	}
	results := rpc.Call([]reflect.Value{reflect.ValueOf(context.Background()), message})
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	return results[0].Interface().(proto.Message), nil
}

func fetchSources(runner tflint.Runner) (map[string][]byte, error) {
	response, err := call(runner, "GetFiles", []byte("{}"))
	if err != nil {
		return nil, err
	}
	return response.(interface{ GetFiles() map[string][]byte }).GetFiles(), nil
}

type evaluateRequest struct {
	Expression struct {
		Bytes []byte `json:"bytes"`
		Range struct {
			Filename string `json:"filename"` // tells tflint the syntax
		} `json:"range"`
	} `json:"expression"`
	Option struct {
		Type      []byte `json:"type"`
		ModuleCtx string `json:"moduleCtx"`
	} `json:"option"`
}

type evaluateResponse struct {
	Value []byte `json:"value"`
	Marks []struct {
		Path struct {
			Steps []markStep `json:"steps"`
		} `json:"path"`
	} `json:"marks"`
}

type markStep struct {
	Attribute *string `json:"attributeName"`
	Key       *string `json:"elementKeyString"`
	Index     int64   `json:"elementKeyInt,string"`
}

// evaluate asks tflint for an expression's value. Sensitive and ephemeral parts arrive with their
// content, and become unknown here, so that no message or fix can hold one.
func evaluate(runner tflint.Runner, expression string) (cty.Value, error) {
	var request evaluateRequest
	request.Expression.Bytes, request.Expression.Range.Filename = []byte(expression), "nodepool.tf"
	request.Option.Type, request.Option.ModuleCtx = []byte(`"dynamic"`), "MODULE_CTX_TYPE_SELF"
	encoded, err := json.Marshal(request)
	if err != nil {
		return cty.NilVal, err
	}
	message, err := call(runner, "EvaluateExpr", encoded)
	if err != nil {
		return cty.NilVal, err
	}
	var response evaluateResponse
	if encoded, err = protojson.Marshal(message); err != nil {
		return cty.NilVal, err
	}
	if err := json.Unmarshal(encoded, &response); err != nil {
		return cty.NilVal, err
	}
	value, err := msgpack.Unmarshal(response.Value, cty.DynamicPseudoType)
	if err != nil {
		return cty.NilVal, err
	}
	for _, mark := range response.Marks {
		value = hide(value, mark.Path.Steps)
	}
	return value, nil
}

// hide makes the part at a path unknown, or more than that where the path cannot be followed.
func hide(value cty.Value, path []markStep) cty.Value {
	kind := value.Type()
	if len(path) == 0 || !value.IsKnown() || value.IsNull() || !value.CanIterateElements() || kind.IsSetType() {
		return cty.UnknownVal(kind)
	}
	step := path[0]
	if name := cmp.Or(step.Attribute, step.Key); name != nil {
		parts := value.AsValueMap()
		if _, ok := parts[*name]; !ok {
			return cty.UnknownVal(kind)
		}
		parts[*name] = hide(parts[*name], path[1:])
		if kind.IsMapType() {
			return cty.MapVal(parts)
		}
		return cty.ObjectVal(parts)
	}
	items := value.AsValueSlice()
	items[step.Index] = hide(items[step.Index], path[1:])
	if kind.IsListType() {
		return cty.ListVal(items)
	}
	return cty.TupleVal(items)
}
