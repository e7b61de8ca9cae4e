package running

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
)

// Fix is the edits that take pools to new addresses, or the reason why there are none.
type Fix struct {
	Edits    []edit.Edit
	Check    string // It completes "Check that".
	Obstacle deployed.Obstacle
}

// Assumption is what to check before a fix that follows the survey's witness. Moved blocks act on every state of
// the root, and harm one that has its pools elsewhere.
func (s *Survey) Assumption() string {
	if s.Witness == deployed.ByCommit {
		return "every state matches the compared commit"
	}
	return "the state is current and any other matches it"
}

// NoAutofix is the sentence that gives the reason why a finding has no fix.
func NoAutofix(reason deployed.Obstacle) string { return "No autofix: " + string(reason) + "." }

// MovedBlocks is the text of some moved blocks.
func MovedBlocks(moves []deployed.Move) string {
	blocks := make([]string, len(moves))
	for i, move := range moves {
		blocks[i] = "moved {\nfrom = " + move.From.String() + "\nto = " + move.To.String() + "\n}\n"
	}
	return strings.Join(blocks, "\n")
}

// CommandsFor ends a message with the commands that take some objects to their addresses in one state. They act at
// once, on a state that other branches plan against too. It is "" where there are none.
func CommandsFor(rescue *deployed.Rescue, objects []*deployed.Object) string {
	if len(objects) == 0 {
		return ""
	}
	commands, work := rescue.Commands(objects)
	if !work || len(commands) == 0 {
		return ""
	}
	words, remark := make([]string, len(commands)), ""
	for i, command := range commands {
		if words[i] = command.Command(); !rescue.Config.Declares(command.To) {
			remark = " (a spare address parks a pool)"
		}
	}
	return " Between merge and apply, run" + remark + ": " + strings.Join(words, " && ")
}
