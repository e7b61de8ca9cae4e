package changes

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// describe says what the first cause does, and names the others, as in: spot changes from false to true.
func describe(causes []Cause) string {
	var others []string
	for _, cause := range causes[1:] {
		if name := nameOf(cause.Path); name != nameOf(causes[0].Path) && !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	words := describeOne(causes[0])
	if len(others) > 0 {
		words += " (also " + lint.FirstFew(others, 2) + ")"
	}
	return words
}

func describeOne(cause Cause) string {
	name, before, after := nameOf(cause.Path), spell(cause.Before), spell(cause.After)
	switch {
	case cause.words != "":
		return cause.words
	case cause.ByUpgrade:
		return "with the new provider, " + name + transition(cause.Before, cause.After)
	case cause.edited:
		return name + transition(cause.Before, cause.After)
	case before == "" || after == "":
		return name + " differs from the state"
	}
	// The cloud may be the side that has changed.
	return name + " is " + before + " in the state and " + after + " here"
}

func transition(before, after module.Value) string {
	from, to := spell(before), spell(after)
	switch {
	case from == to:
	case to == unset:
		return strings.TrimSuffix(" = "+from, " = ") + " is removed"
	case from == unset:
		return strings.TrimSuffix(" = "+to, " = ") + " is added"
	case from != "" && to != "":
		return " changes from " + from + " to " + to
	}
	return " changes"
}

// vague lists the names that say little without that of the block around them.
var vague = []string{"count", "disabled", "enabled", "key", "mode", "name", "provider", "type", "value", "values"}

// nameOf is an argument's name, with its key where it is a map.
func nameOf(path change.Path) string {
	last := len(path) - 1
	for last > 0 && deployed.IsPosition(path[last]) {
		last--
	}
	switch {
	case last > 0 && !deployed.IsPosition(path[last-1]):
		return path[last-1] + "[" + lint.Quote(path[last]) + "]"
	case last > 1 && slices.Contains(vague, path[last]):
		return path[last-2] + "." + path[last]
	}
	return lint.Word(path[last])
}

const unset = "unset"

// spell is a value for a message. It is "" for one that is sensitive, unknown or too long.
func spell(value module.Value) string {
	const longestList, longestText = 48, 30
	if text, isScalar := value.Text(); isScalar && text != "" {
		// Long IDs and URLs differ at their ends.
		if last := strings.LastIndexByte(text, '/'); last > 0 && len(text) > longestText {
			text = "…" + text[last:]
		}
		if len(text) > 2*longestText {
			return ""
		}
		shown, _ := lint.Show(eval.ValueOf(cty.StringVal(text)))
		return shown
	}
	if value.Unset() {
		return unset
	}
	items, isList := value.Items()
	words := make([]string, len(items))
	for i, item := range items {
		if _, isScalar := item.Text(); isScalar {
			words[i] = spell(item)
		}
	}
	if list := "[" + strings.Join(words, ", ") + "]"; isList && len(list) <= longestList && !slices.Contains(words, "") {
		return list
	}
	return ""
}
