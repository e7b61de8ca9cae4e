package deployed

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// address reads an address in which a resource is written without its type, and m.x is module.x.
func address(text string) Address {
	var steps []string
	for step := range strings.SplitSeq(text, "/") {
		if call, isCall := strings.CutPrefix(step, "m."); isCall {
			steps = append(steps, "module."+call)
		} else {
			steps = append(steps, "pool."+step)
		}
	}
	parsed, ok := ParseAddress(strings.Join(steps, "."))
	if !ok {
		panic("no address: " + text)
	}
	return parsed
}

func short(a Address) string {
	return strings.NewReplacer(".pool.", "/", "pool.", "", ".module.", "/m.", "module.", "m.").Replace(a.String())
}

func declaring(addresses []Address, moves []Move) Configuration {
	declared := holdingsOf(State{Modules: addresses})
	return Configuration{
		Moves:         moves,
		Declares:      func(a Address) bool { return declared.instances[a.String()] },
		DeclaresBlock: declared.hasBlock,
	}
}

// scene reads pools as NAME=ADDRESS, and moved blocks as FROM>TO or MODULE:FROM>TO.
func scene(deployed, declared, moved string) (*Rescue, []*Object) {
	var moves []Move
	for block := range strings.FieldsSeq(moved) {
		var move Move
		if in, rest, inModule := strings.Cut(block, ":"); inModule {
			move.In, block = address(in), rest
		}
		from, to, _ := strings.Cut(block, ">")
		move.From, move.To = address(from), address(to)
		moves = append(moves, move)
	}
	var state State
	byName := map[string]*Object{}
	for pool := range strings.FieldsSeq(deployed) {
		name, at, _ := strings.Cut(pool, "=")
		byName[name] = &Object{Address: address(at)}
		state.Objects = append(state.Objects, byName[name])
	}
	var addresses []Address
	declaredAt := DeclaredAddresses{}
	for pool := range strings.FieldsSeq(declared) {
		name, at, _ := strings.Cut(pool, "=")
		if addresses = append(addresses, address(at)); byName[name] != nil {
			declaredAt[byName[name]] = address(at)
		}
	}
	return NewRescue(declaring(addresses, moves), state, declaredAt), state.Objects
}

func TestFollow(t *testing.T) {
	for _, c := range []struct{ name, deployed, declared, moved, want string }{
		{"a chain", `a=p[0]`, `a=q["a"]`, `p["a"]>q["a"] p[0]>p["a"]`, `q["a"]`},
		{"an instance before its resource", `a=p[0]`, `a=q["a"]`, `p>q p[0]>p["a"]`, `q["a"]`},
		{"a whole resource", `a=p[0] b=p[1]`, ``, `p>q`, `q[0] q[1]`},
		{"a taken instance", `a=p[0] b=p[1]`, `b=p[0]`, `p[1]>p[0]`, `p[0] p[1]`},
		{"a taken resource", `a=p[0] b=q[1]`, ``, `p>q`, `p[0] q[1]`},
		{"a whole call", `a=m.x[0]/p b=m.x[1]/p c=m.y[1]/p`, ``, `m.x>m.y`, `m.y[0]/p m.x[1]/p m.y[1]/p`},
		{"a call, then its own block", `a=m.x[0]/p[0]`, ``, `m.y:p[0]>p["a"] m.x[0]>m.y["k"]`, `m.y["k"]/p["a"]`},
		{"count added", `a=p`, `a=p[0]`, ``, `p[0]`},
		{"count removed", `a=p[0] b=p[1]`, `a=p`, ``, `p p[1]`},
		{"count added, with [0] held", `a=p b=p[0]`, `b=p[0]`, ``, `p p[0]`},
		{"count removed, with the plain address held", `a=p b=p[0]`, `a=p`, ``, `p p[0]`},
		{"count added beside a block", `a=p`, `a=p[0]`, `p["x"]>p[1]`, `p`},
		{"a cycle", `a=p[0]`, ``, `p[0]>p[1] p[1]>p[2] p[2]>p[1]`, `p[1]`},
	} {
		rescue, objects := scene(c.deployed, c.declared, c.moved)
		var ends []string
		for _, object := range objects {
			ends = append(ends, short(rescue.Route(object).End))
		}
		if got := strings.Join(ends, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestBlocks(t *testing.T) {
	for _, c := range []struct {
		name, deployed, declared, moved, want string
		forAnyInput                           bool
	}{
		{"keyed by name", `a=p[0] b=p[1]`, `b=p["b"]`, ``, `p[1]>p["b"]`, false},
		{"renamed", `a=p[0] b=p[1]`, `a=q[0] b=q[1]`, ``, `p>q`, true},
		{"renamed and reordered", `a=p[0] b=p[1]`, `b=q[0] a=q[1]`, ``, `p[0]>q[1] p[1]>q[0]`, false},
		{"renamed, with a new pool in an old place", `a=p[0] b=p[1]`, `n=q[0] b=q[1]`, ``, `p[1]>q[1]`, false},
		{"renamed after a migration", `a=p[0]`, `a=q["a"]`, `p[0]>p["a"]`, `p>q`, true},
		{"merged", `a=p["a"] b=r["b"]`, `a=q["a"] b=q["b"]`, ``, `p>q r["b"]>q["b"]`, false},
		{"half moved", `a=p["a"] b=p["b"]`, `a=q["a"] b=q["b"]`, `p["a"]>q["a"]`, `p["b"]>q["b"]`, false},
		{"into a module", `a=p["a"]`, `a=m.x/p["a"]`, ``, `p>m.x/p`, true},
		{"into one instance of a module", `a=p`, `a=m.x["a"]/p`, ``, `p>m.x["a"]/p`, false},
		{"a call renamed", `a=m.x/p[0] b=m.x/q`, `a=m.y/p[0] b=m.y/q`, ``, `m.x>m.y`, true},
		{"a call keyed by name", `a=m.x[0]/p b=m.x[1]/p`, `b=m.x["b"]/p`, ``, `m.x[1]>m.x["b"]`, false},
		{"between two calls", `a=m.x/p b=m.x/q`, `a=m.y/p b=m.x/q`, ``, `m.x/p>m.y/p`, true},
		{"a module upgraded", `a=m.x/p[0]`, `a=m.x/p["a"]`, ``, `m.x/p[0]>m.x/p["a"]`, false},
		{"inserted", `a=p[0]`, `n=p[0] a=p[1]`, ``, string(StillDeclared), false},
		{"first removed", `a=p[0] b=p[1]`, `b=p[0]`, ``, string(Taken), false},
		{"the module has a block for it", `a=m.x/p[1]`, `a=m.x/p["a"]`, `m.x:p[0]>p["a"]`, string(MovedAlready), false},
	} {
		rescue, objects := scene(c.deployed, c.declared, c.moved)
		moves, obstacle := rescue.Blocks(objects)
		var blocks []string
		for _, move := range moves {
			blocks = append(blocks, short(move.From)+">"+short(move.To))
		}
		forAnyInput := obstacle == "" && !slices.ContainsFunc(moves, func(move Move) bool { return !move.ForAnyInput() })
		if got := strings.Join(blocks, " ") + string(obstacle); got != c.want || forAnyInput != c.forAnyInput {
			t.Errorf("%s: got %s (for any input: %t), want %s", c.name, got, forAnyInput, c.want)
		}
	}
}

func TestCommands(t *testing.T) {
	for _, c := range []struct{ name, deployed, declared, moved, want string }{
		{"first removed", `a=p[0] b=p[1] c=p[2]`, `b=p[0] c=p[1]`, ``, `p[0]>p[3] p[1]>p[0] p[2]>p[1]`},
		{"inserted", `a=p[0] b=p[1]`, `n=p[0] a=p[1] b=p[2]`, ``, `p[1]>p[2] p[0]>p[1]`},
		{"swapped", `a=p[0] b=p[1]`, `b=p[0] a=p[1]`, ``, `p[0]>p[2] p[1]>p[0] p[2]>p[1]`},
		{"swapped without keys", `a=p b=q`, `b=p a=q`, ``, `p>p_old1 q>p p_old1>q`},
		{"blocks of another state", `b=p[0] a=p[1]`, `a=p["a"] b=p["b"]`, `p[0]>p["a"] p[1]>p["b"]`, `p[0]>p["b"] p[1]>p["a"]`},
		{"instances of a call", `a=m.x[0]/p b=m.x[1]/p c=m.x[1]/q`, `b=m.x[0]/p c=m.x[0]/q`, ``, `m.x[0]>m.x[2] m.x[1]>m.x[0]`},
		{"between instances of a call", `a=m.x[0]/p b=m.x[0]/q`, `a=m.x[1]/p b=m.x[0]/q`, ``, `m.x[0]/p>m.x[1]/p`},
		{"before a call is moved", `a=m.x/p[1]`, `a=m.y/p[0]`, `m.x>m.y`, `m.x/p[1]>m.x/p[0]`},
	} {
		rescue, objects := scene(c.deployed, c.declared, c.moved)
		commands, works := rescue.Commands(objects)
		var steps []string
		for _, command := range commands {
			steps = append(steps, short(command.From)+">"+short(command.To))
		}
		if got := strings.Join(steps, " "); got != c.want || !works {
			t.Errorf("%s: got %s (works: %t), want %s", c.name, got, works, c.want)
		}
	}
}

func TestAKeyStaysTextInHCLAndInAShell(t *testing.T) {
	awkward := address("p").WithKey(Named("a'b\"c $(d) `e` ${f} %{g}\\\n池"))
	if parsed, _ := ParseAddress(awkward.String()); !parsed.Equal(awkward) {
		t.Errorf("%s is read back as %s", awkward, parsed)
	}
	script := `terraform() { printf '%s\n' "$@"; }; ` + Move{From: address("p[0]"), To: awkward}.Command()
	output, err := exec.Command("sh", "-c", script).Output()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff("state\nmv\npool.p[0]\n"+awkward.String()+"\n", string(output)); diff != "" {
		t.Error(diff)
	}
}
