package yamlkeys_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/internal/yamlkeys"
)

// describe gives one line for each empty or broken document, and for each key that is more than it looks.
func describe(text string) []string {
	var lines []string
	for doc, err := range yamlkeys.Scan([]byte(text)) {
		if err != nil {
			lines = append(lines, fmt.Sprintf("document %d is broken", doc.Number))
		} else if doc.Empty {
			lines = append(lines, fmt.Sprintf("document %d is empty", doc.Number))
		}
		for _, key := range doc.Keys {
			switch {
			case key.EarlierLine > 0:
				lines = append(lines, fmt.Sprintf("%s on %d repeats %d", key.Value, key.Line, key.EarlierLine))
			case key.IsNull():
				lines = append(lines, key.Value+" is null")
			case key.AsRead() != key.Value:
				lines = append(lines, fmt.Sprintf("%s is %s in %v", key.Value, key.AsRead(), key.APIVersions))
			}
		}
	}
	return lines
}

func TestScan(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"nothing":                 {text: "# later\n"},
		"one key in two mappings": {text: "a: {name: 1}\nb: [{name: 2}, {name: 3}]\n"},
		"an overridden anchor":    {text: "a: &base {b: 1}\nc: {<<: *base, b: 2}\n"},
		"quoted keys":             {text: `{"y": 1, '010': 2, "null": 3}`},
		"lines of the whole text": {text: "---\n---\na: 1\nb: 2\n'a': 3\n", want: []string{"document 1 is empty", "a on 5 repeats 3"}},
		"keys that change":        {text: "{off: 1, 010: 2, ~: 3}", want: []string{"off is false in []", "010 is 8 in []", "~ is null"}},
		"objects in a list": {
			text: "items:\n- {spec: {y: 1}, apiVersion: a/v1}\n- {apiVersion: b/v1, n: 1}\napiVersion: v1\n",
			want: []string{"y is true in [v1 a/v1]", "n is false in [v1 b/v1]"},
		},
		"up to a syntax error": {text: "a: 1\na: 2\n---\nb: [\n", want: []string{"a on 2 repeats 1", "document 2 is broken"}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, describe(c.text)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
