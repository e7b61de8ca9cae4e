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

	pieces []*piece
	whole  *piece // It takes their place where the file cannot be cut.
}

func newFile(name string, source []byte) *File {
	f := &File{Name: name, Source: source, JSON: strings.HasSuffix(name, ".json"), Override: IsOverrideFile(name)}
	f.whole = &piece{filename: name, start: hcl.InitialPos, text: source, opaque: true}
	if f.pieces = []*piece{f.whole}; strings.HasSuffix(name, ".tf") && !f.Override {
		f.pieces = f.cut()
	}
	return f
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

// isEditable tells whether a fix may change a file. An edit could not be written in JSON, and might be void in an
// override file.
func isEditable(name string) bool { return !strings.HasSuffix(name, ".json") && !IsOverrideFile(name) }

// Holds tells whether a range of the file may hold a word. JSON can escape any letter.
func (f *File) Holds(at hcl.Range, word string) bool {
	return f.JSON || bytes.Contains(at.SliceBytes(f.Source), []byte(word))
}
