package tfsyntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Block is a top-level block.
type Block struct {
	Syntax *hclsyntax.Block
	// Address is how an expression refers to the block, or else its type and labels.
	Address string
	// Editable is false in JSON, and where an override file could make an edit void.
	Editable bool

	references []hcl.Traversal
}

// topLevelLabels has the number of labels of each type of top-level block.
var topLevelLabels = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2,
	"module": 1, "variable": 1, "output": 1, "provider": 1, "check": 1,
	"locals": 0, "terraform": 0, "moved": 0, "removed": 0, "import": 0,
}

func labelCount(kind string) int {
	if kind == "dynamic" || kind == "provisioner" {
		return 1
	}
	return topLevelLabels[kind]
}

func headerOf(block *hclsyntax.Block) header {
	if len(block.Labels) == 0 {
		return header{kind: block.Type}
	}
	return header{block.Type, block.Labels[0]}
}

func newBlock(block *hclsyntax.Block) *Block {
	parts := block.Labels
	if block.Type != "resource" {
		parts = append([]string{block.Type}, parts...)
	}
	if alias := block.Body.Attributes["alias"]; alias != nil && block.Type == "provider" {
		name, _ := LiteralText(alias.Expr)
		parts = append(parts, name)
	}
	return &Block{Syntax: block, Address: strings.Join(parts, "."), Editable: isEditable(block.TypeRange.Filename)}
}

// Name is the block's last label.
func (b *Block) Name() string { return b.Address[strings.LastIndexByte(b.Address, '.')+1:] }

// Argument is a written argument of the block itself, or nil.
func (b *Block) Argument(name string) *hclsyntax.Attribute { return b.Syntax.Body.Attributes[name] }

// Literal is the text of an argument that is written as a literal, or else "".
func (b *Block) Literal(name string) (text string) {
	if argument := b.Argument(name); argument != nil {
		text, _ = LiteralText(argument.Expr)
	}
	return text
}

// References lists what the block's arguments, at any depth, refer to. Callers share the list.
func (b *Block) References() []hcl.Traversal {
	if b.references == nil {
		b.references = ReferencesIn(b.Syntax)
	}
	return b.references
}

// Repetition is the block's count or for_each argument, or nil.
func (b *Block) Repetition() *hclsyntax.Attribute {
	if count := b.Argument("count"); count != nil {
		return count
	}
	return b.Argument("for_each")
}

// Lifecycle is an argument of the block's lifecycle, or nil.
func (b *Block) Lifecycle(name string) *hclsyntax.Attribute {
	if lifecycle := FirstBlock(b.Syntax.Body, "lifecycle"); lifecycle != nil {
		return lifecycle.Body.Attributes[name]
	}
	return nil
}

// IsDynamic tells whether a nested block is a dynamic one.
func IsDynamic(block *hclsyntax.Block) bool { return block.Type == "dynamic" && len(block.Labels) == 1 }

// BlockType is the type of the blocks that a static or dynamic block stands for.
func BlockType(block *hclsyntax.Block) string {
	if IsDynamic(block) {
		return block.Labels[0]
	}
	return block.Type
}

// FirstBlock is the first static or dynamic block of a type in a body, or nil.
func FirstBlock(body *hclsyntax.Body, name string) *hclsyntax.Block {
	for _, block := range body.Blocks {
		if BlockType(block) == name {
			return block
		}
	}
	return nil
}

// IteratorName is the name under which a dynamic block's content reads its element.
func IteratorName(dynamic *hclsyntax.Block) string {
	if iterator := dynamic.Body.Attributes["iterator"]; iterator != nil {
		return hcl.ExprAsKeyword(Unquoted(iterator.Expr))
	}
	return dynamic.Labels[0]
}

// AttributesInOrder lists a body's arguments as they are written.
func AttributesInOrder(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte), cmp.Compare(a.Name, b.Name))
	})
}
