package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"assay/internal/suggest"
)

// explainFlag adds the likely fix to an error about a flag.
func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		typed := "--" + unknown.GetSpecifiedName()
		if near := suggest.Nearest(typed, names, 1); len(near) > 0 && len(typed) > 4 && suggest.Distance(typed, near[0]) <= 3 {
			return fmt.Errorf("%w; did you mean %s?", err, near[0])
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		switch flag := invalid.GetFlag(); flag.Value.Type() {
		case "duration":
			return fmt.Errorf("--%s cannot be %q: write a time with its unit, such as 500ms, 60s or 5m", flag.Name, invalid.GetValue())
		case "int", "int64", "uint64":
			return fmt.Errorf("--%s cannot be %q: write a whole number, such as 4", flag.Name, invalid.GetValue())
		case "float64":
			return fmt.Errorf("--%s cannot be %q: write a number, such as 50 or 0.5", flag.Name, invalid.GetValue())
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// clearsOnEmpty annotates a command in which an empty flag clears a saved setting.
const clearsOnEmpty = "clears on empty"

// refuseEmpty refuses a flag with nothing in it, which is what a shell makes of an unset
// variable. Ignored, it would run with no credentials, no filter or another address.
func refuseEmpty(cmd *cobra.Command) (err error) {
	if cmd.Annotations[clearsOnEmpty] != "" {
		return nil
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		empty := len(values) == 0 || slices.ContainsFunc(values, func(v string) bool { return strings.TrimSpace(v) == "" })
		if empty && !slices.Contains([]string{"baseline", "body", "message", "note"}, f.Name) {
			err = fmt.Errorf("--%s is empty: if it comes from a variable, set that; otherwise leave the flag out", f.Name)
		}
	})
	return err
}

// takes accepts from least to most arguments, and otherwise shows the usage line.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > 0 && args[0] == "": // it would stand for the project last used, or the latest run
			return fmt.Errorf("an argument is empty (if it comes from a variable, set that); usage: %s", cmd.UseLine())
		case len(args) > most && strings.HasPrefix(args[most], "http") && cmd.Flags().Lookup("url") != nil:
			return fmt.Errorf("too many arguments (the API's address goes after --url); usage: %s", cmd.UseLine())
		case len(args) > most && cmd.Flags().Lookup("message") != nil:
			return fmt.Errorf(`a message goes after -m, in quotes: %s -m "run the tests"`, cmd.CommandPath())
		case len(args) > most:
			// The argument is not shown: it is often half of an unquoted header.
			return fmt.Errorf("too many arguments (quote a value that has spaces); usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// action is a command with no flags and a fixed number of arguments.
func action(use, short string, arguments int, do func(context.Context, []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: takes(arguments, arguments),
		RunE: func(cmd *cobra.Command, args []string) error { return do(cmd.Context(), args) },
	}
}

// lists is the arguments of a command that lists things, and has others under it. "list" may be said too.
func lists(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || len(args) == 1 && args[0] == "list" {
		return nil
	}
	names := []string{"list"}
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return fmt.Errorf("%s has no command %q; %s", cmd.CommandPath(), args[0], suggest.Hint(args[0], names))
}
