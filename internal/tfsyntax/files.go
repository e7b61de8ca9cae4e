package tfsyntax

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// File is one .tf or .tf.json file. Each piece of it is parsed when a question first needs it.
type File struct {
	Name     string
	Source   []byte
	JSON     bool
	Override bool

	pieces []*piece // It is nil until a question needs the module.
}

func newFile(name string, source []byte) *File {
	return &File{Name: name, Source: source, JSON: strings.HasSuffix(name, ".json"), Override: IsOverrideFile(name)}
}

// IsOverrideFile tells whether Terraform merges a file's blocks into those of the module's other files.
func IsOverrideFile(name string) bool {
	base := strings.TrimSuffix(filepath.Base(name), ".json")
	return base == "override.tf" || strings.HasSuffix(base, "_override.tf")
}

// IsModuleFile tells whether Terraform reads a file of this name as a part of a module.
func IsModuleFile(name string) bool {
	return !strings.HasPrefix(name, ".") && (strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tf.json"))
}

// Editable tells whether a fix may change the file. An edit could not be written in JSON, and might be void in an
// override file.
func (f *File) Editable() bool { return !f.JSON && !f.Override }

// Holds tells whether a range of the file may hold a word. JSON can escape any letter.
func (f *File) Holds(at hcl.Range, word string) bool {
	return f.JSON || bytes.Contains(at.SliceBytes(f.Source), []byte(word))
}
