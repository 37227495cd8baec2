//go:build conformance

package conformance

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/test/localcluster"
)

var pluginsHelp = regexp.MustCompile(`--enable-admission-plugins .*? default enabled ones \((.*?)\)\. Comma-delimited list of admission plugins: (.*?)\.`)

func TestTableAgreesWithHelp(t *testing.T) {
	eachRelease(t, "table matches --help", func(t *testing.T, rel release.Release) {
		binary, err := localcluster.APIServerBinary(rel.String())
		must(t, err)
		output, err := exec.CommandContext(t.Context(), binary, "--help").CombinedOutput()
		must(t, err)
		help := strings.Join(strings.Fields(string(output)), " ")

		lists := pluginsHelp.FindStringSubmatch(help)
		if lists == nil {
			t.Fatalf("no plugins in the help:\n%s", help)
		}
		for i, table := range [][]string{rel.DefaultPlugins(), rel.Plugins()} {
			if diff := cmp.Diff(table, slices.Sorted(strings.SplitSeq(lists[i+1], ", "))); diff != "" {
				t.Errorf("(-table +binary):\n%s", diff)
			}
		}
		for _, gate := range release.Gates() {
			listed := regexp.MustCompile(`[ :]` + string(gate) + `=true\|false \((.*?)\)`).FindStringSubmatch(help)
			if want := gateHelp(rel, gate); (listed == nil) != (want == "") || listed != nil && listed[1] != want {
				t.Errorf("%s: the table says %q, and the binary %q", gate, want, listed)
			}
		}
	})
}

// gateHelp is what --help should say of a gate. It lists only those that are alpha or beta.
func gateHelp(rel release.Release, gate release.Gate) string {
	for stage, group := range map[string]string{"ALPHA": "AllAlpha", "BETA": "AllBeta"} {
		if rel.GateOn(gate, map[string]bool{group: true}) == rel.GateOn(gate, map[string]bool{group: false}) {
			continue
		}
		if rel.GateOn(gate, nil) {
			return stage + " - default=true"
		}
		return stage + " - default=false"
	}
	return ""
}
