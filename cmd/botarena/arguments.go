package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// exactString keeps an argument's bytes. Kong's own mapper would damage a file name that is not UTF-8.
func exactString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// flagsFirst lets flags stand between a command's BOTs. Kong ends a list of arguments at the first flag.
func flagsFirst(model *kong.Application, args []string) []string {
	index := slices.IndexFunc(model.Children, func(command *kong.Node) bool { return command.Name == args[0] })
	if index < 0 || !slices.ContainsFunc(model.Children[index].Positional, (*kong.Value).IsSlice) {
		return args
	}
	takesValue := map[string]bool{}
	for _, flag := range model.Children[index].Flags {
		takesValue["-"+string(flag.Short)] = !flag.IsBool()
		for _, name := range append([]string{flag.Name}, flag.Aliases...) {
			takesValue["--"+name] = !flag.IsBool()
		}
	}
	flags, others := []string{args[0]}, []string{"--"}
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, others, args[i+1:])
		case !strings.HasPrefix(arg, "-"):
			others = append(others, arg)
		case !takesValue[arg]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return append(flags, arg) // for kong to say that its value is missing
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	return append(flags, others...)
}
