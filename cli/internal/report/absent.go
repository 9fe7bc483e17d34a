package report

import (
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
)

// A key that does not apply is null in JSON, but 0 or "" in an expression. This
// file keeps that difference from giving a wrong answer in silence.

const neverNil = "no key is ever nil"

// nilHint says what to write in place of nil.
const nilHint = `what does not apply is 0 or "", so write apgcode != "" or period > 0`

// A nilFinder looks for a test for nil, which no key would ever meet.
type nilFinder struct{ fault *file.Error }

func (f *nilFinder) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.NilNode:
		f.fault = &file.Error{Location: n.Location(), Message: neverNil}
	case *ast.BinaryNode:
		// "period ?? 0" does what its writer means, but "period ?? 1" does not.
		if n.Operator == "??" && isKey(n.Left) && !isBlank(n.Right) {
			f.fault = &file.Error{Location: n.Location(), Message: neverNil + ", so ?? would do nothing"}
		}
	}
}

// isKey reports whether a node is a key or a member of one, such as outcome.kind.
func isKey(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return slices.Contains(allKeys(), n.Value)
	case *ast.MemberNode:
		return isKey(n.Node)
	case *ast.ChainNode:
		return isKey(n.Node)
	}
	return false
}

func isBlank(node ast.Node) bool { return node.String() == "0" || node.String() == `""` }

// testsValues reports whether a node compares or chooses.
func testsValues(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ConditionalNode:
		return true
	case *ast.BinaryNode:
		return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, n.Operator)
	}
	return false
}

// MissingKey returns a key that the expression uses and that does not apply to
// the report, or "" if there is none. Call it after [Expression.Of].
//
// An expression that tests values, such as `apgcode != "" ? apgcode : name`, is
// taken to allow for missing keys.
func (e *Expression) MissingKey(r *Report) string {
	if e.testsValues {
		return ""
	}
	for _, key := range e.keys {
		value := reflect.ValueOf(r).Elem().Field(key.field)
		for value.Kind() == reflect.Pointer {
			if value.IsNil() {
				return key.name
			}
			value = value.Elem()
		}
		if lacksMember(value, key.member) {
			return key.name + "." + key.member
		}
	}
	return ""
}

// lacksMember reports whether a key has a member of that name which is null in JSON.
func lacksMember(key reflect.Value, member string) bool {
	if key.Kind() != reflect.Struct {
		return false
	}
	for name, field := range keysOf(key.Type()) {
		if name == member {
			value := key.FieldByIndex(field.Index)
			canBeNil := value.Kind() == reflect.Pointer || value.Kind() == reflect.Map
			return canBeNil && value.IsNil()
		}
	}
	return false
}
