package tfsyntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func manyBlocks(body string) string {
	var text strings.Builder
	for i := range 600 {
		fmt.Fprintf(&text, "resource \"größe\" \"r%d\" {\n%s\n}\n", i, body)
	}
	return text.String()
}

func TestALongFileGivesTheSameTreeInPieces(t *testing.T) {
	for name, source := range map[string]string{
		"plain":                   manyBlocks("  a = [1, 2]"),
		"as saved on Windows":     "\ufeff" + strings.ReplaceAll(manyBlocks("  a = 1"), "\n", "\r\n"),
		"a brace in a heredoc":    manyBlocks("  a = <<END\n}\nresource \"größe\" \"no\" {\n}\nEND"),
		"a brace in a comment":    "/*\n" + manyBlocks("") + "*/\n" + manyBlocks(""),
		"a block in a check":      "check \"c\" {\nassert {\n}\nresource \"größe\" \"no\" {\n}\n}\n" + manyBlocks(""),
		"a glob before a comment": "locals {\na = \"x/*/y\" /*/\n}\n" + manyBlocks("") + "*/\n}\n" + manyBlocks(""),
		"a map without indenting": manyBlocks("a = {\n}\nb = {\n}"),
	} {
		whole, diags := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		got := (&Parser{}).Module(".", map[string][]byte{"main.tf": []byte(source)}).Resources("größe")
		want := slices.DeleteFunc(whole.Body.(*hclsyntax.Body).Blocks, func(block *hclsyntax.Block) bool { return block.Type != "resource" })
		if !slices.EqualFunc(got, want, func(got *Block, want *hclsyntax.Block) bool {
			return got.Syntax.Range() == want.Range() && got.Syntax.DefRange() == want.DefRange()
		}) {
			t.Errorf("%s: the %d blocks differ from those of the whole file", name, len(got))
		}
	}
}

func TestOnlyTheVariableThatIsAskedForIsParsed(t *testing.T) {
	source := "variable \"a\" {\n}\n\n# The second.\nvariable \"other\" {\n}\n"
	m := (&Parser{}).Module(".", map[string][]byte{"variables.tf": []byte(source)})
	other := m.Variable("other").Block
	if pieces := m.Files()[0].pieces; other == nil || len(pieces) != 2 || pieces[0].parsed.Load() {
		t.Fatalf("got %v from %d pieces", other, len(pieces))
	}
	if all := m.Blocks("variable"); len(all) != 2 || all[1] != other {
		t.Errorf("the variable is not among all of them: %v", all)
	}
}

func TestATreeIsKeptOnlyWhileItsTextIsTheSame(t *testing.T) {
	parser := &Parser{}
	first := func(source string) *hclsyntax.Block {
		return parser.Module(".", map[string][]byte{"main.tf": []byte(source)}).Blocks("module")[0].Syntax
	}
	before := first(`module "a" {}`)
	if first(`module "a" {}`) != before {
		t.Error("an unchanged file was parsed again")
	}
	if got := first(`module "b" {}`).Labels[0]; got != "b" {
		t.Errorf("an edited file still gives module %q", got)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	var kept cache
	text := []byte("#" + strings.Repeat("x", maxCached/4))
	for i := range 9 {
		if kept.file(strconv.Itoa(i)+".tf", text); len(kept.files) > 4 {
			t.Fatalf("the cache holds %d files, each a quarter of its bound", len(kept.files))
		}
	}
}

func TestAnEditKeepsTheTreesAboveItAndOnlyOneEarlierVersion(t *testing.T) {
	parser := &Parser{}
	edited := func(lines int) []*Block {
		source := "module \"a\" {\n}\n" + strings.Repeat("\n", lines) + "module \"b\" {\n}\n"
		return parser.Module(".", map[string][]byte{"main.tf": []byte(source)}).Blocks("module")
	}
	first := edited(0)
	for lines := 1; lines < 50; lines++ {
		if now := edited(lines); now[0] != first[0] || now[1].Syntax.TypeRange.Start.Line != 3+lines {
			t.Fatalf("after %d edits, the first block was parsed again or the second is at %s", lines, now[1].Syntax.TypeRange)
		}
	}
	if parser.cache.size > 200 {
		t.Errorf("the cache holds %d bytes of two short texts", parser.cache.size)
	}
}
