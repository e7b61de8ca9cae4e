package edit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

// resource writes a body whose lines are parted by |.
func resource(body string) string {
	return "resource \"pool\" \"p\" {" + strings.ReplaceAll(body, "|", "\n") + "}\n"
}

func poolIn(source string) *module.Block { return moduletest.Text(source, nil).Instances("pool")[0] }

type edits = []edit.Edit

const impossible = "impossible"

func applied(pool *module.Block, fix edits) string {
	var batch edit.Batch
	if !edit.AllPossible(fix) || !batch.Add(fix) {
		return impossible
	}
	return string(batch.Apply(pool.Declaration().Module().Source)["main.tf"])
}

func addB(p *module.Block) edits    { return edits{edit.Set(p.Argument("b"), "2", "a")} }
func removeA(p *module.Block) edits { return edits{edit.Remove(p.Argument("a"))} }
func ignoreA(p *module.Block) edits { return edits{edit.Ignore(p.Argument("a"))} }
func addToA(p *module.Block) edits  { return edits{edit.AddItem(p.Argument("a"), "9")} }
func replaceA(p *module.Block) edits {
	return edits{edit.Set(p.Argument("a"), "true\n? 1 : 2")}
}

func removeItem(position int) func(*module.Block) edits {
	return func(p *module.Block) edits {
		return edits{edit.RemoveItem(p.Argument("a"), p.Argument("a").ListItems()[position])}
	}
}

func TestEdits(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		fix  func(*module.Block) edits
		want string
	}{
		"an argument follows its sibling":    {"|a = 1 # why|c = 3|", addB, "|a = 1 # why|b = 2|c = 3|"},
		"a one-line block opens":             {" a = 1 ", addB, "|a = 1|b = 2|"},
		"an argument is not written twice":   {"|b = 1|", addB, "|b = 2|"},
		"an annotation keeps its next line":  {"|a = 1 # tflint-ignore: x|c = 3|", addB, "|a = 1 # tflint-ignore: x|c = 3|b = 2|"},
		"a removal takes its line":           {"|c = 3||a = 1|", removeA, "|c = 3|"},
		"a removal leaves a comment":         {"|a = 1 # why|", removeA, "|# why|"},
		"a removal loses no inner comment":   {"|a = [ # why|]|", removeA, impossible},
		"a variable's last use stays":        {"|a = var.v|", removeA, impossible},
		"one of two uses goes":               {"|a = var.v|c = var.v|", removeA, "|c = var.v|"},
		"a line break gets parentheses":      {"|a = 1|", replaceA, "|a = (true|? 1 : 2)|"},
		"a replacement loses no comment":     {"|a = [1 /* why */]|", replaceA, impossible},
		"an item joins a line":               {"|a = [1]|", addToA, "|a = [1, 9]|"},
		"an item fills an empty list":        {"|a = []|", addToA, "|a = [9]|"},
		"a comma goes before a comment":      {"|a = [|1 # why|]|", addToA, "|a = [|1, # why|9,|]|"},
		"a comma goes after a heredoc":       {"|a = [|<<E|x|E|]|", addToA, "|a = [|<<E|x|E|,9,|]|"},
		"only a written list takes an item":  {"|a = var.v|", addToA, impossible},
		"a first item takes its comma":       {"|a = [1, 2]|", removeItem(0), "|a = [2]|"},
		"a last item takes the comma before": {"|a = [1, 2]|", removeItem(1), "|a = [1]|"},
		"an entry joins ignore_changes":      {"|lifecycle {|ignore_changes = [b]|}|", ignoreA, "|lifecycle {|ignore_changes = [b, a]|}|"},
		"all takes no entry":                 {"|lifecycle {|ignore_changes = all|}|", ignoreA, impossible},
		"three entries share a new lifecycle": {"|a = 1|part {}|", func(p *module.Block) edits {
			return edits{edit.Ignore(p.Argument("a")), edit.Ignore(p.Nested("part").Argument("b")), edit.AddToMeta(p.Declaration(), "replace_triggered_by", "c.c")}
		}, "|a = 1|part {}||lifecycle {|ignore_changes = [a, part[0].b]|replace_triggered_by = [c.c]|}|"},
		"a dynamic block has no position to ignore": {`|dynamic "part" {|for_each = [1]|content {}|}|`, func(p *module.Block) edits {
			return ignoreA(p.Nested("part"))
		}, impossible},
		"a block goes ahead of lifecycle": {"|a = 1||lifecycle {}|", func(p *module.Block) edits {
			return edits{edit.AddBlock(p, "part", "part {}"), edit.AddToMeta(p.Declaration(), "depends_on", "c.c")}
		}, "|a = 1||part {}||lifecycle {}||depends_on = [c.c]|"},
		"a block becomes dynamic": {"|part {|a = 1|}|", func(p *module.Block) edits {
			return edit.MakeDynamic(p.Nested("part"), "var.v")
		}, `|dynamic "part" {|for_each = var.v|content {|a = 1|}|}|`},
		"a new iterator hides no outer one": {`|dynamic "outer" {|for_each = [1]|iterator = part|content {|part {|a = part.value|}|}|}|`, func(p *module.Block) edits {
			return edit.MakeDynamic(p.Nested("outer", "part"), "var.v")
		}, impossible},
		"a block with a variable's last use stays": {"|part {|b = var.v|}|", func(p *module.Block) edits {
			return edits{edit.RemoveBlock(p.Nested("part"))}
		}, impossible},
		"an annotation follows an argument off its line": {" a = 1 /* tflint-ignore: x */ ", addB, "|# tflint-ignore: x|a = 1 /* tflint-ignore: x */|b = 2|"},
		"a block goes": {"|a = 1||part {|b = 1|}|", func(p *module.Block) edits { return edits{edit.RemoveBlock(p.Nested("part"))} }, "|a = 1|"},
		"text stays text": {"|", func(p *module.Block) edits {
			return edits{edit.Set(p.Argument("a"), edit.Quote("\"${x}\n"))}
		}, `|a = "\"$${x}\n"|`},
	} {
		want := c.want
		if want != impossible {
			want = resource(want)
		}
		for _, ending := range []string{"\n", "\r\n"} {
			pool := poolIn(strings.ReplaceAll(resource(c.body), "\n", ending))
			got := hclwrite.Format([]byte(applied(pool, c.fix(pool))))
			if diff := cmp.Diff(string(hclwrite.Format([]byte(strings.ReplaceAll(want, "\n", ending)))), string(got)); diff != "" {
				t.Errorf("%s, with %q (-want +got):\n%s", name, ending, diff)
			}
		}
	}
}

func TestOnlyAPlainFileIsEdited(t *testing.T) {
	for name, files := range map[string]tflinttest.Files{
		"JSON": {"main.tf.json": `{"resource": {"pool": {"p": {"a": [1]}}}}`},
		"a download": {
			"main.tf": `module "m" { source = "org/pool/google" }`, "m/main.tf": resource(" a = [1] "),
			".terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Source": "org/pool/google", "Dir": "m"}]}`,
		},
		"an override": {"main.tf": resource(" a = [1] "), "override.tf": resource("")},
	} {
		pool := moduletest.Files(t, files, nil).Instances("pool")[0]
		for i, fix := range []func(*module.Block) edits{addB, removeA, ignoreA, addToA, replaceA, removeItem(0)} {
			if edit.AllPossible(fix(pool)) {
				t.Errorf("edit %d is possible with %s", i, name)
			}
		}
	}
}

func TestABatchTakesAFixWholeOrNotAtAll(t *testing.T) {
	p := poolIn(resource("|a = [1]|c = 3|"))
	removeC, refer := edit.Remove(p.Argument("c")), func(text string) edits { return edits{edit.Set(p.Argument("d"), text)} }
	for name, c := range map[string]struct {
		first, second edits
		taken         bool
	}{
		"apart":                       {removeA(p), edits{removeC}, true},
		"two items":                   {addToA(p), edits{edit.AddItem(p.Argument("a"), "8")}, true},
		"overlapping":                 {addToA(p), append(edits{removeC}, removeA(p)...), false},
		"one argument twice":          {refer("1"), refer("2"), false},
		"in a claimed range":          {edits{edit.Claim(p.Syntax().Range())}, addB(p), false},
		"naming what is claimed":      {edits{edit.ClaimReferences("x.y")}, refer("x.y[0]"), false},
		"claiming what is named":      {refer("x.y[0]"), edits{edit.ClaimReferences("x.y")}, false},
		"naming a longer one instead": {edits{edit.ClaimReferences("x.y")}, refer("x.y2"), true},
	} {
		var batch edit.Batch
		batch.Add(c.first)
		if batch.Add(c.second) != c.taken {
			t.Errorf("%s: the second fix is taken: %t", name, !c.taken)
		}
		if got := string(batch.Apply(p.Declaration().Module().Source)["main.tf"]); !c.taken && got != applied(p, c.first) {
			t.Errorf("%s: a part of the refused fix is in\n%s", name, got)
		}
	}
}

func TestASharedCureIsMadeOnce(t *testing.T) {
	p := poolIn(resource("|a = [1]|"))
	var batch edit.Batch
	taken := batch.Add(addToA(p))
	if taken = batch.Add(addToA(p)) && taken; !taken || string(batch.Apply(p.Declaration().Module().Source)["main.tf"]) != resource("|a = [1, 9]|") {
		t.Errorf("taken: %t, giving %s", taken, batch.Apply(p.Declaration().Module().Source))
	}
}
