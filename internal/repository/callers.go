package repository

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// isCalled tells whether another folder of the repository calls this one.
func (f *Folder) isCalled() bool {
	return slices.ContainsFunc(f.survey().moduleFiles, func(name string) bool { return len(f.callsIn(name)) > 0 })
}

// EveryCallerSets tells whether the repository deploys the folder as a module, and gives a variable a value wherever
// it does.
func (f *Folder) EveryCallerSets(variable string) bool {
	return f.everyCall(func(call *tfsyntax.Block) bool { return call.Argument(variable) != nil })
}

// EveryCallerLeavesOut is the opposite: the repository deploys the folder as a module, and only with the default.
func (f *Folder) EveryCallerLeavesOut(variable string) bool {
	return f.everyCall(func(call *tfsyntax.Block) bool { return call.Argument(variable) == nil })
}

var exampleFolder = regexp.MustCompile(`(?i)(^|/)(examples?|samples?|tests?|fixtures?)/`)

// everyCall tells whether there are calls of the folder, and all pass a test. An example or a test shows nothing of
// the real callers.
func (f *Folder) everyCall(passes func(*tfsyntax.Block) bool) bool {
	var calls []*tfsyntax.Block
	for _, name := range f.survey().moduleFiles {
		if !exampleFolder.MatchString(filepath.ToSlash(strings.TrimPrefix(name, f.top))) {
			calls = append(calls, f.callsIn(name)...)
		}
	}
	return len(calls) > 0 && len(slices.DeleteFunc(calls, passes)) == 0
}

var localSource = regexp.MustCompile(`source"?\s*[=:]\s*"(\.\.?(?:[/\\][^"\n]*)?)"`)

// callsIn lists the calls of this folder in a file that the survey has found. A file that cannot be read has none.
func (f *Folder) callsIn(name string) []*tfsyntax.Block {
	calls, searched := f.survey().calls[name]
	dir := filepath.Dir(name)
	if searched || dir == f.real {
		return calls
	}
	leadsHere := func(source string) bool {
		return IsLocal(source) && resolved(filepath.Join(dir, source)) == f.real
	}
	// A path from outside names this folder. The search only spares files the parser, which also sees comments.
	content := f.readSurveyed(name)
	if (strings.HasPrefix(dir, f.real) || bytes.Contains(content, []byte(filepath.Base(f.real)))) &&
		slices.ContainsFunc(localSource.FindAllSubmatch(content, -1), func(match [][]byte) bool { return leadsHere(strings.ReplaceAll(string(match[1]), `\`, "/")) }) {
		relative, _ := within(f.real, name)
		requireShallow(f.Name(relative), content)
		all := f.parser.Module(dir, map[string][]byte{name: bytes.Clone(content)}).Blocks("module")
		calls = slices.DeleteFunc(all, func(call *tfsyntax.Block) bool { return !leadsHere(SourceOf(call)) })
	}
	f.survey().calls[name] = calls
	return calls
}

// readSurveyed is the content of a module file until the next call. The walk has shown most files to be regular and
// within the repository, and to check that again would take longer than to read them.
func (f *Folder) readSurveyed(name string) []byte {
	if f.survey().irregular[name] {
		content, _ := f.read(name)
		return content
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	f.buffer.Reset()
	_, _ = f.buffer.ReadFrom(io.LimitReader(file, git.MaxFileSize))
	return f.buffer.Bytes()
}
