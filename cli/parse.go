package cli

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// parser builds the model of one struct of flags.
func (e entry) parser(flags any, stdout io.Writer) (*kong.Kong, error) {
	return kong.New(flags,
		kong.Name(e.title()),
		kong.Description(e.summary),
		kong.Writers(stdout, io.Discard),
		kong.NoDefaultHelp(),
		kong.HelpOptions{WrapUpperBound: 100},
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeText)),
	)
}

// decodeText keeps a word's bytes. Kong would replace those that are not UTF-8,
// and so name another file.
func decodeText(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	target.SetString(token.String())
	return err
}

// beforeOperands returns the arguments that may be flags.
func beforeOperands(args []string) []string {
	if end := slices.Index(args, "--"); end >= 0 {
		return args[:end]
	}
	return args
}

// parse fills a command from its arguments.
func (e entry) parse(c command, args []string) error {
	if e.parseTyped(c, args) {
		return nil
	}
	parser, err := e.parser(c, io.Discard)
	if err != nil {
		return err
	}
	if _, err := parser.Parse(args); err != nil {
		if parse, ok := errors.AsType[*kong.ParseError](err); ok {
			err = parse.Unwrap()
		}
		return usageError{explainUnknownFlag(err, parser.Model, beforeOperands(args))}
	}
	return nil
}

// parseTyped gives Kong only the flags that were typed, since a model of all of
// them takes longer than a short job. If it reports false, c is as it was.
func (e entry) parseTyped(c command, args []string) bool {
	all := reflect.ValueOf(c).Elem()
	typed := slices.DeleteFunc(reflect.VisibleFields(all.Type()), func(field reflect.StructField) bool {
		return field.Anonymous || !field.IsExported() || !isNeeded(field, args)
	})
	few := reflect.New(reflect.StructOf(typed))
	parser, err := e.parser(few.Interface(), io.Discard)
	if err != nil {
		return false
	}
	if _, err := parser.Parse(args); err != nil {
		return false
	}
	for i, field := range typed {
		all.FieldByIndex(field.Index).Set(few.Elem().Field(i))
	}
	return true
}

// isNeeded may miss a flag under another name, which the whole model then finds.
func isNeeded(field reflect.StructField, args []string) bool {
	return slices.ContainsFunc([]string{"arg", "default", "env"}, func(key string) bool {
		_, hasValueUntyped := field.Tag.Lookup(key)
		return hasValueUntyped
	}) || slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		short := field.Tag.Get("short")
		return strings.HasPrefix(name, "--") && strings.EqualFold(strings.ReplaceAll(name, "-", ""), field.Name) ||
			short != "" && strings.HasPrefix(name, "-"+short)
	})
}
