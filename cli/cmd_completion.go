package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"life/cli/internal/shell"
)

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

const bashStart = `# bash completion for life
_life() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} flags= words=
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
  case ${COMP_WORDS[1]} in
`

// bashEnd is a format that takes the names of the commands.
const bashEnd = `  esac
  ((COMP_CWORD == 1)) && words='%s' flags='--help --version'
  [[ $word == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _life life
`

func writeBash(w *strings.Builder, all []model) {
	w.WriteString(bashStart)
	var names []string
	for _, m := range all {
		names = append(names, m.name)
		writeBashCase(w, m)
	}
	fmt.Fprintf(w, bashEnd, strings.Join(names, " "))
}

// writeBashCase sets one command's flags, and the words that may follow each of them.
func writeBashCase(w *strings.Builder, m model) {
	flags := append([]string{"--help"}, flagNames(m.Application)...)
	fmt.Fprintf(w, "    %s)\n", m.name)
	fmt.Fprintf(w, "      flags='%s'\n", strings.Join(flags, " "))
	w.WriteString("      case $before in\n")
	for _, flag := range m.Flags {
		if !flag.IsBool() {
			pattern := strings.Join(spellings(flag), "|")
			fmt.Fprintf(w, "        %s) words='%s' ;;\n", pattern, strings.Join(choicesOf(flag.Value), " "))
		}
	}
	fmt.Fprintf(w, "        *) words='%s' ;;\n", strings.Join(m.argumentWords(), " "))
	w.WriteString("      esac ;;\n")
}

// The list of commands goes after zshStart, and their cases after zshMiddle.
const (
	zshStart = `#compdef life
_life() {
  if ((CURRENT == 2)); then
    local -a names=(
`
	zshMiddle = `    )
    _describe command names
    [[ $PREFIX == -* ]] && compadd -- --help --version
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
`
	zshEnd = `  esac
}
if [[ $funcstack[1] == _life ]]; then _life "$@"; else compdef _life life; fi
`
)

func writeZsh(w *strings.Builder, all []model) {
	w.WriteString(zshStart)
	for _, m := range all {
		fmt.Fprintf(w, "      %s\n", shell.Quote(m.name+":"+m.summary))
	}
	w.WriteString(zshMiddle)
	for _, m := range all {
		writeZshCase(w, m)
	}
	w.WriteString(zshEnd)
}

func writeZshCase(w *strings.Builder, m model) {
	escape := strings.NewReplacer("[", `\[`, "]", `\]`, ":", `\:`)
	fmt.Fprintf(w, "    %s) _arguments \\\n", m.name)
	for _, flag := range m.Flags {
		for _, name := range spellings(flag) {
			spec := name + "[" + escape.Replace(flag.Help) + "]"
			if !flag.IsBool() {
				spec += ":" + flag.PlaceHolder + ":" + zshAction(choicesOf(flag.Value), takesFile(flag))
			}
			fmt.Fprintf(w, "      %s \\\n", shell.Quote(spec))
		}
	}
	arguments := "*:argument:" + zshAction(m.argumentWords(), true)
	fmt.Fprintf(w, "      '--help[Show help.]' %s ;;\n", shell.Quote(arguments))
}

// zshAction tells zsh what to offer: the words if there are any, else files or nothing.
func zshAction(words []string, files bool) string {
	switch {
	case words != nil:
		return "(" + strings.Join(words, " ") + ")"
	case files:
		return "_files"
	}
	return " "
}

const fishStart = `# fish completion for life
complete -c life -l help
complete -c life -n __fish_use_subcommand -l version
`

func writeFish(w *strings.Builder, all []model) {
	w.WriteString(fishStart)
	for _, m := range all {
		fmt.Fprintf(w, "complete -c life -n __fish_use_subcommand -f -a %s -d %s\n", m.name, shell.Quote(m.summary))
		afterCommand := fmt.Sprintf("complete -c life -n '__fish_seen_subcommand_from %s'", m.name)
		if words := m.argumentWords(); words != nil {
			fmt.Fprintf(w, "%s -f -a '%s'\n", afterCommand, strings.Join(words, " "))
		}
		for _, flag := range m.Flags {
			fmt.Fprintf(w, "%s%s -d %s\n", afterCommand, fishOptions(flag), shell.Quote(flag.Help))
		}
	}
}

// fishOptions describes a flag to fish, as in " -s o -l output -r".
func fishOptions(flag *kong.Flag) string {
	var options string
	for _, name := range spellings(flag) {
		if long, isLong := strings.CutPrefix(name, "--"); isLong {
			options += " -l " + long
		} else {
			options += " -s " + strings.TrimPrefix(name, "-")
		}
	}
	switch {
	case takesFile(flag):
		options += " -r"
	case !flag.IsBool():
		options += fmt.Sprintf(" -x -a '%s'", strings.Join(choicesOf(flag.Value), " "))
	}
	return options
}
