package cli

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
)

// parsePlain fills a command as Kong would, but builds no model, which would take
// a tenth of a short job. It knows only operands and flags that are words of their
// own. For anything else, and for any fault, it reports false and spoils c.
func parsePlain(c command, args []string) bool {
	flags := reflect.ValueOf(c).Elem()
	var operands, named []reflect.StructField
	for _, field := range reflect.VisibleFields(flags.Type()) {
		if hasTag(field, "arg") {
			operands = append(operands, field)
		} else if field.IsExported() {
			named = append(named, field)
		}
	}
	for scan := kong.Scan(args...); !scan.Peek().IsEOL(); {
		var field reflect.StructField
		if scan.Peek().IsValue() && len(operands) > 0 {
			field, operands = operands[0], operands[1:]
		} else {
			word := scan.Pop().String()
			i := slices.IndexFunc(named, func(field reflect.StructField) bool { return isFlag(word, field) })
			if i < 0 {
				return false
			}
			field = named[i]
		}
		if decodePlain(scan, field, flags.FieldByIndex(field.Index)) != nil {
			return false
		}
	}
	return len(operands) == 0 || hasTag(operands[0], "optional")
}

func hasTag(field reflect.StructField, key string) bool {
	_, has := field.Tag.Lookup(key)
	return has
}

func isFlag(word string, field reflect.StructField) bool {
	if name, isLong := strings.CutPrefix(word, "--"); isLong {
		return name == flagName(field)
	}
	return len(word) == 2 && word == "-"+field.Tag.Get("short")
}

func flagName(field reflect.StructField) string {
	if name := field.Tag.Get("name"); name != "" {
		return name
	}
	var name strings.Builder
	for i, c := range field.Name {
		if i > 0 && unicode.IsUpper(c) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(c))
	}
	return name.String()
}

func decodePlain(scan *kong.Scanner, field reflect.StructField, target reflect.Value) error {
	if hasTag(field, "min") || hasTag(field, "max") { // only Kong can put these in a Tag
		return errors.ErrUnsupported
	}
	flag := &kong.Flag{PlaceHolder: field.Tag.Get("placeholder")}
	ctx := &kong.DecodeContext{Scan: scan, Value: &kong.Value{Name: flagName(field), Flag: flag, Tag: &kong.Tag{}}}
	switch value := target.Addr().Interface().(type) {
	case kong.MapperValue:
		return value.Decode(ctx)
	case *string:
		return decodeText(ctx, target)
	case *bool:
		*value = true
	case *[]string:
		for scan.Peek().IsValue() {
			*value = append(*value, scan.Pop().String())
		}
	default:
		return errors.ErrUnsupported
	}
	return nil
}
