package deployed

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"golang.org/x/text/encoding/unicode"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

var kept = []string{"pool"}

// The three files describe one deployment. The plan moves module.old to module.m.
const (
	poolValues = `{"name": "web", "size": 3, "none": null, "labels": {"team": "shop", "token": "SECRET"}, "disks": [{"key": "SECRET"}], "tags": ["SECRET"]}`
	poolMarks  = `{"labels": {"token": true}, "disks": [{"key": true}], "tags": true}`

	rawState = `{"version": 4, "outputs": {"o": {"value": "SECRET"}}, "resources": [
	  {"mode": "data", "type": "pool", "name": "p", "instances": [{"attributes": {"name": "SECRET"}}]},
	  {"module": "module.db", "mode": "managed", "type": "database", "name": "d", "instances": [{"attributes": {"password": "SECRET"}}]},
	  {"instances": [
	    {"index_key": 0, "deposed": "00000001", "attributes": {"name": "SECRET"}},
	    {"index_key": 0, "attributes": ` + poolValues + `, "sensitive_attributes": [
	      [{"type": "get_attr", "value": "labels"}, {"type": "index", "value": {"value": "token", "type": "string"}}],
	      [{"type": "get_attr", "value": "disks"}, {"type": "index", "value": {"value": 0, "type": "number"}}, {"type": "get_attr", "value": "key"}],
	      [{"type": "get_attr", "value": "tags"}, {"type": "index", "value": {"value": "SECRET", "type": "string"}}]]}],
	   "module": "module.old[\"ü\"]", "mode": "managed", "type": "pool", "name": "p"}]}`

	shownState = `{"format_version": "1.0", "values": {"root_module": {
	  "resources": [{"address": "data.pool.p", "mode": "data", "type": "pool", "values": {"name": "SECRET"}}],
	  "child_modules": [
	    {"address": "module.db", "resources": [{"address": "module.db.database.d", "mode": "managed", "type": "database", "values": {"password": "SECRET"}}]},
	    {"address": "module.old[\"ü\"]", "resources": [
	      {"address": "module.old[\"ü\"].pool.p[0]", "mode": "managed", "type": "pool", "deposed_key": "00000001", "values": {"name": "SECRET"}},
	      {"address": "module.old[\"ü\"].pool.p[0]", "mode": "managed", "type": "pool", "values": ` + poolValues + `, "sensitive_values": ` + poolMarks + `}]}]}}}`

	shownPlan = `{"format_version": "1.2", "variables": {"v": {"value": "SECRET"}}, "planned_values": {},
	  "resource_changes": [
	    {"address": "module.db.database.d", "module_address": "module.db", "mode": "managed", "type": "database", "change": {"actions": ["no-op"]}},
	    {"address": "module.new.database.d", "module_address": "module.new", "mode": "managed", "type": "database", "change": {"actions": ["create"]}},
	    {"address": "pool.imported", "mode": "managed", "type": "pool", "change": {"actions": ["no-op"], "importing": {"id": "i"}}},
	    {"address": "module.m.pool.p[0]", "previous_address": "module.old[\"ü\"].pool.p[0]", "module_address": "module.m", "mode": "managed", "type": "pool",
	     "action_reason": "replace_by_request",
	     "change": {"actions": ["delete", "create"], "before": ` + poolValues + `, "before_sensitive": ` + poolMarks + `,
	       "after": {"name": "web", "none": false, "labels": {"team": "ops", "token": "SECRET2"}, "disks": [{"key": "SECRET"}], "tags": ["SECRET2"]},
	       "after_unknown": {"size": true, "labels": {}, "disks": [{}]}, "replace_paths": [["labels"], ["disks", 0, "key"]]}}],
	  "prior_state": {"format_version": "1.0", "values": {"root_module": {
	    "resources": [{"address": "pool.imported", "mode": "managed", "type": "pool", "values": {}}],
	    "child_modules": [{"address": "module.m", "resources": [
	      {"address": "module.m.pool.p[0]", "mode": "managed", "type": "pool", "values": ` + poolValues + `, "sensitive_values": ` + poolMarks + `}]}]}}}}`
)

func read(t *testing.T, content string) *Snapshot {
	t.Helper()
	snapshot, err := Read([]byte(content), kept)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestFormatsAndEncodingsGiveTheSameState(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for format, content := range map[string]string{"raw": rawState, "shown": shownState, "plan": shownPlan} {
		wide, _ := utf16.String(strings.ReplaceAll(content, "\n", "\r\n") + "\r\n")
		for encoding, saved := range map[string]string{"plain": content, "BOM": "\ufeff" + content, "UTF-16": wide} {
			t.Run(format+"/"+encoding, func(t *testing.T) {
				state := read(t, saved).State
				if len(state.Objects) != 1 {
					t.Fatalf("got %d objects", len(state.Objects))
				}
				pool, modules := state.Objects[0], spelled(state.Modules)
				slices.Sort(modules)
				got := slices.Concat(modules, []string{pool.Address.String(), shown(pool.Values())})
				want := []string{
					"module.db", `module.old["ü"]`, `module.old["ü"].pool.p[0]`,
					`{"disks":[{"key":null}],"labels":{"team":"shop","token":null},"name":"web","none":null,"size":3,"tags":null}`,
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

// shown is a value as JSON, with null for each unknown part.
func shown(given eval.Value) string {
	value, _ := cty.Transform(eval.Raw(given), func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if !part.IsKnown() {
			return cty.NullVal(cty.String), nil
		}
		return part, nil
	})
	encoded, _ := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return string(encoded)
}

func TestAPlanHasItsVariablesAndEachKindOfChange(t *testing.T) {
	for actions, want := range map[string]Action{
		`"create"`: Create, `"delete"`: Delete, `"create", "delete"`: CreateThenDestroy, `"forget", "create"`: ForgetAndCreate, `"create", "forget"`: ForgetAndCreate,
	} {
		plan := read(t, strings.Replace(shownPlan, `"delete", "create"`, actions, 1))
		if len(plan.Changes) != 1 || plan.Changes[0].Action != want || plan.Variables["v"] != cty.StringVal("SECRET") {
			t.Errorf("%s gives %+v", actions, plan)
		}
	}
}

func TestChangesKeepNoSecretAndStillShowThatOneChanged(t *testing.T) {
	change := read(t, shownPlan).Changes[0]
	got := fmt.Sprintln(change.Previous, change.Address, change.Action == DestroyThenCreate, change.Reason, change.Changed, change.Forcing, change.Unknown)
	want := `module.old["ü"].pool.p[0] module.m.pool.p[0] true replace_by_request [[labels team] [labels token] [size] [tags]] [[labels] [disks 0 key]] [[size]]` + "\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if held := shown(change.Before) + shown(change.After); strings.Contains(held, "SECRET") {
		t.Errorf("a secret is kept: %s", held)
	}
	if shown(change.Before.At("size")) != "3" || change.After.At("size").Known() {
		t.Error("size does not go from 3 to unknown")
	}
}

func TestNothingDeployedIsAnEmptyState(t *testing.T) {
	for _, content := range []string{"", "\r\n", `{"format_version": "1.0"}`, `{"version": 4, "resources": null}`} {
		if snapshot := read(t, content); len(snapshot.State.Objects) > 0 || snapshot.Witness != ByState {
			t.Errorf("%q gives %+v", content, snapshot)
		}
	}
}

func TestBadInputHasItsFault(t *testing.T) {
	for content, want := range map[string]Fault{
		"PK\x03\x04SECRET": BinaryPlan,
		`{"@level":"info","@message":"SECRET"}` + "\n" + `{"@level":"info"}`: PlanLog,
		`{"serial": 1, "meta": {}, "encrypted_data": "SECRET"}`:              Encrypted,
		`{"version": 3, "backend": {"type": "gcs"}}`:                         BackendRecord,
		`{"version": 3, "modules": []}`:                                      UnknownFormat,
		`{"version": 5, "resources": []}`:                                    UnknownFormat,
		`{"format_version": "2.0", "values": {}}`:                            UnknownFormat,
		`{"format_version": "SECRET", "planned_values": {}}`:                 UnknownFormat,
		`{"format_version": "1.0", "valid": true}`:                           Unrecognized,
		`{"version": "SECRET"}`:                                              Unrecognized,
		`{"version": 4, "resources": ["SECRET"]}`:                            Unrecognized,
		`["SECRET"]`: Unrecognized,
		`null`:       Unrecognized,
		`{}`:         Unrecognized,
		`{"version": 4, "resources": [{"mode": "managed", "type": "pool", "name": "p\nSECRET"}]}`:                   Unrecognized,
		`{"format_version": "1.2", "resource_changes": [{"mode": "managed", "type": "pool", "address": "pool.p"}]}`: Unrecognized,
		"# pool.p:\nSECRET":                                  NotJSON,
		`{"outputs": ` + strings.Repeat("[", 200_000):        TooDeep,
		`{"outputs": "\"` + strings.Repeat("[", 2000) + `"}`: Unrecognized,
		"}":                 NotJSON,
		rawState + rawState: NotJSON,
	} {
		if _, err := Read([]byte(content), kept); !errors.Is(err, want) {
			t.Errorf("%.60q: got %v, want %v", content, err, want)
		}
	}
}

func TestAFileCutAnywhereIsTruncated(t *testing.T) {
	for _, content := range []string{rawState, shownState, shownPlan} {
		for length := 1; length < len(content); length++ {
			if _, err := Read([]byte(content[:length]), kept); !errors.Is(err, Truncated) {
				t.Fatalf("after %q: got %v", content[max(0, length-30):length], err)
			}
		}
	}
}

func spelled[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// BenchmarkRead shows that the time for a byte does not grow with the file.
func BenchmarkRead(b *testing.B) {
	for _, resourceType := range []string{"pool", "other"} {
		for _, megabytes := range []int{1, 10, 100} {
			b.Run(fmt.Sprintf("%s/%dMB", resourceType, megabytes), func(b *testing.B) {
				var content bytes.Buffer
				content.WriteString(`{"version": 4, "resources": [{}`)
				for i := 0; content.Len() < megabytes<<20; i++ {
					fmt.Fprintf(&content, `, {"mode": "managed", "type": %q, "name": "r%d", "instances": [{"attributes": {"list": [%s {}]}}]}`,
						resourceType, i, strings.Repeat(poolValues+",", 20))
				}
				content.WriteString("]}")
				b.SetBytes(int64(content.Len()))
				for b.Loop() {
					if _, err := Read(content.Bytes(), kept); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
