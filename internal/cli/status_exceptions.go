package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
)

var exceptionHeader = []string{"EXCEPTION", "PROFILE", "NAMESPACES", "UNTIL", "REASON"}

// exceptionRows go under exceptionHeader, each after the cells given.
func exceptionRows(exceptions []v1alpha1.GrantedException, first ...string) (rows [][]string) {
	for _, e := range exceptions {
		rows = append(rows, slices.Concat(first, []string{e.Rule, e.Profile, exceptedNamespaces(e.Namespaces), timestamp(&e.Until), oneLine(e.Reason)}))
	}
	return rows
}

func exceptedNamespaces(namespaces []string) string {
	return cmp.Or(strings.Join(namespaces, ","), "<all>")
}

// exceptionsInLine is for the formats that have one text for them all.
func exceptionsInLine(exceptions []v1alpha1.GrantedException) string {
	var each []string
	for _, e := range exceptions {
		each = append(each, fmt.Sprintf("%s/%s in %s until %s (%s)", e.Profile, e.Rule, exceptedNamespaces(e.Namespaces), timestamp(&e.Until), oneLine(e.Reason)))
	}
	return strings.Join(each, ", ")
}
