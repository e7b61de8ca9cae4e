package common

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// deferredDataSource is the rule for an argument that forces replacement, and is read from a data source
// that Terraform may put off until the apply.
func deferredDataSource(cloud *pools.Cloud) lint.Rule {
	return lint.Rule{
		Name: cloud.PoolType + "_deferred_data_source",
		Harm: lint.Replaces,
		Fix:  lint.UnsafeFix,
		Check: func(pass *lint.Pass) {
			resources := cloud.Instances(pass.Tree)
			if len(resources) == 0 || !pass.Tree.MayDeferData() {
				return
			}
			for _, resource := range resources {
				for _, argument := range cloud.ReplacingArguments(resource, cloud.Release(resource)) {
					reportDeferred(pass, who(cloud, resource), argument)
				}
			}
		},
	}
}

// sourceFixes keeps the fix that all readers of a data source share, since it takes a look at the whole module.
var sourceFixes module.Memo[*module.Declaration, []edit.Edit]

func reportDeferred(pass *lint.Pass, who lint.Name, argument module.Argument) {
	for _, read := range argument.Reads() {
		source := read.Target
		if !strings.HasPrefix(source.Type(), "data.") {
			continue
		}
		// A deferred data source still knows the arguments that it was given.
		wait, deferred := read.Instance().Wait()
		if !deferred || argument.Ignored() || !read.Instance().Argument(read.Attribute).Null() ||
			argument.Block().Certain() && !read.Instance().Certain() {
			continue
		}
		inOneModule := source.Module() == argument.Module()
		const harm = "is replaced whenever %s changes, as %s is then read too late. "
		if wait.Call != nil {
			pass.Report(who, wait.Call.Argument("depends_on"), harm+"Remove this depends_on, or pass the value in.",
				wait.For.Address(), source.Address()).AtResource().Because(argument)
			return
		}
		resource, named := namesake(read.Instance())
		if !named || !slices.Contains(sharedAttributes, read.Attribute) {
			pass.Report(who, argument, harm+"Take %s from a resource.", wait.For.Address(), source.Address(), lint.Key(argument)).
				AtResourceIf(inOneModule)
			return
		}
		fix := sourceFixes.Get(pass.Tree, source, func() []edit.Edit { return readResourceInstead(read.Instance(), resource) })
		pass.Report(who, argument, harm+"Use %s.%s instead.", wait.For.Address(), "a data source", resource, read.Attribute).
			AtResourceIf(inOneModule).Unsafe("both are one object", fix...)
		return
	}
}

// sharedAttributes are those that mean the same on a resource and on the data source of its type.
var sharedAttributes = []string{"id", "location", "name", "project", "resource_group_name", "self_link"}

// readResourceInstead points the readers of a data source at the resource that it is named after. It
// removes the data source once nothing reads it, as tflint's bundled rules would otherwise report it.
func readResourceInstead(source *module.Block, resource string) []edit.Edit {
	var edits []edit.Edit
	declaration, stillRead := source.Declaration(), false
	for _, usage := range declaration.Module().UsagesOf(declaration.Address()) {
		for _, traversal := range usage.Node().Variables() {
			address, rest := tfsyntax.AddressOf(traversal)
			if address != declaration.Address() {
				continue
			}
			if !startsWithSharedAttribute(rest) {
				stillRead = true
				continue
			}
			at := traversal[:len(traversal)-len(rest)].SourceRange()
			edits = append(edits, edit.ReplaceRange(declaration.Module(), at, resource).If(usage.Editable))
		}
	}
	if !stillRead {
		edits = append(edits, edit.RemoveBlock(source))
	}
	return edits
}

func startsWithSharedAttribute(steps hcl.Traversal) bool {
	if len(steps) == 0 {
		return false
	}
	name, _ := tfsyntax.StepName(steps[0])
	return slices.Contains(sharedAttributes, name)
}

// namesake is the address of the resource that gives a data source of its own type its name. There is
// none where the data source does more than look it up, such as check it or wait for something else.
func namesake(source *module.Block) (string, bool) {
	declaration := source.Declaration()
	named, ok := source.Argument("name").Reference()
	if !ok || named.Attribute != "name" || !declaration.Is("data."+named.Target.Type()) ||
		declaration.Repetition().Written() || source.Writes("lifecycle") || declaration.ProviderKey() != named.Target.ProviderKey() {
		return "", false
	}
	if slices.ContainsFunc(source.Argument("depends_on").ListItems(), func(item module.Expr) bool { return !item.Names(named.Target.Address()) }) {
		return "", false
	}
	instance, same := must.StaticInstance(named.Reference)
	return instance, same.Holds()
}
