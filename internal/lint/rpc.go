package lint

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// The SDK's runner parses a whole file for each value, parses every file in turn for GetFiles, and
// ties each fix to one issue. This file goes to its gRPC client and its fixer directly. Their types
// are internal, hence the reflection. The SDK is compiled in, so only an upgrade of it can break
// this, and then every integration test fails.

func fixerOf(runner tflint.Runner) tflint.Fixer {
	return reflect.ValueOf(runner).Elem().FieldByName("Fixer").Interface().(tflint.Fixer)
}

// call sends a request that is shaped like the method's protobuf message.
func call[Request fileRequest | evaluateRequest | emitRequest](runner tflint.Runner, method string, request Request) (proto.Message, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	rpc := reflect.ValueOf(runner).Elem().FieldByName("Client").MethodByName(method)
	message := reflect.New(rpc.Type().In(1).Elem())
	if err := protojson.Unmarshal(encoded, message.Interface().(proto.Message)); err != nil {
		return nil, err
	}
	results := rpc.Call([]reflect.Value{reflect.ValueOf(context.Background()), message})
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	return results[0].Interface().(proto.Message), nil
}

// sourcesOf is the module's files, which the SDK has fetched for its fixer before it calls a rule.
func sourcesOf(runner tflint.Runner) map[string][]byte {
	sources := map[string][]byte{}
	for name, source := range reflect.ValueOf(fixerOf(runner)).Elem().FieldByName("sources").Seq2() {
		sources[name.String()] = source.Bytes()
	}
	return sources
}

type fileRequest struct {
	Name string `json:"name"`
}

// fetchFile asks tflint for a file's content. The SDK's own call would parse it, which fails for a tfvars file.
func fetchFile(runner tflint.Runner, name string) ([]byte, error) {
	response, err := call(runner, "GetFile", fileRequest{name})
	if err != nil {
		return nil, err
	}
	return response.(interface{ GetFile() []byte }).GetFile(), nil
}

type position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
	Byte   int `json:"byte"`
}

type sourceRange struct {
	Filename string   `json:"filename"`
	Start    position `json:"start"`
	End      position `json:"end"`
}

type emitRequest struct {
	Rule struct {
		Name     string `json:"name"`
		Severity string `json:"severity"`
		Link     string `json:"link"`
	} `json:"rule"`
	Message string      `json:"message"`
	Range   sourceRange `json:"range"`
	Fixable bool        `json:"fixable"`
}

func newEmitRequest(found *issue, message string, fixable bool) emitRequest {
	at := found.at
	request := emitRequest{Message: message, Range: sourceRange{at.Filename, position(at.Start), position(at.End)}, Fixable: fixable}
	request.Rule.Name, request.Rule.Link = found.rule.Name, project.RuleLink(found.rule.Name)
	request.Rule.Severity = "SEVERITY_" + strings.ToUpper(found.severity.String())
	return request
}
