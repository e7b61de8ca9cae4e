package tfsyntax_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/json"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

func read(files map[string]string) *tfsyntax.Module {
	sources := map[string][]byte{}
	for name, content := range files {
		sources[name] = []byte(content)
	}
	return (&tfsyntax.Parser{MapArguments: []string{"labels"}}).Module(".", sources)
}

func TestABlockIsFoundHoweverItIsSaved(t *testing.T) {
	for _, source := range []string{
		`resource "pool" "a" {}`, "\ufeffresource \"pool\" \"a\" {}\r\n", "\tresource\tpool a {\n}", `/* why */ resource"pool""a"{}`,
		"resource /* a\nb */ \"pool\" \"a\" {}", `resource "p\u006fol" "a" {}`, "# a /* b\nlocals {\n}\n  resource \"pool\" \"a\" {}\n",
	} {
		if read(map[string]string{"main.tf": source}).Lookup("pool.a") == nil {
			t.Errorf("%q has no pool", source)
		}
	}
}

func TestOnlyTheFilesThatMayMatterAreParsed(t *testing.T) {
	m := read(map[string]string{"pool.tf": `resource "pool" "a" {}`, "other.tf": `resource "other" "a" {`})
	if len(m.Resources("pool")) != 1 || m.File("other.tf").Parsed() {
		t.Errorf("got %d pools; the other file was parsed: %t", len(m.Resources("pool")), m.File("other.tf").Parsed())
	}
	if !m.Broken() {
		t.Error("the module is not seen to be broken")
	}
}

func TestJSONTellsBlocksFromMaps(t *testing.T) {
	pool := read(map[string]string{
		"main.tf.json": `{"resource": {"pool": {"a": {"//": "why", "labels": {"a": "b"}, "name": "${var.n}", "part": [{"size": 1}, {"size": 2}]}}}}`,
	}).Lookup("pool.a")
	if body := pool.Syntax.Body; len(body.Attributes) != 2 || len(body.Blocks) != 2 || pool.Argument("labels") == nil || pool.Editable {
		t.Errorf("got %d arguments and %d blocks; editable: %t", len(body.Attributes), len(body.Blocks), pool.Editable)
	}
	if got := tfsyntax.WithoutKeys(tfsyntax.Unwrapped(pool.Argument("name").Expr)); got != "var.n" {
		t.Errorf("the name refers to %q", got)
	}
}

func TestOverridesMergeAsInTerraform(t *testing.T) {
	m := read(map[string]string{
		"a_override.tf": "resource \"pool\" \"a\" {\nsize = 2\npart { b = 1 }\nlifecycle { prevent_destroy = true }\n}\nlocals { l = 2 }",
		"main.tf": "resource \"pool\" \"a\" {\nsize = 1\nname = 1\npart { a = 1 }\npart {}\nlifecycle { ignore_changes = all }\n}\n" +
			"resource \"pool\" \"b\" {}\nlocals { l = 1 }",
	})
	pool := m.Lookup("pool.a")
	size, _ := tfsyntax.LiteralText(pool.Argument("size").Expr)
	local, _ := tfsyntax.LiteralText(m.Local("l").Expr)
	if size != "2" || local != "2" || pool.Argument("name") == nil {
		t.Errorf("size = %s, the local is %s, and name is %v", size, local, pool.Argument("name"))
	}
	if body := pool.Syntax.Body; len(body.Blocks) != 2 || len(tfsyntax.FirstBlock(body, "lifecycle").Body.Attributes) != 2 {
		t.Errorf("want the override's part, and a lifecycle with both arguments; got %d blocks", len(body.Blocks))
	}
	if pool.Editable || !m.Lookup("pool.b").Editable {
		t.Error("only the pool without an override may be edited")
	}
}

func TestALocalThatClosesACycleIsUndefined(t *testing.T) {
	m := read(map[string]string{"main.tf": "locals {\na = local.b\nb = [local.a]\nc = local.a\n}"})
	if m.Local("a") != nil || m.Local("c") == nil || !m.HasLocal("a") || m.HasLocal("d") {
		t.Errorf("a is %v and c is %v", m.Local("a"), m.Local("c"))
	}
}

const variables = `
variable "plain" { type = number }
variable "strict" {
  nullable = false
  default  = "a"
}
variable "secret" { sensitive = true }
variable "passing" { ephemeral = true }
variable "pools" { type = map(object({ name = string, size = optional(number, 3), zone = optional(string), tier = optional(string, null) })) }
`

func TestAVariableAcceptsAsTerraformDoes(t *testing.T) {
	m, null := read(map[string]string{"main.tf": variables}), cty.NullVal(cty.DynamicPseudoType)
	pools := cty.ObjectVal(map[string]cty.Value{"p": cty.ObjectVal(map[string]cty.Value{"name": cty.True})})
	for _, c := range []struct {
		variable string
		given    cty.Value
		want     string // It is JSON, or "" for an unknown value.
	}{
		{"plain", cty.StringVal("2"), "2"},
		{"plain", cty.StringVal("two"), ""},
		{"plain", null, "null"},
		{"strict", null, `"a"`},
		{"secret", cty.True, ""},
		{"passing", cty.True, ""},
		{"undeclared", cty.True, ""},
		{"pools", pools, `{"p":{"name":"true","size":3,"tier":null,"zone":null}}`},
	} {
		if got, _ := (json.SimpleJSONValue{Value: m.Variable(c.variable).Accept(c.given)}).MarshalJSON(); string(got) != c.want {
			t.Errorf("%s takes %#v as %s, want %s", c.variable, c.given, got, c.want)
		}
	}
}

func TestOnlyADefaultKeepsAnAttributeFromNull(t *testing.T) {
	pool := read(map[string]string{"main.tf": variables}).Variable("pools").Part("any key")
	for name, want := range map[string][]bool{"name": {false, false}, "size": {true, false}, "zone": {false, true}, "tier": {false, true}} {
		if part := pool.Part(name); !slices.Equal([]bool{part.NeverNull, part.NullByDefault}, want) {
			t.Errorf("%s is never null: %t, null by default: %t", name, part.NeverNull, part.NullByDefault)
		}
	}
}

func TestValuesFilesHoldPlainValues(t *testing.T) {
	for name, source := range map[string]string{"a.tfvars": "\ufeffv = \"$${a}\"\r\n", "a.tfvars.json": "\ufeff" + `{"v": "${a}"}`} {
		assignments, diags := new(tfsyntax.Parser).ParseValues([]byte(source), name)
		if diags.HasErrors() || !tfsyntax.ConstantValue(assignments["v"].Expr).RawEquals(cty.StringVal("${a}")) {
			t.Errorf("%s gives %v, %v", name, assignments, diags)
		}
	}
	if _, diags := new(tfsyntax.Parser).ParseValues([]byte("block {}"), "a.tfvars"); !diags.HasErrors() {
		t.Error("a block passes for values")
	}
}

func TestAVariableIsParsedForReferencesOnlyIfItMayHaveSome(t *testing.T) {
	m := read(map[string]string{
		"plain.tf":     "variable \"plain\" {\n  description = \"See var.other.\"\n}\n",
		"validated.tf": "variable \"validated\" {\n  validation {\n    condition = var.other\n  }\n}\n",
	})
	if len(m.BlocksWith("var.")) != 1 || len(m.Validations("validated")) != 1 || m.Validations("plain") != nil || m.File("plain.tf").Parsed() {
		t.Errorf("got %v; the plain variable was parsed: %t", m.BlocksWith("var."), m.File("plain.tf").Parsed())
	}
	if names := strings.Join(m.VariableNames(), " "); names != "plain validated" {
		t.Errorf("the variables are %s", names)
	}
}

func TestABlockOfAnUnknownTypeMayReferToAnything(t *testing.T) {
	m := read(map[string]string{"main.tf": "variable \"a\" {\n}\nnovelty \"b\" {\n  of = pool.a.id\n}\n"})
	if found := m.BlocksWith("pool"); len(found) != 1 || found[0].Address != "novelty.b" {
		t.Errorf("got %v", found)
	}
}

func TestOnlyAVariablesOwnDescriptionIsPassedOver(t *testing.T) {
	const description = "  description = <<-END\r\n  Größe {\r\n  END\r\n"
	m := read(map[string]string{
		"a.tf": "variable \"own\" {\r\n" + description + "  default = 1\r\n}\r\n",
		"b.tf": "variable \"inner\" {\r\n  default = {\r\n" + description + "  }\r\n}\r\n",
	})
	own := m.Variable("own")
	if at := own.Default.SrcRange; own.Block.Argument("description") != nil || at.Start.Line != 5 || string(at.SliceBytes(m.File("a.tf").Source)) != "default = 1" {
		t.Errorf("the description was parsed, or the default has moved to %s", at)
	}
	if got := m.Variable("inner").DefaultValue(); !got.Type().HasAttribute("description") {
		t.Errorf("the default has lost its description: %#v", got)
	}
}
