package repository

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Terragrunt is the terragrunt.hcl that deploys the folder, or nil. One that does not parse is Terragrunt's to report.
func (f *Folder) Terragrunt() *tfsyntax.Terragrunt { return f.terragrunt() }

// IsTerragruntCopy tells whether the folder is the copy in which Terragrunt runs its hooks.
func (f *Folder) IsTerragruntCopy() bool { return f.terragruntUnit() != f.real }

// terragruntUnit is the folder that has the original of a terragrunt.hcl.
func (f *Folder) terragruntUnit() string {
	unit, _, _ := strings.Cut(f.real, string(filepath.Separator)+".terragrunt-cache"+string(filepath.Separator))
	return unit
}

func (f *Folder) readTerragrunt() *tfsyntax.Terragrunt {
	name, _ := within(f.real, filepath.Join(f.terragruntUnit(), "terragrunt.hcl"))
	content, err := f.ReadFile(name)
	if err != nil || f.Text.Dir != "." {
		return nil
	}
	return tfsyntax.ParseTerragrunt(content, f.Name(name))
}

// terragruntAssignment is the input that gives a variable its value at hand, or nil. tflint has that value without its
// place, and without the keys that the variable's type drops.
func (f *Folder) terragruntAssignment(variable string) *hclsyntax.Attribute {
	if f.Terragrunt() == nil {
		return nil
	}
	atHand := f.atHand(variable)
	given, isJSON := collectionInEnvironment(variable)
	if !isJSON {
		given = atHand
	}
	written := f.Terragrunt().Input(variable, given)
	if written == nil && isJSON { // It is from an included file.
		written = &hclsyntax.Attribute{Name: variable, Expr: tfsyntax.SyntaxOf(given)}
	}
	if written == nil || !f.Text.Variable(variable).Accept(tfsyntax.ConstantValue(written.Expr)).RawEquals(atHand) {
		return nil
	}
	return written
}

// collectionInEnvironment is a map or a list as Terragrunt gives it to its hooks.
func collectionInEnvironment(variable string) (cty.Value, bool) {
	var decoded ctyjson.SimpleJSONValue
	if err := json.Unmarshal([]byte(os.Getenv("TF_VAR_"+variable)), &decoded); err != nil {
		return cty.NilVal, false
	}
	return decoded.Value, decoded.CanIterateElements()
}

// LacksTerragruntInput tells whether terragrunt.hcl sets a variable, or may, while tflint has no more than its default.
func (f *Folder) LacksTerragruntInput(variable string) bool {
	if declared := f.Text.Variable(variable); f.Terragrunt() == nil || declared.Block == nil || declared.Secret || isInEnvironment(variable) {
		return false
	}
	value := f.atHand(variable)
	if !value.IsKnown() {
		return true
	}
	written := f.Terragrunt().Input(variable, cty.DynamicVal)
	return written != nil && value.RawEquals(f.valueIn(nil, variable)) && !value.RawEquals(f.Text.Variable(variable).Accept(tfsyntax.ConstantValue(written.Expr)))
}
