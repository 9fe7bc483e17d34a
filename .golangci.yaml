version: "2"
linters:
  enable: [errorlint, gocritic, misspell, revive, unparam]
  settings:
    errcheck:
      exclude-functions:
        # These close only what was read, or clean up after the fact.
        - (*os.File).Close
        - (*github.com/fsnotify/fsnotify.Watcher).Close
        - os.RemoveAll
        # A bufio.Writer keeps its first error for Flush.
        - fmt.Fprint(*bufio.Writer)
        - fmt.Fprintf(*bufio.Writer)
        - fmt.Fprintln(*bufio.Writer)
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
