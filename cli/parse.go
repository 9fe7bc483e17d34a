package cli

import (
	"errors"
	"io"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"
)

// parser builds the model of one struct of flags.
func (e entry) parser(flags any) (*kong.Kong, error) {
	return kong.New(flags,
		kong.Name(e.title()),
		kong.Description(e.summary),
		kong.Writers(io.Discard, io.Discard),
		kong.NoDefaultHelp(),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeText)),
	)
}

// decodeText reads a string byte for byte. Kong's own decoder replaces bytes that
// are not UTF-8, which would turn a file's name into that of another.
func decodeText(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	target.SetString(token.String())
	return err
}

// beforeOperands returns the arguments before any "--", which are those that may be flags.
func beforeOperands(args []string) []string {
	if end := slices.Index(args, "--"); end >= 0 {
		return args[:end]
	}
	return args
}

// parse returns the command that args describe.
func (e entry) parse(args []string) (command, error) {
	c := e.create()
	parser, err := e.parser(c)
	if err != nil {
		return nil, err
	}
	if _, err := parser.Parse(args); err != nil {
		if parse, ok := errors.AsType[*kong.ParseError](err); ok {
			err = parse.Unwrap()
		}
		err = explainArguments(err, parser.Model, args)
		return nil, usageError{explainUnknownFlag(err, parser.Model, beforeOperands(args))}
	}
	return c, nil
}
