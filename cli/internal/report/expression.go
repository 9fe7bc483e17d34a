package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"

	"life/format"
)

// An Expression computes something from the keys of a report. In it, what does
// not apply is 0 or "".
type Expression struct {
	program *vm.Program
	text    string

	keys        []usedKey
	testsValues bool // it has a comparison or a choice
}

// A usedKey is a key that an expression names.
type usedKey struct {
	name   string
	field  int    // its index in a [Report]
	member string // such as "period" in outcome.period, or ""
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
// followed, structs become maps, and every whole number becomes an int, or a float
// if it is too large for that.
func plain(v reflect.Value) any {
	if n, isBig := v.Interface().(*big.Int); isBig {
		return intOrFloat(cmp.Or(n, new(big.Int)))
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
		return intOrFloat(new(big.Int).SetUint64(v.Uint()))
	}
	return v.Interface()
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
	if err := check(text, isTest); err != nil {
		return nil, e.quote(err)
	}
	// For running, each key becomes a call, so that it is found only if it is reached.
	options := []expr.Option{expr.Patch(wholePatcher{}), expr.Patch(keyPatcher{e}), expr.Function(lookUpName, lookUp)}
	var err error
	e.program, err = expr.Compile(text, append(options, safeArithmetic()...)...)
	return e, e.quote(err)
}

// check returns the first fault in an expression's syntax, names or types.
func check(text string, isTest bool) error {
	tree, err := parser.Parse(text)
	if err != nil {
		return err
	}
	var finder nilFinder
	ast.Walk(&tree.Node, &finder)
	if finder.fault != nil {
		return finder.fault
	}
	keys := plain(reflect.ValueOf(Report{}))
	options := []expr.Option{expr.Env(typeOf(keys)), expr.Patch(wholePatcher{})}
	if isTest {
		options = append(options, expr.AsBool())
	}
	_, err = expr.Compile(text, options...)
	return err
}

// lookUpName is what a compiled expression calls [lookUp].
const lookUpName = "$key"

// A keyPatcher replaces each key in an expression with a call of [lookUp], and
// notes in the expression what it has met.
type keyPatcher struct{ expression *Expression }

func (p keyPatcher) Visit(node *ast.Node) {
	if testsValues(*node) {
		p.expression.testsValues = true
	}
	if member, ok := (*node).(*ast.MemberNode); ok {
		p.askOnlyFor(member)
	}
	name, ok := (*node).(*ast.IdentifierNode)
	if !ok {
		return
	}
	for key, field := range keysOf(reflect.TypeFor[Report]()) {
		if key != name.Value {
			continue
		}
		p.expression.keys = append(p.expression.keys, usedKey{name: key, field: field.Index[0]})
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

// askOnlyFor narrows the call of [lookUp] in a node such as stats.mod, so that the key's
// other members are not found. The call is there already, since children are visited first.
func (p keyPatcher) askOnlyFor(member *ast.MemberNode) {
	call, isCall := member.Node.(*ast.CallNode)
	property, isNamed := member.Property.(*ast.StringNode)
	if !isCall || !isNamed || call.Callee.String() != lookUpName {
		return
	}
	if key, ok := call.Arguments[1].(*ast.StringNode); ok {
		key.Value += "." + property.Value
		latest := &p.expression.keys[len(p.expression.keys)-1]
		latest.member = property.Value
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

// IsCostly reports whether the expression names a key that takes real work to find.
func (e *Expression) IsCostly() bool {
	return slices.ContainsFunc(e.keys, func(key usedKey) bool { return isCostly(key.name) })
}

// Of returns the expression's value for a report.
func (e *Expression) Of(r *Report) (any, error) {
	value, err := expr.Run(e.program, r)
	if failure, ok := errors.AsType[findError](err); ok {
		return nil, failure.error
	}
	return value, e.quote(err)
}

// TextOf returns the expression's value as text, which is equal for equal values.
func (e *Expression) TextOf(r *Report) (string, error) {
	value, err := e.Of(r)
	text := fmt.Sprintf("%#v", value) // Maps print in the order of their keys.
	// Soups numbered 2^63 and 2^63+1 are different, though as floats their numbers are equal.
	for _, key := range e.keys {
		field := reflect.ValueOf(r).Elem().Field(key.field)
		if rounded, isFloat := plain(field).(float64); isFloat {
			exact, _ := json.Marshal(field.Interface()) // A whole number always has a JSON form.
			text = strings.ReplaceAll(text, fmt.Sprintf("%#v", rounded), string(exact))
		}
	}
	return text, err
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
	switch {
	case strings.HasPrefix(fault.Problem, neverNil), fault.Problem == "unknown name null":
		fault.Hint = nilHint
	case fault.Problem == `unexpected token Operator("=")`:
		fault.Hint = "to compare, write ==, as in 'period == 2'"
	case strings.HasSuffix(fault.Problem, "integer divide by zero"):
		fault.Problem = "the divisor is 0"
		fault.Hint = "a key that does not apply is 0, so test it first, as in 'period > 0 && generation % period == 0'"
	case strings.HasPrefix(fault.Problem, "unknown name"):
		fault.Hint = "the names are " + strings.Join(allKeys(), ", ") + `; text needs quotes, as in fate == "still"`
	}
	return fault.Quote([]byte(e.text), offset)
}
