// Package audit judges what a tenant's API servers run by the admission items of the CIS Kubernetes Benchmark. It goes by
// the pods and the files that they mount, and never by a spec or a status.
package audit

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/release"
)

// Result is what an item comes to.
type Result string

// The results.
const (
	Pass Result = "Pass"
	// NotApplicable is for an item whose plugin the release lacks.
	NotApplicable Result = "NotApplicable"
	Unknown       Result = "Unknown"
	Fail          Result = "Fail"
)

// severity orders the results. A tenant has the last that any of its replicas has.
var severity = []Result{Pass, NotApplicable, Unknown, Fail}

// Input is what could be read of one tenant.
type Input struct {
	// Pods are those of its control plane, and PodsErr says why they are not known.
	Pods    []corev1.Pod
	PodsErr error
	// Container and Release stand in where a pod does not show them.
	Container string
	Release   release.Release
	// Objects reads the ConfigMaps and Secrets of the pods' namespace. It has no mounts.
	Objects importer.Volumes
	// Namespaces are the tenant's own, and NamespacesErr says why they are not known.
	Namespaces    []Namespace
	NamespacesErr error
}

// Report is the audit of one tenant. Its texts are single printable lines.
type Report struct {
	// Replicas are the ready pods. No other gets a request.
	Replicas []Replica `json:"replicas,omitempty"`
	Findings []Finding `json:"items"`
	// WeakNamespaces are those whose own labels enforce less than a replica's default.
	WeakNamespaces []WeakNamespace `json:"weakNamespaces,omitempty"`
	// NamespacesUnknown says why there may be others.
	NamespacesUnknown string `json:"namespacesUnknown,omitempty"`
}

// Finding is the answer for one item.
type Finding struct {
	Item        string `json:"item"`
	Requirement string `json:"requirement"`
	Verdict     `json:",inline"`
}

// Verdict is a result and its grounds.
type Verdict struct {
	Result   Result `json:"result"`
	Evidence string `json:"evidence"`
	// Fix names the setting that would make a failed item pass.
	Fix string `json:"fix,omitempty"`
	// Namespaces are all those whose labels fail the item. The evidence names only the first few.
	Namespaces []string `json:"namespaces,omitempty"`
}

// Judge audits a tenant.
func Judge(in Input) Report {
	var report Report
	servers := readyServers(in)
	for _, s := range servers {
		report.Replicas = append(report.Replicas, s.Replica)
	}
	for _, item := range items {
		report.Findings = append(report.Findings, Finding{item.id, item.requirement, item.judgeAll(in, servers)})
	}
	if in.NamespacesErr != nil {
		report.NamespacesUnknown = show(in.NamespacesErr.Error())
	}
	report.WeakNamespaces = weakNamespaces(in.Namespaces, servers)
	return report
}

// Count is the number of items with a result.
func (r Report) Count(result Result) (count int) {
	for _, f := range r.Findings {
		if f.Result == result {
			count++
		}
	}
	return count
}

// judgeAll gives the verdict of the worst replica, and names that replica unless all agree.
func (i item) judgeAll(in Input, servers []server) Verdict {
	switch {
	case in.PodsErr != nil:
		return unknown(in.PodsErr)
	case len(servers) == 0:
		return Verdict{Result: Unknown, Evidence: "no replica of the API server is ready"}
	}
	var verdicts []Verdict
	for _, s := range servers {
		verdicts = append(verdicts, i.judgeOne(in, s))
	}
	worst := slices.MaxFunc(verdicts, func(a, b Verdict) int {
		return cmp.Compare(slices.Index(severity, a.Result), slices.Index(severity, b.Result))
	})
	var pods []string
	for n, v := range verdicts {
		if v.Result == worst.Result && v.Evidence == worst.Evidence {
			pods = append(pods, servers[n].Pod)
		}
	}
	if len(pods) < len(servers) {
		worst.Evidence = "on " + some(pods) + ": " + worst.Evidence
	}
	return worst
}

func (i item) judgeOne(in Input, s server) Verdict {
	switch {
	case s.err != nil:
		return unknown(s.err)
	case !s.release.HasPlugin(i.plugin):
		return Verdict{Result: NotApplicable, Evidence: "Kubernetes " + s.release.String() + " has no " + i.plugin}
	}
	return i.judge(in, s)
}

func unknown(err error) Verdict { return Verdict{Result: Unknown, Evidence: show(err.Error())} }

// show makes a text that others may have written fit to print.
func show(text string) string { return impact.ShowText(strings.Join(strings.Fields(text), " ")) }
