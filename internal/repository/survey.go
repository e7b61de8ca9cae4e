package repository

import (
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

const (
	// maxSurveyed bounds the walk where the repository is no more than the folder in which tflint was started.
	maxSurveyed = 200_000
	// surveyLife is how long the language server goes by one survey, so that not every keystroke walks the repository.
	// docs/editor.md states it for users.
	surveyLife = 5 * time.Second
)

// survey is what one walk over the repository around a folder finds, by absolute paths.
type survey struct {
	top, folder string
	made        time.Time

	moduleFiles []string
	valuesFiles []string
	irregular   map[string]bool // These module files are links, pipes or the like.
	linkedTo    map[string]bool
	calls       map[string][]*tfsyntax.Block // These are the calls of the folder in each file that was searched.
}

var latest struct {
	sync.Mutex
	survey survey
}

// SurveyAhead walks the repository around a folder, given its absolute path, before a check needs that.
func SurveyAhead(folder string) { newDisk(folder, ".").survey() }

func (d *disk) recentSurvey() survey {
	latest.Lock()
	defer latest.Unlock()
	if s := latest.survey; s.top != d.top || s.folder != d.real || time.Since(s.made) > surveyLife {
		latest.survey = d.walk()
	}
	return latest.survey
}

func skipped(dir string) bool { return strings.HasPrefix(dir, ".") || dir == "node_modules" }

func (d *disk) walk() survey {
	found := survey{top: d.top, folder: d.real, irregular: map[string]bool{}, linkedTo: map[string]bool{}, calls: map[string][]*tfsyntax.Block{}}
	seen := 0
	_ = filepath.WalkDir(d.top, func(name string, entry fs.DirEntry, _ error) error {
		switch seen++; {
		case seen > maxSurveyed:
			return filepath.SkipAll
		case entry == nil: // What cannot be read holds nothing.
		case entry.IsDir():
			if name != d.top && skipped(entry.Name()) {
				return filepath.SkipDir
			}
		case tfsyntax.IsValuesFile(entry.Name()):
			found.valuesFiles = append(found.valuesFiles, name)
		case tfsyntax.IsModuleFile(entry.Name()) || strings.HasSuffix(name, ".tofu"):
			if found.moduleFiles = append(found.moduleFiles, name); !entry.Type().IsRegular() {
				found.irregular[name], found.linkedTo[resolved(name)] = true, true
			}
		}
		return nil
	})
	found.made = time.Now()
	return found
}

// Shared tells whether one of the folder's files is a link, or has one to it. Its text then serves
// other folders too, with their own locals and variables.
func (f *Folder) Shared(name string) bool {
	own := filepath.Join(resolved(f.Path(f.Text.Dir)), filepath.Base(name))
	return resolved(own) != own || f.survey().linkedTo[own]
}
