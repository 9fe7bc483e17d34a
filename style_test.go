package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// eachNode visits the syntax of every Go file in and below a folder.
func eachNode(t *testing.T, folder string, visit func(ast.Node, token.Position)) {
	t.Helper()
	files := token.NewFileSet()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			visit(node, files.Position(node.Pos()))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestConditionsHideNoWork(t *testing.T) {
	eachNode(t, ".", func(node ast.Node, at token.Position) {
		var first ast.Stmt
		switch n := node.(type) {
		case *ast.IfStmt:
			first = n.Init
		case *ast.SwitchStmt:
			first = n.Init
		}
		assignment, isAssignment := first.(*ast.AssignStmt)
		onlyDeclares := isAssignment && assignment.Tok == token.DEFINE
		if first != nil && !onlyDeclares {
			t.Errorf("%s: give this statement a line of its own", at)
		}
	})
}

func TestALineHasOneEffect(t *testing.T) {
	eachNode(t, ".", func(node ast.Node, at token.Position) {
		var values []ast.Expr
		switch n := node.(type) {
		case *ast.AssignStmt:
			values = n.Rhs
		case *ast.ValueSpec:
			values = n.Values
		}
		// A pair may be one thing, such as x and y.
		if len(values) > 2 {
			t.Errorf("%s: give each of these values a line of its own", at)
		}
	})
}

func TestOnlyTheCommandLineNamesFlags(t *testing.T) {
	flag := regexp.MustCompile(`--[a-z]`)
	for _, folder := range []string{"engine", "format", "internal", "pipe"} {
		eachNode(t, folder, func(node ast.Node, at token.Position) {
			if text, ok := node.(*ast.BasicLit); ok && flag.MatchString(text.Value) && !strings.HasSuffix(at.Filename, "_test.go") {
				t.Errorf("%s: return a kind of error, and give it a hint in cli/hints.go", at)
			}
		})
	}
}
