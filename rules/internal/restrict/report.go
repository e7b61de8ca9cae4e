package restrict

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Placeholder matches {name} and {name:key} in a row's message.
var Placeholder = regexp.MustCompile(`\{([\w.|]+)(:key)?\}`)

func (r *Row) report(pass *lint.Pass, who lint.Who, v view) {
	var settings []setting
	for _, read := range r.paths() {
		found, _ := v.find(read)
		settings = append(settings, found)
	}
	format, args := r.wording(v)
	finding := pass.Report(who, settings[0].subject(), format, args...).AtResourceIf(!settings[0].written())
	for _, cause := range settings[1:] {
		if cause.written() {
			finding.Because(cause.subject())
		}
	}
	r.grade(finding)
	if r.Fix.Path != "" && r.holdsForAllInputs(settings) {
		finding.Unsafe(r.Fix.Check, r.fixEdit(v))
	}
}

func (r *Row) grade(finding *lint.Finding) {
	if r.Severity != 0 {
		finding.As(r.Severity)
	}
	if r.Harm != "" {
		finding.Harms(r.Harm)
	}
}

// paths lists what the row's conditions read.
func (r *Row) paths() []path {
	var all []path
	for _, condition := range r.When {
		all = append(all, condition.path, condition.other)
	}
	return slices.DeleteFunc(all, func(p path) bool { return p == nil })
}

// reader finds an argument by the end of a condition's path, or else by a whole path.
func (r *Row) reader(v view) func(name string) module.Argument {
	return func(name string) module.Argument {
		wanted, paths := parsePath(name), r.paths()
		if at := slices.IndexFunc(paths, func(p path) bool { return p.endsIn(wanted[0].names) }); at >= 0 && !wanted.inCluster() {
			wanted = paths[at]
		}
		found, _ := v.find(wanted)
		return found.argument
	}
}

// wording turns the message into a format and its arguments.
func (r *Row) wording(v view) (format string, args []any) {
	read := r.reader(v)
	format = Placeholder.ReplaceAllStringFunc(strings.ReplaceAll(r.Message, "%", "%%"), func(placeholder string) string {
		switch parts := Placeholder.FindStringSubmatch(placeholder); {
		case parts[1] == "detail":
			args = append(args, r.Detail(read))
		case parts[2] != "":
			args = append(args, lint.Key(read(parts[1])))
		default:
			args = append(args, lint.Setting(read(parts[1])))
		}
		return "%s"
	})
	return format, args
}

func (r *Row) holdsForAllInputs(settings []setting) bool {
	return !slices.ContainsFunc(r.When, func(condition Condition) bool { return condition.path == nil }) &&
		!slices.ContainsFunc(settings, func(s setting) bool { return !s.constant() })
}

func (r *Row) fixEdit(v view) edit.Edit {
	found, inView := v.find(parsePath(r.Fix.Path))
	switch {
	case !inView || !found.constant():
		return edit.Edit{}
	case r.Fix.Value == "{detail}":
		return edit.Set(found.argument, r.Detail(r.reader(v)))
	case r.Fix.Value != "":
		return edit.Set(found.argument, r.Fix.Value)
	case found.block != nil:
		return edit.RemoveBlock(found.block)
	}
	return edit.Remove(found.argument)
}
