//go:build plans

package cloud

import (
	"encoding/json"
	"strings"
)

// Object is a JSON document of a cloud's API. A path is field names joined by dots.
type Object map[string]any

// Get is the value at a path, or nil.
func (o Object) Get(path string) any {
	field, rest, nested := strings.Cut(path, ".")
	if !nested {
		return o[field]
	}
	return o.Child(field).Get(rest)
}

// Text is the string at a path, or "".
func (o Object) Text(path string) string { return as[string](o.Get(path)) }

// True tells whether the value at a path is true.
func (o Object) True(path string) bool { return as[bool](o.Get(path)) }

// Number is the number at a path, or 0.
func (o Object) Number(path string) float64 { return as[float64](o.Get(path)) }

// List is the array at a path, or nil.
func (o Object) List(path string) []any { return as[[]any](o.Get(path)) }

// Child is the object at a path, or nil. It is not a copy.
func (o Object) Child(path string) Object { return as[map[string]any](o.Get(path)) }

// Children is the objects of the array at a path. They are not copies.
func (o Object) Children(path string) []Object {
	var children []Object
	for _, child := range o.List(path) {
		children = append(children, as[map[string]any](child))
	}
	return children
}

// Set puts a copy of a value at a path, and makes the objects on the way. Nil removes the field.
func (o Object) Set(path string, value any) {
	field, rest, nested := strings.Cut(path, ".")
	switch {
	case nested:
		if o.Child(field) == nil {
			o[field] = map[string]any{}
		}
		o.Child(field).Set(rest, value)
	case value == nil:
		delete(o, field)
	default:
		o[field] = copyJSON(value)
	}
}

// Default sets a path that is absent or holds "".
func (o Object) Default(path string, value any) {
	if old := o.Get(path); old == nil || old == "" {
		o.Set(path, value)
	}
}

// Clone is a deep copy.
func (o Object) Clone() Object { return as[map[string]any](copyJSON(o)) }

func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// copyJSON also turns Go's values into the few types that encoding/json decodes to.
func copyJSON(value any) (copied any) {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &copied)
	}
	if err != nil {
		panic(err)
	}
	return copied
}
