package docs

import (
	"slices"
	"testing"
)

func TestShows(t *testing.T) {
	shown := Command{Output: "\nNAME   REVISION\n...\nacme   1deb9e8225\n"}
	for output, want := range map[string]bool{
		"NAME REVISION\nacme a7190159f0\n":                      true,
		"NAME REVISION\n\nglobex 778587d373\nacme a7190159f0\n": true,
		"NAME REVISION\nacme <none>\n":                          false,
		"NAME REVISION\nacme a7190159f0\nError: no luck\n":      false,
		"Warning: no luck\nNAME REVISION\nacme a7190159f0\n":    false,
		"": false,
	} {
		if got := shown.Shows(output); got != want {
			t.Errorf("Shows(%q) = %v, want %v", output, got, want)
		}
	}
}

// The tutorial's output is compared with a real run, so this makes the README's real too.
func TestTheReadmeShowsTheTutorialsOutput(t *testing.T) {
	tutorial, readme := Read(t, "docs/tutorial.md").Commands(), Read(t, "README.md").Commands()
	if len(readme) == 0 {
		t.Fatal("the README shows no command with its output")
	}
	for _, command := range readme {
		if !slices.ContainsFunc(tutorial, func(c Command) bool { return c.Text == command.Text && command.Shows(c.Output) }) {
			t.Errorf("%s: the tutorial does not show this output of %s", command.Position, command.Text)
		}
	}
}
