package lint

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/terraform/addrs"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// fakeTFLint answers the calls that rpc.go makes, and can fail as the real one does not on request.
type fakeTFLint struct {
	files       tflinttest.Files
	variables   map[string]cty.Value
	options     string // It is the body of the plugin's block.
	ruleOptions string // It is the body of the rule's block.
	config      tflint.Config
	prepare     func(dir string)

	evaluateErr, fileErr error

	issues []string // Each is FILE:LINE SEVERITY MESSAGE, and then [fix] if it has one.
	fixed  map[string]string
}

// fakeRunner has the fields that rpc.go looks up by name.
type fakeRunner struct {
	tflint.Runner
	Client *fakeTFLint
	Fixer  tflint.Fixer
	dir    string
}

type fakeFixer struct {
	tflint.Fixer
	sources map[string][]byte
	fixed   map[string]string
}

func (f fakeFixer) ReplaceText(whole hcl.Range, texts ...any) error {
	f.fixed[whole.Filename] = texts[0].(string)
	return nil
}

// check runs one rule.
func (f *fakeTFLint) check(t *testing.T, rule Rule) error {
	t.Helper()
	if f.ruleOptions != "" {
		f.config.Rules = map[string]*tflint.RuleConfig{rule.Name: {Enabled: true}}
	}
	set := &ruleSet{rules: []Rule{rule}, parser: &tfsyntax.Parser{}, global: &f.config}
	if err := set.ApplyConfig(contentOf(f.options)); err != nil || len(set.EnabledRules) == 0 {
		return err
	}
	dir := f.files.TempDir(t)
	if f.fixed = map[string]string{}; f.prepare != nil {
		f.prepare(dir)
	}
	return set.EnabledRules[0].Check(&fakeRunner{Client: f, Fixer: &fakeFixer{sources: f.sources(), fixed: f.fixed}, dir: dir})
}

func contentOf(body string) *hclext.BodyContent {
	written, _ := new(tfsyntax.Parser).ParseValues([]byte(body), ".tflint.hcl")
	content := &hclext.BodyContent{Attributes: hclext.Attributes{}}
	for name, attribute := range written {
		content.Attributes[name] = &hclext.Attribute{Name: name, Expr: attribute.Expr, Range: attribute.SrcRange}
	}
	return content
}

func (*fakeRunner) GetModulePath() (addrs.Module, error) { return nil, nil }

func (r *fakeRunner) GetOriginalwd() (string, error) { return r.dir, nil }

func (r *fakeRunner) DecodeRuleConfig(_ string, into any) error {
	if diags := hclext.DecodeBody(contentOf(r.Client.ruleOptions), nil, into); diags.HasErrors() {
		return diags
	}
	return nil
}

// message stands in for the SDK's own messages, whose types are internal.
type message = *structpb.Struct

type fileResponse struct {
	message
	file []byte
}

func (r fileResponse) GetFile() []byte { return r.file }

func (f *fakeTFLint) sources() map[string][]byte {
	files := map[string][]byte{}
	for name, content := range f.files {
		files[name] = []byte(content)
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.Contains(name, "/") || !tfsyntax.IsModuleFile(name) })
	return files
}

func (f *fakeTFLint) GetFile(_ context.Context, request message) (fileResponse, error) {
	name := filepath.ToSlash(request.Fields["name"].GetStringValue())
	if content, ok := f.files[name]; f.fileErr != nil || ok && (name == "terraform.tfvars" || strings.HasSuffix(name, ".tf")) {
		return fileResponse{file: []byte(content)}, f.fileErr
	}
	return fileResponse{}, status.Error(codes.NotFound, "file not found")
}

func (f *fakeTFLint) EvaluateExpr(_ context.Context, request message) (message, error) {
	if f.evaluateErr != nil {
		return nil, f.evaluateErr
	}
	var decoded evaluateRequest
	if encoded, err := request.MarshalJSON(); err != nil || json.Unmarshal(encoded, &decoded) != nil {
		return nil, status.Error(codes.Internal, "the request cannot be read")
	}
	expression, _ := hclsyntax.ParseExpression(decoded.Expression.Bytes, "", hcl.InitialPos)
	marked, diags := expression.Value(&hcl.EvalContext{Variables: map[string]cty.Value{
		"var": cty.ObjectVal(f.variables), "terraform": cty.ObjectVal(map[string]cty.Value{"workspace": cty.StringVal("default")}),
	}})
	if diags.HasErrors() {
		return nil, status.Error(codes.FailedPrecondition, diags.Error())
	}
	value, paths := marked.UnmarkDeepWithPaths()
	encoded, err := msgpack.Marshal(value, cty.DynamicPseudoType)
	if err != nil {
		return nil, err
	}
	var marks []any
	for _, path := range paths {
		var steps []any
		for _, step := range path.Path {
			if attribute, ok := step.(cty.GetAttrStep); ok {
				steps = append(steps, map[string]any{"attributeName": attribute.Name})
			} else {
				position, _ := tfsyntax.Text(step.(cty.IndexStep).Key)
				steps = append(steps, map[string]any{"elementKeyInt": position})
			}
		}
		marks = append(marks, map[string]any{"path": map[string]any{"steps": steps}})
	}
	return structpb.NewStruct(map[string]any{"value": encoded, "marks": marks})
}

func (f *fakeTFLint) EmitIssue(_ context.Context, request message) (message, error) {
	var issue emitRequest
	encoded, err := request.MarshalJSON()
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(encoded, &issue)
	text := filepath.ToSlash(issue.Range.Filename) + ":" + strconv.Itoa(issue.Range.Start.Line) + " " +
		strings.ToLower(strings.TrimPrefix(issue.Rule.Severity, "SEVERITY_")) + " " + issue.Message
	if issue.Fixable {
		text += " [fix]"
	}
	f.issues = append(f.issues, text)
	return request, err
}
