package deployed

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Fault is what is wrong with a file. It completes a sentence that starts with the file's name, and
// holds nothing of the file's content.
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults.
const (
	BinaryPlan    Fault = "is a binary plan"
	PlanLog       Fault = "is the log that plan -json prints"
	Encrypted     Fault = "is encrypted"
	Truncated     Fault = "is cut short"
	NotJSON       Fault = "is not one JSON object"
	BackendRecord Fault = "records a backend, and is not a state"
	UnknownFormat Fault = "has a format version that this plugin does not know"
	Unrecognized  Fault = "is neither a state nor a plan"
	TooDeep       Fault = "is past the limit of 1,000 levels of brackets"
	TooLarge      Fault = "is past the limit of 1 GiB"
	NotAPlan      Fault = "is not a plan"
	NotAFile      Fault = "is not a regular file"
)

// TooDeep and TooLarge state these limits. A plan takes three levels for each module call.
const (
	maxDepth = 1000
	maxSize  = 1 << 30
)

// file is any of the three formats. The types of terraform-json would decode the attributes of every resource, which
// takes ten times the memory of their text.
type file struct {
	ProgramVersion string    `json:"terraform_version"`
	Encrypted      *string   `json:"encrypted_data"`
	Backend        *struct{} `json:"backend"`

	// A raw state has these.
	StateVersion int           `json:"version"`
	Resources    []rawResource `json:"resources"`

	// The output of show -json has these, and only that of a plan has the embedded ones.
	FormatVersion string       `json:"format_version"`
	Values        *shownValues `json:"values"`
	shownPlanParts
}

// Read takes a state of version 4, or what show -json prints for a state or a plan, and keeps the
// managed resources of some types. An empty input is an empty state, as state pull prints it.
func Read(content []byte, types []string) (*Snapshot, error) {
	if len(content) > 0 && content[0] >= utf8.RuneSelf { // PowerShell's > writes UTF-16 with a byte order mark.
		content, _, _ = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), content)
	}
	r := &reader{Snapshot: Snapshot{Witness: ByState}, types: types, modules: map[string]bool{"": true}}
	if len(bytes.TrimSpace(content)) == 0 {
		return &r.Snapshot, nil
	}
	var f file
	if err := f.decode(content); err != nil {
		return nil, err
	}
	var err error
	switch {
	case f.isPlan():
		err = r.plan(f.shownPlanParts)
	case f.Values != nil:
		err = r.shownModule(f.Values.Root)
	default:
		err = r.rawState(f.Resources)
	}
	if err != nil {
		return nil, err
	}
	if written, err := version.NewVersion(f.ProgramVersion); err == nil && r.byOpenTofu {
		r.State.ImpliesCallMoves = written.GreaterThanOrEqual(version.Must(version.NewVersion("1.11")))
	}
	return &r.Snapshot, nil
}

var logLine = regexp.MustCompile(`^\s*\{\s*"@(level|message)"`)

// decode gives faults in place of the errors of encoding/json, which quote their input.
func (f *file) decode(content []byte) error {
	switch {
	case bytes.HasPrefix(content, []byte("PK")):
		return BinaryPlan
	case logLine.Match(content):
		return PlanLog
	case isTooDeep(content):
		return TooDeep
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(content, f); {
	case errors.As(err, &syntax) && errors.Is(decode(content, &struct{}{}), io.ErrUnexpectedEOF):
		return Truncated
	case syntax != nil:
		return NotJSON
	case f.Encrypted != nil:
		return Encrypted
	case err != nil:
		return Unrecognized
	}
	return f.checkFormat(content)
}

func (f *file) checkFormat(content []byte) error {
	// Where a file lists nothing, its other parts tell an empty state from, say, the output of validate -json.
	var otherParts map[string]json.RawMessage
	if f.Resources == nil && f.Values == nil && !f.isPlan() {
		_ = json.Unmarshal(content, &otherParts) // It has been decoded before.
		delete(otherParts, "format_version")
		delete(otherParts, "terraform_version")
	}
	switch {
	case f.Backend != nil:
		return BackendRecord
	case f.StateVersion != 0 && f.StateVersion != 4:
		return UnknownFormat
	case f.StateVersion == 4 && (f.Resources != nil || otherParts["resources"] != nil):
		return nil
	case f.FormatVersion == "" || len(otherParts) > 0:
		return Unrecognized
	case f.isPlan() && (&tfjson.Plan{FormatVersion: f.FormatVersion}).Validate() != nil,
		!f.isPlan() && (&tfjson.State{FormatVersion: f.FormatVersion}).Validate() != nil:
		return UnknownFormat
	}
	return nil
}

// isTooDeep finds a document that is nested too deeply, before anything recurses through it.
func isTooDeep(content []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(content) && depth <= maxDepth; i++ {
		switch next := content[i]; {
		case next == '"':
			inString = !inString
		case next == '\\':
			i++
		case inString:
		case next == '[' || next == '{':
			depth++
		case next == ']' || next == '}':
			depth--
		}
	}
	return depth > maxDepth
}

// reader makes a snapshot of a file.
type reader struct {
	Snapshot
	types      []string
	modules    map[string]bool // These have been noted. The root is "".
	byOpenTofu bool
}

// heading is the fields that say whether a resource is of interest, in all three formats.
type heading struct {
	Mode tfjson.ResourceMode `json:"mode"`
	Type string              `json:"type"`
}

func (r *reader) wants(h heading) bool {
	return h.Mode == tfjson.ManagedResourceMode && slices.Contains(r.types, h.Type)
}

// add records an object. Its provider's registry tells the two programs apart, as their version numbers overlap.
func (r *reader) add(object *Object, provider string) {
	r.State.Objects = append(r.State.Objects, object)
	r.byOpenTofu = r.byOpenTofu || strings.Contains(provider, "opentofu.org/")
}

// noteModule records that a module instance holds something.
func (r *reader) noteModule(text string) error {
	if r.modules[text] {
		return nil
	}
	address, ok := ParseAddress(text)
	if !ok || !address.IsModule() {
		return Unrecognized
	}
	r.modules[text], r.State.Modules = true, append(r.State.Modules, address)
	return nil
}
