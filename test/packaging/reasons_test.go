package packaging

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestDocsExplainEveryReason(t *testing.T) {
	reasons, err := Reasons()
	harness.Must(t, err)
	pages := readText(t, "docs", "conditions.md") + readText(t, "docs", "tenant.md")
	for _, reason := range reasons {
		if !regexp.MustCompile("(?m)^\\| [^|]*`" + reason + "`").MatchString(pages) {
			t.Errorf("docs/conditions.md or docs/tenant.md needs a row for the reason %s", reason)
		}
	}
}

func TestAlertsNameOnlyReasonsThatExist(t *testing.T) {
	reasons, err := Reasons()
	harness.Must(t, err)
	for _, reason := range reasonsIn(readText(t, "config", "prometheus", "alerts.yaml")) {
		if !slices.Contains(reasons, reason) {
			t.Errorf("an alert names the reason %s, which the operator never gives", reason)
		}
	}
}

// reasonsIn lists the values that some PromQL compares the label reason with.
func reasonsIn(promQL string) (reasons []string) {
	for _, match := range regexp.MustCompile(`reason[=!~]+"([^"]*)"`).FindAllStringSubmatch(promQL, -1) {
		reasons = append(reasons, strings.Split(match[1], "|")...)
	}
	return reasons
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(localcluster.Path(path...))
	harness.Must(t, err)
	return string(data)
}
