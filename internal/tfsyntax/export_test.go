package tfsyntax

import "slices"

// Parsed tells whether some question has needed a part of the file.
func (f *File) Parsed() bool {
	return slices.ContainsFunc(f.pieces, func(p *piece) bool { return p.parsed.Load() })
}
