package docs

import (
	"regexp"
	"strings"
)

// A Command is one that a console block shows after "$ ", with the output below it.
type Command struct {
	// Position is that of its block.
	Position string
	Text     string
	Output   string
}

// Commands returns the commands of the page's console blocks, in order.
func (p Page) Commands() []Command {
	var commands []Command
	for _, block := range p.Blocks {
		if block.Language != "console" {
			continue
		}
		for _, shown := range strings.Split("\n"+block.Text, "\n$ ")[1:] {
			end := commandEnd.FindStringIndex(shown + "\n")[1] - 1
			commands = append(commands, Command{Position: block.Position, Text: shown[:end], Output: shown[end:]})
		}
	}
	return commands
}

var (
	// commandEnd is the first end of a line that has no backslash before it.
	commandEnd = regexp.MustCompile(`[^\\]\n`)
	// varying is what differs from run to run: times, hashes and the Kubernetes release.
	varying = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z|\b[0-9a-f]{10}\b|\b1\.[1-9]\d\b`)
)

// Shows says whether the page shows this output. A line "..." in the page stands for any lines. Blank lines, the widths
// of columns and what differs from run to run do not count.
func (c Command) Shows(output string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(normal(c.Output)), "\\.\\.\\.\n", `(?:.*\n)*`)
	return regexp.MustCompile("^" + pattern + "$").MatchString(normal(output))
}

func normal(output string) string {
	var text strings.Builder
	for line := range strings.Lines(varying.ReplaceAllString(output, "_")) {
		if words := strings.Fields(line); len(words) > 0 {
			text.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return text.String()
}
