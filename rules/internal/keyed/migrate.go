package keyed

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

type obstacle string

func migrate(*module.Declaration) ([]edit.Edit, obstacle) {
	return nil, "the deployed order is not in the text"
}
