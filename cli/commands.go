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
	group   string // its heading in the overview; empty if it is not listed there
	name    string
	summary string
	create  func() command

	// failureStatus is the exit status after an error, if that is not the usual 1.
	failureStatus int
	// respell, if set, rewrites arguments that Kong would misread.
	respell func(args []string) []string
}

// commands lists every command, in the order of the overview.
func commands() []entry {
	return []entry{
		{
			group:   "Make",
			name:    "new",
			summary: "Write a well-known pattern, or random soups.",
			create:  func() command { return &newCommand{} },
		},
		{
			group:   "Make",
			name:    "convert",
			summary: "Rewrite frames, or whole folders, in another format.",
			create:  func() command { return &convertCommand{} },
		},
		{
			group:   "Make",
			name:    "transform",
			summary: "Turn, flip, move, crop or tile each frame.",
			create:  func() command { return &transformCommand{} },
		},
		{
			group:   "Make",
			name:    "merge",
			summary: "Combine patterns into one.",
			create:  func() command { return &mergeCommand{} },
			respell: respellPlacedStdin,
		},
		{
			group:   "Make",
			name:    "split",
			summary: "Write each object as a frame of its own.",
			create:  func() command { return &splitCommand{} },
		},
		{
			group:   "Step",
			name:    "step",
			summary: "Write each frame as it is N generations later.",
			create:  func() command { return &stepCommand{} },
		},
		{
			group:   "Step",
			name:    "run",
			summary: "Write each frame and its next N generations.",
			create:  func() command { return &runCommand{} },
		},
		{
			group:   "Ask",
			name:    "info",
			summary: "Say what a pattern is and what becomes of it.",
			create:  func() command { return &infoCommand{} },
		},
		{
			group:   "Ask",
			name:    "select",
			summary: "Pass on the frames for which an expression holds.",
			create:  func() command { return &selectCommand{} },
		},
		{
			group:   "Ask",
			name:    "search",
			summary: "Run random soups until they settle, and count the objects.",
			create:  func() command { return &searchCommand{} },
		},
		{
			group:         "Ask",
			name:          "diff",
			summary:       "Compare two patterns, streams or folders, in any formats.",
			create:        func() command { return &diffCommand{} },
			failureStatus: statusUsage, // As in diff(1), 1 means "different".
		},
		{
			group:   "Look",
			name:    "render",
			summary: "Draw frames: animated, as text, or as a picture.",
			create:  func() command { return &renderCommand{} },
		},
		{
			group:   "Look",
			name:    "watch",
			summary: "Run a file again each time it is saved.",
			create:  func() command { return &watchCommand{} },
		},
		{
			group:   "Look",
			name:    "play",
			summary: "Draw and try rules on an interactive board.",
			create:  func() command { return &playCommand{} },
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

// title returns the command as it is typed, such as "life run".
func (e entry) title() string { return strings.TrimSpace("life " + e.name) }
