package may

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Outline is the known pieces of a string, with something unknown between each two. A wholly known
// string has one piece, and a wholly unknown one has two empty pieces.
type Outline []string

var plainVerb = regexp.MustCompile(`%[sdv]`)

// OutlineOf reads through templates and format() as far as their parts are known.
func OutlineOf(e eval.Expr) Outline {
	defer e.Scope.Enter().Leave()

	if text, ok := e.Evaluate().Text(); ok {
		return Outline{text}
	}
	e = Resolve(e)
	outline := Outline{""}
	if _, ok := e.Syntax.(*hclsyntax.TemplateExpr); ok {
		for _, part := range e.Children() {
			outline = outline.then(OutlineOf(part))
		}
		return outline
	}
	if args, ok := e.Call("format"); ok {
		format, known := args[0].Evaluate().Text()
		if pieces := plainVerb.Split(format, -1); known && len(pieces) == len(args) && strings.Count(format, "%") == len(args)-1 {
			for i, arg := range args[1:] {
				outline = outline.then(Outline{pieces[i]}).then(OutlineOf(arg))
			}
			return outline.then(pieces[len(pieces)-1:])
		}
	}
	return Outline{"", ""}
}

// digestLengths is how many characters some functions give, whatever their arguments.
var digestLengths = map[string]int{"md5": 32, "sha1": 40, "sha256": 64, "sha512": 128, "uuid": 36}

// LeastLength is how many characters a string has at least. It counts the known parts of a template, and
// those that are cut from a digest, as a module does to make a name unique.
func LeastLength(e eval.Expr) int {
	defer e.Scope.Enter().Leave()

	if text, ok := e.Evaluate().Text(); ok {
		return utf8.RuneCountInString(text)
	}
	length := 0
	switch e = Resolve(e); node := e.Syntax.(type) {
	case *hclsyntax.TemplateExpr:
		for _, part := range e.Children() {
			length += LeastLength(part)
		}
	case *hclsyntax.FunctionCallExpr:
		length = digestLengths[node.Name]
		if args := e.Children(); node.Name == "substr" && len(args) == 3 {
			if wanted, known := args[2].Evaluate().Number(); known && wanted > 0 && args[1].Evaluate().Equals(0).Yes() {
				length = int(min(wanted, float64(LeastLength(args[0]))))
			}
		}
	}
	return length
}

func (o Outline) then(next Outline) Outline {
	o[len(o)-1] += next[0]
	return append(o, next[1:]...)
}
