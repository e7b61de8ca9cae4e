package lint

import (
	"sync"

	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// sharedRoot is the root module as called modules read it. Parsing it for each of them would take
// time by the square of the calls, so they take turns with one copy.
type sharedRoot struct {
	sync.Mutex
	module  *module.Module
	anyFile string
}

var rootBlocks = &hclext.BodySchema{Blocks: []hclext.BlockSchema{
	{Type: "terraform"},
	{Type: "import"},
	{Type: "provider", LabelNames: []string{"name"}},
	{Type: "module", LabelNames: []string{"name"}},
}}

// acquire locks the root, and reads it the first time. What tflint cannot give counts as absent.
func (r *sharedRoot) acquire(runner tflint.Runner) {
	r.Lock()
	if r.module != nil {
		return
	}
	sources := map[string][]byte{}
	content, err := runner.GetModuleContent(rootBlocks, &tflint.GetModuleContentOption{
		ModuleCtx: tflint.RootModuleCtxType, ExpandMode: tflint.ExpandModeNone,
	})
	if err == nil {
		for _, block := range content.Blocks {
			if r.anyFile = block.DefRange.Filename; sources[r.anyFile] == nil {
				if file, err := runner.GetFile(r.anyFile); err == nil {
					sources[r.anyFile] = file.Bytes
				}
			}
		}
	}
	r.module = module.New(sources, module.TextOnly{})
}
