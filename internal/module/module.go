// Package module is a Terraform module as rules see it: blocks, instances, values, references and
// versions. Whatever cannot be known is reported as unknown, never guessed.
//
// A Module reads and evaluates on demand, and serves one check on one goroutine. Input past a limit
// makes a method panic with a *Refusal, which the caller of the rules recovers.
package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Host supplies what a module's own files do not say.
type Host interface {
	// Inputs is the value of each var.NAME or terraform.workspace, with every sensitive part unknown.
	Inputs(addresses []string) []cty.Value
	// LockFile is the root module's dependency lock file, or nil.
	LockFile() []byte
	// Root holds the root module's terraform, provider, module and import blocks. It is nil in the root.
	Root() *Module
	// Path is the names of the calls that lead from the root module to this one.
	Path() []string
}

// TextOnly is the Host of a module that is read for its text alone.
type TextOnly struct{}

// Inputs is unknown for every address.
func (TextOnly) Inputs(addresses []string) []cty.Value {
	return slices.Repeat([]cty.Value{cty.DynamicVal}, len(addresses))
}

// LockFile is nil.
func (TextOnly) LockFile() []byte { return nil }

// Root is nil.
func (TextOnly) Root() *Module { return nil }

// Path is empty.
func (TextOnly) Path() []string { return nil }

// Module is one instance of a module.
type Module struct {
	host  Host
	files files
	meter meter

	declarations map[query][]*Declaration
	addresses    map[string]*Declaration
	locals       locals
	inputs       map[string]cty.Value
	variables    map[string]variable
	versions     map[string]Versions
	identities   map[string]identity
	worlds       map[string]*world
	usages       map[string]map[string][]Usage
	objectKeys   map[*hclsyntax.ObjectConsExpr]objectIndex
	nullness     map[nullQuestion]bool
	actual       *world
}

// New reads a module from its files' contents, by file name.
func New(sources map[string][]byte, host Host) *Module {
	m := &Module{
		host:         host,
		files:        newFiles(sources),
		declarations: map[query][]*Declaration{},
		addresses:    map[string]*Declaration{},
		inputs:       map[string]cty.Value{},
		variables:    map[string]variable{},
		versions:     map[string]Versions{},
		identities:   map[string]identity{},
		usages:       map[string]map[string][]Usage{},
		objectKeys:   map[*hclsyntax.ObjectConsExpr]objectIndex{},
		nullness:     map[nullQuestion]bool{},
		worlds:       map[string]*world{},
	}
	m.actual = newWorld(m, "")
	return m
}

// Root is the root module that calls this one, or nil where this one is the root.
func (m *Module) Root() *Module { return m.host.Root() }

// Caller is the module block that calls this module, if that is in the root module. The root's
// variables are unknown in it.
func (m *Module) Caller() (*Declaration, bool) {
	if path := m.host.Path(); len(path) == 1 {
		call := m.Root().lookup("module." + path[0])
		return call, call != nil
	}
	return nil, false
}

// Resources lists the resources of a type, by file name and line.
func (m *Module) Resources(resourceType string) []*Declaration {
	return m.declared(query{kind: "resource", label: resourceType, keyword: resourceType})
}

// Instances lists the instances of all resources of a type.
func (m *Module) Instances(resourceType string) []*Block {
	var instances []*Block
	for _, resource := range m.Resources(resourceType) {
		instances = append(instances, resource.Instances()...)
	}
	return instances
}

// Calls lists the module blocks of the files that hold a keyword.
func (m *Module) Calls(keyword string) []*Declaration {
	return m.declared(query{kind: "module", keyword: keyword})
}

// Source is the content of one of the module's files.
func (m *Module) Source(filename string) []byte {
	if file := m.files.byName[filename]; file != nil {
		return file.source
	}
	return nil
}

// query selects top-level blocks. Only files that hold the keyword are parsed for it.
type query struct{ kind, label, keyword string }

func (q query) matches(block *hclsyntax.Block) bool {
	return block.Type == q.kind && (q.label == "" || len(block.Labels) > 0 && block.Labels[0] == q.label)
}

func (m *Module) all(kind string) []*Declaration {
	return m.declared(query{kind: kind, keyword: kind})
}

func (m *Module) declared(q query) []*Declaration {
	found, ok := m.declarations[q]
	if ok {
		return found
	}
	var overrides []*Declaration
	for _, file := range m.files.holding(q.keyword) {
		for _, block := range file.blocks {
			switch {
			case !q.matches(block):
			case file.override:
				overrides = append(overrides, newDeclaration(m, file, block))
			default:
				found = append(found, newDeclaration(m, file, block))
			}
		}
	}
	found = applyOverrides(found, overrides)
	for _, declaration := range found {
		m.addresses[declaration.address] = declaration
	}
	m.declarations[q] = found
	return found
}
