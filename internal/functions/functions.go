// Package functions implements the Terraform functions that the evaluator knows.
//
// tflint's own implementations are under the BUSL, so these are cty's where Terraform uses cty's,
// and written from Terraform's manual where it does not.
package functions

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

type implementation func(args []cty.Value) (cty.Value, error)

var errArguments = errors.New("unsuitable arguments")

// Call runs a function. One that is not implemented gives an unknown value, never an error,
// because try() would take an error for a reason to use its fallback.
func Call(name string, args []cty.Value) (cty.Value, error) {
	call, ok := table[name]
	if !ok {
		return cty.DynamicVal, nil
	}
	return call(args)
}

// Names lists the functions that Call implements.
func Names() []string { return slices.Sorted(maps.Keys(table)) }

var table = map[string]implementation{
	"abs":             standard(stdlib.AbsoluteFunc),
	"alltrue":         unary(allOrAny(cty.False)),
	"anytrue":         unary(allOrAny(cty.True)),
	"ceil":            standard(stdlib.CeilFunc),
	"chomp":           standard(stdlib.ChompFunc),
	"chunklist":       standard(stdlib.ChunklistFunc),
	"coalesce":        coalesce,
	"coalescelist":    standard(stdlib.CoalesceListFunc),
	"compact":         standard(stdlib.CompactFunc),
	"concat":          standard(stdlib.ConcatFunc),
	"contains":        standard(stdlib.ContainsFunc),
	"distinct":        standard(stdlib.DistinctFunc),
	"element":         element,
	"endswith":        textTest(strings.HasSuffix),
	"flatten":         standard(stdlib.FlattenFunc),
	"floor":           standard(stdlib.FloorFunc),
	"format":          standard(stdlib.FormatFunc),
	"formatlist":      standard(stdlib.FormatListFunc),
	"index":           index,
	"join":            standard(stdlib.JoinFunc),
	"jsondecode":      standard(stdlib.JSONDecodeFunc),
	"jsonencode":      standard(stdlib.JSONEncodeFunc),
	"keys":            standard(stdlib.KeysFunc),
	"length":          unary(length),
	"lookup":          lookup,
	"lower":           standard(stdlib.LowerFunc),
	"max":             standard(stdlib.MaxFunc),
	"merge":           standard(stdlib.MergeFunc),
	"min":             standard(stdlib.MinFunc),
	"one":             unary(one),
	"parseint":        standard(stdlib.ParseIntFunc),
	"pow":             standard(stdlib.PowFunc),
	"range":           standard(stdlib.RangeFunc),
	"regex":           standard(stdlib.RegexFunc),
	"regexall":        standard(stdlib.RegexAllFunc),
	"replace":         replace,
	"reverse":         standard(stdlib.ReverseListFunc),
	"setintersection": standard(stdlib.SetIntersectionFunc),
	"setproduct":      standard(stdlib.SetProductFunc),
	"setsubtract":     standard(stdlib.SetSubtractFunc),
	"setunion":        standard(stdlib.SetUnionFunc),
	"signum":          standard(stdlib.SignumFunc),
	"slice":           standard(stdlib.SliceFunc),
	"sort":            standard(stdlib.SortFunc),
	"split":           standard(stdlib.SplitFunc),
	"startswith":      textTest(strings.HasPrefix),
	"strcontains":     textTest(strings.Contains),
	"substr":          standard(stdlib.SubstrFunc),
	"title":           standard(stdlib.TitleFunc),
	"tobool":          conversion(cty.Bool),
	"tolist":          conversion(cty.List(cty.DynamicPseudoType)),
	"tomap":           conversion(cty.Map(cty.DynamicPseudoType)),
	"tonumber":        conversion(cty.Number),
	"toset":           conversion(cty.Set(cty.DynamicPseudoType)),
	"tostring":        conversion(cty.String),
	"trim":            standard(stdlib.TrimFunc),
	"trimprefix":      standard(stdlib.TrimPrefixFunc),
	"trimspace":       standard(stdlib.TrimSpaceFunc),
	"trimsuffix":      standard(stdlib.TrimSuffixFunc),
	"upper":           standard(stdlib.UpperFunc),
	"values":          standard(stdlib.ValuesFunc),
	"zipmap":          standard(stdlib.ZipmapFunc),
}

// standard converts each argument to its parameter's type, as HCL does before a call.
func standard(fn function.Function) implementation {
	params, rest := fn.Params(), fn.VarParam()
	return func(args []cty.Value) (cty.Value, error) {
		converted := make([]cty.Value, len(args))
		for i, arg := range args {
			param := rest
			if i < len(params) {
				param = &params[i]
			}
			if param == nil {
				return cty.DynamicVal, errArguments
			}
			var err error
			if converted[i], err = convert.Convert(arg, param.Type); err != nil {
				return cty.DynamicVal, err
			}
		}
		return fn.Call(converted)
	}
}

// unary adapts a function of one argument that must not be null.
func unary(fn func(cty.Value) (cty.Value, error)) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		switch {
		case len(args) != 1 || args[0].IsNull():
			return cty.DynamicVal, errArguments
		case !args[0].IsKnown():
			return cty.DynamicVal, nil
		}
		return fn(args[0])
	}
}

func conversion(to cty.Type) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		if len(args) != 1 {
			return cty.DynamicVal, errArguments
		}
		return convert.Convert(args[0], to)
	}
}
