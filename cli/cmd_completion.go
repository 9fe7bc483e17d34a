package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"
)

// A model is a command as Kong parses it, so what is made from it cannot drift.
type model struct {
	entry
	*kong.Application
	command command
}

func models() ([]model, error) {
	var all []model
	for _, e := range commands() {
		c := e.create()
		parser, err := e.parser(c, io.Discard)
		if err != nil {
			return nil, err
		}
		all = append(all, model{e, parser.Model, c})
	}
	return all, nil
}

// spellings returns a flag's names, with their hyphens.
func spellings(flag *kong.Flag) []string {
	var names []string
	if flag.Short != 0 {
		names = append(names, "-"+string(flag.Short))
	}
	for _, name := range append([]string{flag.Name}, flag.Aliases...) {
		names = append(names, "--"+name)
	}
	if negation := flag.Tag.Negatable; negation == "_" { // Kong's mark for the usual prefix
		names = append(names, "--no-"+flag.Name)
	} else if negation != "" {
		names = append(names, "--"+negation)
	}
	return names
}

func takesFile(flag *kong.Flag) bool { return flag.PlaceHolder == "FILE" }

// argumentWords returns the words that the command's argument takes, or nil for files.
func (m model) argumentWords() []string {
	if len(m.Positional) == 0 {
		return nil
	}
	return choicesOf(m.Positional[0])
}

type completionCommand struct {
	Shell choice[shells] `arg:"" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string {
	return `Examples:

  source <(life completion bash)
  life completion zsh > "${fpath[1]}/_life"
  life completion fish > ~/.config/fish/completions/life.fish`
}

func (*completionCommand) settings() settings { return settings{} }

func (c *completionCommand) run(s *session) error {
	all, err := models()
	if err != nil {
		return err
	}
	var script strings.Builder
	switch c.Shell {
	case "bash":
		writeBash(&script, all)
	case "zsh":
		writeZsh(&script, all)
	default:
		writeFish(&script, all)
	}
	return s.print(script.String())
}

func writeBash(w *strings.Builder, all []model) {
	w.WriteString(`# bash completion for life
_life() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} flags= words=
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
  case ${COMP_WORDS[1]} in
`)
	var names []string
	for _, m := range all {
		names = append(names, m.name)
		flags, values := []string{"--help"}, ""
		for _, flag := range m.Flags {
			flags = append(flags, spellings(flag)...)
			if !flag.IsBool() {
				values += fmt.Sprintf("        %s) words='%s' ;;\n", strings.Join(spellings(flag), "|"), strings.Join(choicesOf(flag.Value), " "))
			}
		}
		fmt.Fprintf(w, "    %s)\n      flags='%s'\n      case $before in\n%s        *) words='%s' ;;\n      esac ;;\n",
			m.name, strings.Join(flags, " "), values, strings.Join(m.argumentWords(), " "))
	}
	fmt.Fprintf(w, `  esac
  ((COMP_CWORD == 1)) && words='%s' flags='--help --version'
  [[ $word == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _life life
`, strings.Join(names, " "))
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func writeZsh(w *strings.Builder, all []model) {
	escape := strings.NewReplacer("[", `\[`, "]", `\]`, ":", `\:`)
	action := func(words []string, files bool) string {
		switch {
		case words != nil:
			return "(" + strings.Join(words, " ") + ")"
		case files:
			return "_files"
		}
		return " "
	}
	w.WriteString("#compdef life\n_life() {\n  if ((CURRENT == 2)); then\n    local -a names=(\n")
	for _, m := range all {
		fmt.Fprintf(w, "      %s\n", shellQuote(m.name+":"+m.summary))
	}
	w.WriteString("    )\n    _describe command names\n    [[ $PREFIX == -* ]] && compadd -- --help --version\n    return\n  fi\n  shift words\n  ((CURRENT--))\n  case $words[1] in\n")
	for _, m := range all {
		fmt.Fprintf(w, "    %s) _arguments \\\n", m.name)
		for _, flag := range m.Flags {
			for _, name := range spellings(flag) {
				spec := name + "[" + escape.Replace(flag.Help) + "]"
				if !flag.IsBool() {
					spec += ":" + flag.PlaceHolder + ":" + action(choicesOf(flag.Value), takesFile(flag))
				}
				fmt.Fprintf(w, "      %s \\\n", shellQuote(spec))
			}
		}
		fmt.Fprintf(w, "      '--help[Show help.]' %s ;;\n", shellQuote("*:argument:"+action(m.argumentWords(), true)))
	}
	w.WriteString("  esac\n}\nif [[ $funcstack[1] == _life ]]; then _life \"$@\"; else compdef _life life; fi\n")
}

func writeFish(w *strings.Builder, all []model) {
	w.WriteString("# fish completion for life\ncomplete -c life -l help\ncomplete -c life -n __fish_use_subcommand -l version\n")
	for _, m := range all {
		fmt.Fprintf(w, "complete -c life -n __fish_use_subcommand -f -a %s -d %s\n", m.name, shellQuote(m.summary))
		start := fmt.Sprintf("complete -c life -n '__fish_seen_subcommand_from %s'", m.name)
		if words := m.argumentWords(); words != nil {
			fmt.Fprintf(w, "%s -f -a '%s'\n", start, strings.Join(words, " "))
		}
		for _, flag := range m.Flags {
			line := start
			for _, name := range spellings(flag) {
				if long, ok := strings.CutPrefix(name, "--"); ok {
					line += " -l " + long
				} else {
					line += " -s " + name[1:]
				}
			}
			if takesFile(flag) {
				line += " -r"
			} else if !flag.IsBool() {
				line += fmt.Sprintf(" -x -a '%s'", strings.Join(choicesOf(flag.Value), " "))
			}
			fmt.Fprintf(w, "%s -d %s\n", line, shellQuote(flag.Help))
		}
	}
}
