package report

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"reflect"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"

	"life/format"
)

// An Expression computes something from the keys of a report. In it, what does
// not apply is 0 or "".
type Expression struct {
	program *vm.Program
	text    string
	costly  bool
}

// allKeys returns the names that an expression may use.
func allKeys() (names []string) {
	for key := range keysOf(reflect.TypeFor[Report]()) {
		names = append(names, key)
	}
	return names
}

// keysOf yields the fields of a struct that have a name in JSON.
func keysOf(t reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for field := range t.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && !yield(key, field) {
				return
			}
		}
	}
}

// plain returns a value of a report as an expression sees it: with no pointers,
// every whole number an int, capped if need be, and a struct as a map.
func plain(v reflect.Value) any {
	switch n, isBig := v.Interface().(*big.Int); {
	case isBig && n == nil:
		return 0
	case isBig && !n.IsInt64():
		return math.MaxInt
	case isBig:
		return int(n.Int64())
	case v.Kind() == reflect.Pointer && v.IsNil():
		return plain(reflect.Zero(v.Type().Elem()))
	case v.Kind() == reflect.Pointer:
		return plain(v.Elem())
	case v.Kind() == reflect.Struct:
		members := map[string]any{}
		for key, field := range keysOf(v.Type()) {
			members[key] = plain(v.FieldByIndex(field.Index))
		}
		return members
	case v.CanInt():
		return int(v.Int())
	case v.CanUint():
		return int(min(v.Uint(), math.MaxInt))
	}
	return v.Interface()
}

// typeOf describes what plain returns.
func typeOf(value any) types.Type {
	members, ok := value.(map[string]any)
	if !ok {
		return types.TypeOf(value)
	}
	described := types.Map{}
	for key, member := range members {
		described[key] = typeOf(member)
	}
	return described
}

// Compile checks an expression, which must be true or false if it is a test.
// A fault is a [*format.Error] with a caret.
func Compile(text string, isTest bool) (*Expression, error) {
	e := &Expression{text: text}
	checks := []expr.Option{expr.Env(typeOf(plain(reflect.ValueOf(Report{}))))}
	if isTest {
		checks = append(checks, expr.AsBool())
	}
	if _, err := expr.Compile(text, checks...); err != nil {
		return nil, e.quote(err)
	}
	// For running, each key becomes a call, so that it is found only if it is reached.
	var err error
	e.program, err = expr.Compile(text, expr.Patch(keyPatcher{e}), expr.Function(lookUpName, lookUp))
	return e, e.quote(err)
}

const lookUpName = "$key"

type keyPatcher struct{ expression *Expression }

func (p keyPatcher) Visit(node *ast.Node) {
	name, ok := (*node).(*ast.IdentifierNode)
	if !ok {
		return
	}
	for key, field := range keysOf(reflect.TypeFor[Report]()) {
		if key == name.Value {
			p.expression.costly = p.expression.costly || partsFor(key)&^rulePart != 0
			ast.Patch(node, &ast.CallNode{
				Callee:    &ast.IdentifierNode{Value: lookUpName},
				Arguments: []ast.Node{&ast.IdentifierNode{Value: "$env"}, &ast.StringNode{Value: key}, &ast.IntegerNode{Value: field.Index[0]}},
			})
		}
	}
}

// A findError is a failure to find a key, rather than a fault of the expression.
type findError struct{ error }

func lookUp(arguments ...any) (any, error) {
	r, key, field := arguments[0].(*Report), arguments[1].(string), arguments[2].(int)
	if err := r.Find(key); err != nil {
		return nil, findError{err}
	}
	return plain(reflect.ValueOf(r).Elem().Field(field)), nil
}

// IsCostly reports whether the expression names a key that takes stepping to find.
func (e *Expression) IsCostly() bool { return e.costly }

// Of returns the expression's value for a report.
func (e *Expression) Of(r *Report) (any, error) {
	value, err := expr.Run(e.program, r)
	if failure, ok := errors.AsType[findError](err); ok {
		return nil, failure.error
	}
	return value, e.quote(err)
}

// Holds returns the value of a test.
func (e *Expression) Holds(r *Report) (bool, error) {
	value, err := e.Of(r)
	holds, ok := value.(bool)
	if err == nil && !ok {
		err = e.quote(fmt.Errorf("expected true or false, but got %T", value))
	}
	return holds, err
}

func (e *Expression) quote(err error) error {
	if err == nil {
		return nil
	}
	fault, at := &format.Error{Problem: err.Error()}, 0
	if placed, ok := errors.AsType[*file.Error](err); ok {
		runes := []rune(e.text)
		fault.Problem, at = placed.Message, len(string(runes[:min(placed.From, len(runes))]))
	}
	if strings.HasPrefix(fault.Problem, "unknown name") {
		fault.Hint = "the names are " + strings.Join(allKeys(), ", ") + `; text needs quotes, as in fate == "still"`
	}
	return fault.Quote([]byte(e.text), at)
}
