package cli

import (
	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/preview"
)

// describeFindings writes what a workload check has found, and reports whether that is anything.
func describeFindings(p *page, found *v1alpha1.Impact) bool {
	if found == nil {
		return false
	}
	var broken [][]string
	for _, w := range found.Workloads {
		broken = append(broken, []string{w.Kind + " " + w.Namespace + "/" + w.Name, w.Effect, w.Message})
	}
	p.section([]string{"WORKLOAD", "EFFECT", "WHY"}, broken)
	if more := int(found.Refused+found.Unschedulable) - len(broken); more > 0 {
		p.line("... and %d more", more)
	}
	p.section([]string{"HARM", "WHY"}, warningRows(found.Harms))
	if found.Unknown != "" {
		p.line("\nThe workloads could not be checked: %s", oneLine(found.Unknown))
	}
	return len(broken)+len(found.Harms) > 0 || found.Unknown != ""
}

func warningRows(warnings []v1alpha1.Warning) (rows [][]string) {
	for _, w := range warnings {
		rows = append(rows, []string{w.Reason, preview.Describe(w)})
	}
	return rows
}
