package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
)

// comparedCommit is the commit that one check is compared with. A nil one stands for none.
type comparedCommit struct {
	wait func() (*repository.Earlier, error)
	// trees holds the commit's version of each deployment that was asked for, or nil where it has none.
	trees map[*module.Tree]*module.Tree
	// newLines holds, for each file that was asked about, which of its lines the commit lacks.
	newLines map[string][]bool
	// edited stays true once a difference is found. Until then, each file that is read may bring one.
	edited bool
	// consulted is true once a rule has asked for the commit.
	consulted bool
}

// compare starts reading the commit in the background. The revision is "" where the user has given none.
func compare(folder *repository.Folder, revision string) *comparedCommit {
	if revision == none {
		return nil
	}
	return &comparedCommit{
		wait:  folder.Compare(cmp.Or(revision, "HEAD"), revision != ""),
		trees: map[*module.Tree]*module.Tree{}, newLines: map[string][]bool{},
	}
}

// earlier is nil where there is no commit to compare with.
func (c *comparedCommit) earlier() *repository.Earlier {
	if c == nil {
		return nil
	}
	c.consulted = true
	earlier, _ := c.wait() // The error is part of the outcome.
	return earlier
}

// outcome tells whether git gave all that was asked of it. There is an error only for a revision that was typed.
func (c *comparedCommit) outcome() (whole bool, err error) {
	if c == nil {
		return true, nil
	}
	if earlier, err := c.wait(); earlier == nil {
		return true, err
	}
	return c.earlier().Complete()
}

// differs tells whether a file that has been read so far was edited since the commit.
func (c *comparedCommit) differs() bool {
	if c.earlier() == nil {
		return false
	}
	c.edited = c.edited || c.earlier().Differs()
	return c.edited
}

func (c *comparedCommit) treeOf(present *module.Tree) *module.Tree {
	tree, asked := c.trees[present]
	if !asked {
		if deployment, existed := c.earlier().Of(present.Deployment); existed {
			tree = module.NewTree(deployment)
		}
		c.trees[present] = tree
	}
	return tree
}

// with calls a function with the commit's version of a deployment, if it has one. A commit that is past one of the
// limits counts as one that does not load, since the edit at hand may be what fixes it.
func (c *comparedCommit) with(present *module.Tree, use func(earlier *module.Tree)) {
	defer func() {
		if cause := recover(); cause != nil {
			if _, refused := cause.(*eval.Refusal); !refused {
				panic(cause)
			}
			c.trees[present] = nil
		}
	}()
	if earlier := c.treeOf(present); earlier != nil {
		use(earlier)
	}
}

// Commit is the folder as the compared commit had it, or nil.
func (p *Pass) Commit() *repository.Earlier {
	if p.check == nil {
		return nil
	}
	return p.check.commit.earlier()
}

// WithEarlier calls a function with this deployment as the compared commit had it. It does nothing where there is no
// commit, where the deployment is new, or where nothing was edited that some blocks or the rules so far have read.
func (p *Pass) WithEarlier(blocks []*module.Block, use func(earlier *module.Tree)) {
	if p.Commit() == nil {
		return
	}
	commit := p.check.commit
	if !commit.differs() {
		for _, block := range blocks {
			block.ReadFiles()
		}
	}
	if commit.differs() {
		commit.with(p.Tree, use)
	}
}

// RefusedIn lists, by the address of each pool or cluster, the arguments and blocks for which a rule says that it cannot
// be created. It asks every rule that is named after one of some resource types, enabled or not.
func (p *Pass) RefusedIn(tree *module.Tree, resourceTypes ...string) map[string][]string {
	refused := map[string][]string{}
	for i, rule := range p.check.catalogue {
		isOfRule := func(resourceType string) bool { return strings.HasPrefix(rule.Name, resourceType) }
		if rule.Harm != Fails || rule.JudgesChanges || !slices.ContainsFunc(resourceTypes, isOfRule) {
			continue
		}
		for _, finding := range p.check.findingsIn(tree, []*module.Tree{tree}, &p.check.catalogue[i]) {
			for _, ground := range finding.Grounds() {
				if path, _ := module.PathOf(ground); path != "" && finding.severity == Error && finding.RefusesCreation() {
					refused[finding.address()] = append(refused[finding.address()], path)
				}
			}
		}
	}
	return refused
}

// findingsIn runs a rule on a deployment that is not judged, without a state or a commit.
func (c *check) findingsIn(tree *module.Tree, deployments []*module.Tree, rule *Rule) []*Finding {
	pass := Pass{Tree: tree, Deployments: deployments, InView: func() []*module.Tree { return deployments }, AllPreset: c.Preset == allRules, StateFiles: noStateFiles, rule: rule}
	rule.Check(&pass)
	return slices.DeleteFunc(pass.findings, func(finding *Finding) bool { return finding.who.ruledOut() })
}

// In is a look at another deployment. Nothing can be reported through it.
func (p *Pass) In(tree *module.Tree) *Pass {
	other := *p
	other.Tree, other.findings = tree, nil
	return &other
}
