// Package tfsyntax turns the files of a Terraform module into syntax trees, with JSON translated and
// overrides merged in. It evaluates nothing, so one Module serves every call and every deployment.
package tfsyntax

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Module is the text of one folder. It serves one goroutine.
type Module struct {
	// Dir is the folder's path from the root module, with slashes, as path.module gives it.
	Dir string
	// Downloaded is true for a module that terraform get has fetched, which the user cannot edit.
	Downloaded bool
	// Accepted is true where tflint has parsed the files, and would have stopped at a fault.
	Accepted bool
	// Later is the present version of a module that a commit had, or nil. A variable that is secret there is secret here.
	Later *Module

	parser *Parser
	files  []*File

	outline   *outline
	miscut    []*File
	broken    func() bool
	blocks    map[header][]*Block
	addresses map[string]*Block
	locals    locals
	variables map[string]*Variable
	objects   map[*hclsyntax.ObjectConsExpr]ObjectIndex
}

// Module reads a module from its files' contents, by file name.
func (p *Parser) Module(dir string, sources map[string][]byte) *Module {
	m := &Module{
		Dir: dir, parser: p, blocks: map[header][]*Block{}, addresses: map[string]*Block{},
		variables: map[string]*Variable{}, objects: map[*hclsyntax.ObjectConsExpr]ObjectIndex{},
	}
	m.broken = sync.OnceValue(m.hasBrokenPiece)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		m.files = append(m.files, p.cache.file(name, sources[name]))
	}
	return m
}

// Parser is the parser that reads the module's files.
func (m *Module) Parser() *Parser { return m.parser }

// Files lists the module's files by name.
func (m *Module) Files() []*File { return m.files }

// File is the module's file of a name, or nil.
func (m *Module) File(name string) *File {
	if at, found := slices.BinarySearchFunc(m.files, name, func(f *File, name string) int { return strings.Compare(f.Name, name) }); found {
		return m.files[at]
	}
	return nil
}

// Mentions tells whether some file holds a word. It parses nothing.
func (m *Module) Mentions(word string) bool {
	return slices.ContainsFunc(m.files, func(f *File) bool { return bytes.Contains(f.Source, []byte(word)) })
}

// Broken tells whether a file does not parse, so that the module may hold more than it shows.
func (m *Module) Broken() bool { return !m.Accepted && m.broken() }

func (m *Module) hasBrokenPiece() bool {
	m.written(func(o *outline) []*piece { return o.all })
	return slices.ContainsFunc(m.outline.all, func(p *piece) bool { return p.diags.HasErrors() })
}

// VariableNames lists the module's variables without parsing them, and so may name one that is commented out.
func (m *Module) VariableNames() []string {
	var names []string
	for written := range m.outlined().byHeader {
		if written.kind == "variable" && hclsyntax.ValidIdentifier(written.label) {
			names = append(names, written.label)
		}
	}
	slices.Sort(names)
	return names
}

// Validations lists the validation blocks of a variable, which is parsed only if it may have one.
func (m *Module) Validations(variable string) hclsyntax.Blocks {
	if !slices.ContainsFunc(m.outlined().byHeader[header{"variable", variable}], (*piece).mayRefer) || m.Variable(variable).Block == nil {
		return nil
	}
	return m.Variable(variable).Block.Syntax.Body.Blocks
}

// Blocks lists the blocks of a kind other than resources and data sources, such as module or moved.
func (m *Module) Blocks(kind string) []*Block { return m.find(header{kind: kind}) }

// Resources lists the resources of a type, by file name and line. A data source's type is data.TYPE.
func (m *Module) Resources(resourceType string) []*Block {
	if kind, label, found := strings.Cut(resourceType, "."); found {
		return m.find(header{kind, label})
	}
	return m.find(header{"resource", resourceType})
}

// Lookup is the block with an address, or nil.
func (m *Module) Lookup(address string) *Block {
	if block, ok := m.addresses[address]; ok {
		return block
	}
	switch parts := strings.Split(address, "."); {
	case len(parts) < 2:
	case slices.Contains([]string{"module", "provider"}, parts[0]):
		m.Blocks(parts[0])
	case slices.Contains([]string{"data", "ephemeral", "variable", "output"}, parts[0]):
		m.find(header{parts[0], parts[1]})
	default:
		m.Resources(parts[0])
	}
	return m.addresses[address]
}

// find lists the blocks of a type, and of a first label if one is given.
func (m *Module) find(wanted header) []*Block {
	found, ok := m.blocks[wanted]
	if ok {
		return found
	}
	var overrides []*Block
	for _, block := range m.written(func(o *outline) []*piece { return o.byHeader[wanted] }) {
		switch syntax := block.Syntax; {
		case len(syntax.Labels) < labelCount(syntax.Type) || wanted != headerOf(syntax) && wanted != header{kind: syntax.Type}:
		case !block.Editable && IsOverrideFile(syntax.TypeRange.Filename):
			overrides = append(overrides, block)
		default:
			found = append(found, block)
		}
	}
	found = applyOverrides(found, overrides)
	for i, block := range found {
		// A variable or an output may be asked for by its name first, and then with all of its kind.
		if earlier := m.addresses[block.Address]; earlier != nil && earlier.Syntax.TypeRange == block.Syntax.TypeRange {
			found[i] = earlier
		}
		m.addresses[block.Address] = found[i]
	}
	m.blocks[wanted] = found
	return found
}

// BlocksWith lists the blocks that can refer to something and may hold a word, as they are written: an override and
// its original are two blocks.
func (m *Module) BlocksWith(word string) []*Block {
	blocks := m.written(func(o *outline) []*piece {
		return slices.DeleteFunc(slices.Clone(o.all), func(p *piece) bool {
			return !p.mayRefer() || !p.opaque && !bytes.Contains(p.text, []byte(word))
		})
	})
	return slices.DeleteFunc(blocks, func(block *Block) bool {
		return !m.File(block.Syntax.TypeRange.Filename).Holds(block.Syntax.Range(), word)
	})
}
