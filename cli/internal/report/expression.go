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
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if key == "" {
				continue
			}
			if !yield(key, field) {
				return
			}
		}
	}
}

// plain returns a value of a report as an expression sees it. Pointers are
// followed, structs become maps, and every whole number becomes an int.
func plain(v reflect.Value) any {
	if n, isBig := v.Interface().(*big.Int); isBig {
		return cappedInt(n)
	}
	switch {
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

// cappedInt returns 0 for nil, and the largest int for a number too large to be one.
func cappedInt(n *big.Int) int {
	switch {
	case n == nil:
		return 0
	case !n.IsInt64():
		return math.MaxInt
	}
	return int(n.Int64())
}

// typeOf describes a result of [plain] to the type checker.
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
	keys := plain(reflect.ValueOf(Report{}))
	checks := []expr.Option{expr.Env(typeOf(keys))}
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

// lookUpName is what a compiled expression calls [lookUp].
const lookUpName = "$key"

// A keyPatcher replaces each key in an expression with a call of [lookUp].
type keyPatcher struct{ expression *Expression }

func (p keyPatcher) Visit(node *ast.Node) {
	name, ok := (*node).(*ast.IdentifierNode)
	if !ok {
		return
	}
	for key, field := range keysOf(reflect.TypeFor[Report]()) {
		if key != name.Value {
			continue
		}
		if needsStepping(key) {
			p.expression.costly = true
		}
		ast.Patch(node, &ast.CallNode{
			Callee: &ast.IdentifierNode{Value: lookUpName},
			Arguments: []ast.Node{
				&ast.IdentifierNode{Value: "$env"}, // This is Expr's name for the report.
				&ast.StringNode{Value: key},
				&ast.IntegerNode{Value: field.Index[0]},
			},
		})
	}
}

// A findError is a failure to find a key, rather than a fault of the expression.
type findError struct{ error }

// lookUp finds a key in a report. Its arguments are those that [keyPatcher] gives it.
func lookUp(arguments ...any) (any, error) {
	r := arguments[0].(*Report)
	key := arguments[1].(string)
	field := arguments[2].(int)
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
	if err != nil {
		return false, err
	}
	holds, ok := value.(bool)
	if !ok {
		return false, e.quote(fmt.Errorf("expected true or false, but got %T", value))
	}
	return holds, nil
}

// quote adds the expression's text to an error, with a caret at the fault.
func (e *Expression) quote(err error) error {
	if err == nil {
		return nil
	}
	fault := &format.Error{Problem: err.Error()}
	offset := 0
	if placed, ok := errors.AsType[*file.Error](err); ok {
		fault.Problem = placed.Message
		// Expr counts characters, but Quote counts bytes.
		runes := []rune(e.text)
		before := runes[:min(placed.From, len(runes))]
		offset = len(string(before))
	}
	if strings.HasPrefix(fault.Problem, "unknown name") {
		fault.Hint = "the names are " + strings.Join(allKeys(), ", ") + `; text needs quotes, as in fate == "still"`
	}
	return fault.Quote([]byte(e.text), offset)
}
