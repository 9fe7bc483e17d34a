package outputs

import (
	"path/filepath"

	"life/internal/fileid"
)

// A Filter reports whether a file that was found in an input folder is the command's
// own output, and so must not be read.
type Filter func(name string) bool

// OwnFile returns the filter for an output that is one file.
func OwnFile(output fileid.File) Filter {
	var finder fileid.Finder
	return func(name string) bool { return output.Exists() && output.Same(finder.Find(name)) }
}

// Own returns the filter for an output, which is a file or a [Template], and for
// the files in and below an input folder.
//
// A template owns all that is in its folder, if that lies inside the input folder.
// Otherwise it owns nothing, so that a folder can be converted into itself.
func Own(output, inputFolder string) Filter {
	template := Template(output)
	if !template.IsMany() {
		return OwnFile(fileid.Of(output))
	}
	outputFolder := fileid.Of(template.Folder())
	if fileid.Of(inputFolder).IsIn(outputFolder) {
		return func(string) bool { return false }
	}
	isOwnFolder := map[string]bool{}
	return func(name string) bool {
		folder, _ := filepath.Split(name)
		if _, known := isOwnFolder[folder]; !known {
			isOwnFolder[folder] = fileid.Of(folder + ".").IsIn(outputFolder)
		}
		return isOwnFolder[folder]
	}
}
