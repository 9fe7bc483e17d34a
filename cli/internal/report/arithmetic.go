package report

import (
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/vm/runtime"
)

// Expr's whole numbers wrap round at 2^63, so that the area of a huge box would be
// negative. This file replaces each operation that can wrap with one whose result
// becomes a float instead, as it does in jq.

// safeArithmetic returns the options that make the replacements.
func safeArithmetic() []expr.Option {
	options := []expr.Option{expr.Patch(arithmeticPatcher{})}
	for name, function := range map[string]func(...any) (any, error){
		"+":      binary((*big.Int).Add, runtime.Add),
		"-":      binary((*big.Int).Sub, runtime.Subtract),
		"*":      binary((*big.Int).Mul, runtime.Multiply),
		"abs":    unary(absolute),
		"int":    unary(truncate),
		"sum":    sum,
		"bitshl": shiftLeft,
		"..":     endOfRange,
	} {
		options = append(options, expr.Function(replacementPrefix+name, function))
	}
	return options
}

// replacementPrefix starts the name of each replacement, as in "$+".
const replacementPrefix = "$"

// An arithmeticPatcher turns each operation that can wrap into a call of its replacement.
type arithmeticPatcher struct{}

func (arithmeticPatcher) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.UnaryNode:
		if n.Operator == "-" {
			ast.Patch(node, replacement("*", &ast.IntegerNode{Value: -1}, n.Node))
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "+", "-", "*":
			ast.Patch(node, replacement(n.Operator, n.Left, n.Right))
		case "..":
			ast.Patch(&n.Left, replacement("..", n.Left))
			ast.Patch(&n.Right, replacement("..", n.Right))
		}
	case *ast.BuiltinNode:
		hasPredicate := n.Name == "sum" && len(n.Arguments) == 2
		switch {
		case hasPredicate:
			// sum(list, predicate) means sum(map(list, predicate)).
			ast.Patch(node, replacement("sum", &ast.BuiltinNode{Name: "map", Arguments: n.Arguments}))
		case n.Name == "sum", n.Name == "abs", n.Name == "int", n.Name == "bitshl":
			ast.Patch(node, replacement(n.Name, n.Arguments...))
		}
	}
}

func replacement(name string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: replacementPrefix + name}, Arguments: arguments}
}

// A wholePatcher makes a whole number of a literal such as 1e6, where Expr would
// refuse a float. An example is "generation % 1e6 == 0".
type wholePatcher struct{}

func (wholePatcher) Visit(node *ast.Node) {
	operation, ok := (*node).(*ast.BinaryNode)
	if !ok || operation.Operator != "%" && operation.Operator != ".." {
		return
	}
	for _, operand := range []*ast.Node{&operation.Left, &operation.Right} {
		literal, ok := (*operand).(*ast.FloatNode)
		if ok && fitsInt(literal.Value) && literal.Value == math.Trunc(literal.Value) {
			ast.Patch(operand, &ast.IntegerNode{Value: int(literal.Value)})
		}
	}
}

func fitsInt(x float64) bool { return math.Abs(x) < math.MaxInt }

// intOrFloat returns n as an int if it fits one, and otherwise as the nearest float.
func intOrFloat(n *big.Int) any {
	if n.IsInt64() {
		return int(n.Int64())
	}
	nearest, _ := n.Float64()
	return nearest
}

// binary returns an operation that uses exact for two whole numbers, and usual
// for anything else, such as floats or text.
func binary[T any](exact func(result, a, b *big.Int) *big.Int, usual func(a, b any) T) func(...any) (any, error) {
	return func(operands ...any) (any, error) {
		a, aIsWhole := operands[0].(int)
		b, bIsWhole := operands[1].(int)
		if !aIsWhole || !bIsWhole {
			return usual(operands[0], operands[1]), nil
		}
		return intOrFloat(exact(new(big.Int), big.NewInt(int64(a)), big.NewInt(int64(b)))), nil
	}
}

// unary adapts a function of one value that cannot fail.
func unary(function func(any) any) func(...any) (any, error) {
	return func(arguments ...any) (any, error) { return function(arguments[0]), nil }
}

func absolute(value any) any {
	if n, isWhole := value.(int); isWhole {
		return intOrFloat(new(big.Int).Abs(big.NewInt(int64(n))))
	}
	return builtin.Abs(value)
}

func truncate(value any) any {
	if x, isFloat := value.(float64); isFloat && !fitsInt(x) {
		return x // A float so large has no fraction to drop.
	}
	return builtin.Int(value)
}

func sum(arguments ...any) (total any, err error) {
	add := binary((*big.Int).Add, runtime.Add)
	total = 0
	list := reflect.ValueOf(arguments[0])
	for i := 0; i < list.Len() && err == nil; i++ {
		total, err = add(total, list.Index(i).Interface())
	}
	return total, err
}

func shiftLeft(arguments ...any) (any, error) {
	const mostBits = 1024 // Any longer shift is infinite as a float too.
	n, nIsWhole := arguments[0].(int)
	bits, bitsIsWhole := arguments[1].(int)
	if !nIsWhole || !bitsIsWhole || bits < 0 {
		return nil, fmt.Errorf("cannot shift %v by %v bits", arguments[0], arguments[1])
	}
	return intOrFloat(new(big.Int).Lsh(big.NewInt(int64(n)), uint(min(bits, mostBits)))), nil
}

// endOfRange refuses an end so far out that the length of its range could wrap.
func endOfRange(arguments ...any) (any, error) {
	if math.Abs(runtime.ToFloat64(arguments[0])) >= 1<<62 {
		return nil, fmt.Errorf("%v is too large for the end of a range", arguments[0])
	}
	return arguments[0], nil
}
