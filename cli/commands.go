package cli

import (
	"strings"

	"life/engine"
)

// A command is a struct of flags for Kong to fill.
type command interface {
	// Help returns the description and examples that follow the summary.
	Help() string
	// settings returns what the session must know, once the flags are filled.
	settings() settings
	run(*session) error
}

// settings are the values of a command's flags that shared code needs. A command
// leaves out those that it has no flag for.
type settings struct {
	// engine also governs stepping done on the side, as for an apgcode.
	engine engine.Options
	// output is where patterns are written. It is left out when a folder is read.
	output string
	// files are the arguments that name inputs. A missing one may get a hint.
	files []string
}

// An entry is what is known of a command before its flags are parsed.
type entry struct {
	name    string
	summary string
	create  func() command

	// core is set for the five commands that open the overview, each with its summary.
	core bool
	// brief describes any other command there, in at most 28 characters. Without it, the command is only named.
	brief string

	// synopsis, if set, follows the name in the help's first line, in place of the list of arguments.
	synopsis string
	// ownGroups are the groups of shared flags that its help explains, and does not just name.
	ownGroups []string

	// failureStatus is the exit status after an error, if that is not the usual 1.
	failureStatus int
	// respell, if set, rewrites arguments that Kong would misread.
	respell func(args []string) []string
}

// commands lists every command, in the order of the overview.
func commands() []entry {
	return []entry{
		{
			name:    "run",
			summary: "Write a pattern and each of its next N generations.",
			core:    true,
			create:  func() command { return &runCommand{} },
		},
		{
			name:    "step",
			summary: "Write a pattern as it is N generations later.",
			core:    true,
			create:  func() command { return &stepCommand{} },
		},
		{
			name:      "render",
			summary:   "Draw generations: animated, as text, or as a picture.",
			core:      true,
			create:    func() command { return &renderCommand{} },
			ownGroups: []string{"Drawing:", "Pictures:"},
		},
		{
			name:      "convert",
			summary:   "Rewrite patterns, or whole folders, in another format.",
			core:      true,
			create:    func() command { return &convertCommand{} },
			ownGroups: []string{"Output:"},
		},
		{
			name:    "watch",
			summary: "Run a file again each time it is saved.",
			core:    true,
			create:  func() command { return &watchCommand{} },
		},
		{
			name:          "diff",
			summary:       "Compare two patterns, streams or folders, in any formats.",
			brief:         "compare with a golden file",
			create:        func() command { return &diffCommand{} },
			failureStatus: statusUsage, // As in diff(1), 1 means "different".
		},
		{
			name:          "check",
			summary:       "Test your own Life program, and say what it gets wrong.",
			brief:         "test your own Life program",
			create:        func() command { return &checkCommand{} },
			synopsis:      "[flags] -- PROGRAM [ARG ...]",
			failureStatus: statusUsage, // As for diff, 1 is the verdict "wrong".
		},
		{
			name:      "new",
			summary:   "Write a well-known pattern, or random soups.",
			brief:     "write a well-known pattern",
			create:    func() command { return &newCommand{} },
			ownGroups: []string{"Soups:"},
		},
		{
			name:      "play",
			summary:   "Draw and try rules on an interactive board.",
			brief:     "draw on an interactive board",
			create:    func() command { return &playCommand{} },
			ownGroups: []string{"Drawing:"},
		},
		{
			name:    "info",
			summary: "Say what a pattern is and what becomes of it.",
			brief:   "say what a pattern becomes",
			create:  func() command { return &infoCommand{} },
		},
		{
			name:    "select",
			summary: "Pass on the frames for which an expression holds.",
			brief:   "keep the frames that match",
			create:  func() command { return &selectCommand{} },
		},
		{
			name:    "transform",
			summary: "Turn, flip, move, crop or tile each frame.",
			brief:   "turn, move, crop or tile",
			create:  func() command { return &transformCommand{} },
		},
		{
			name:    "merge",
			summary: "Combine patterns into one.",
			brief:   "combine patterns",
			create:  func() command { return &mergeCommand{} },
			respell: respellPlacedStdin,
		},
		{
			name:    "split",
			summary: "Write each object as a frame of its own.",
			brief:   "take a pattern apart",
			create:  func() command { return &splitCommand{} },
		},
		{
			name:    "find",
			summary: "Write each occurrence of a pattern, or count or replace them.",
			brief:   "find or replace a pattern",
			create:  func() command { return &findCommand{} },
		},
		{
			name:      "search",
			summary:   "Run random soups until they settle, and count the objects.",
			brief:     "run random soups",
			create:    func() command { return &searchCommand{} },
			ownGroups: []string{"Soups:"},
		},
		{
			name:    "collide",
			summary: "Write every way in which the periodic pattern B can meet A.",
			brief:   "list every collision",
			create:  func() command { return &collideCommand{} },
		},
		{
			name:    "back",
			summary: "Write a pattern that becomes the input after N generations.",
			brief:   "find what led to a pattern",
			create:  func() command { return &backCommand{} },
		},
		{
			name:    "solve",
			summary: "Find a still life, an oscillator or a spaceship that fits in a box.",
			brief:   "find oscillators and ships",
			create:  func() command { return &solveCommand{} },
		},
		{
			name:    "completion",
			summary: "Write a completion script for bash, zsh or fish.",
			create:  func() command { return &completionCommand{} },
		},
		{
			name:    "man",
			summary: "Write the manual page.",
			create:  func() command { return &manCommand{} },
		},
	}
}

// entryNamed returns a command's entry, or the zero entry if there is no such command.
func entryNamed(name string) entry {
	for _, e := range commands() {
		if e.name == name {
			return e
		}
	}
	return entry{}
}

// title returns the command as it is typed, such as "life run".
func (e entry) title() string { return strings.TrimSpace("life " + e.name) }
