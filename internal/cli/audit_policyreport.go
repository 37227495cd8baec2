package cli

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/internal/audit"
)

// policyReport is the part of the policy working group's PolicyReport that an audit fills in.
type policyReport struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta      `json:"metadata"`
	Scope           corev1.ObjectReference `json:"scope"`
	Summary         policySummary          `json:"summary"`
	Results         []policyResult         `json:"results"`
}

type policySummary struct {
	Pass  int `json:"pass"`
	Fail  int `json:"fail"`
	Warn  int `json:"warn"`
	Error int `json:"error"`
	Skip  int `json:"skip"`
}

type policyResult struct {
	Source     string           `json:"source"`
	Policy     string           `json:"policy"`
	Rule       string           `json:"rule"`
	Result     string           `json:"result"`
	Message    string           `json:"message"`
	Timestamp  metav1.Timestamp `json:"timestamp"`
	Properties policyProperties `json:"properties"`
}

// policyProperties must all be strings.
type policyProperties struct {
	Requirement       string `json:"requirement"`
	Revision          string `json:"revision"`
	KubernetesVersion string `json:"kubernetesVersion"`
	Fix               string `json:"fix,omitempty"`
	Namespaces        string `json:"namespaces,omitempty"`
	NamespacesUnknown string `json:"namespacesUnknown,omitempty"`
	NamespacesRead    string `json:"namespacesRead,omitempty"`
	Reason            string `json:"reason,omitempty"`
	Exceptions        string `json:"exceptions,omitempty"`
}

var policyResults = map[audit.Result]string{audit.Pass: "pass", audit.Fail: "fail", audit.NotApplicable: "skip", audit.Unknown: "error"}

// printPolicyReports writes a YAML document for each tenant.
func (a *app) printPolicyReports(report auditReport) error {
	separator := ""
	for _, t := range report.Tenants {
		if err := a.print(separator, report.policyReport(t)); err != nil {
			return err
		}
		separator = "---\n"
	}
	return nil
}

func (r auditReport) policyReport(t tenantAudit) policyReport {
	report := policyReport{
		TypeMeta: metav1.TypeMeta{APIVersion: "wgpolicyk8s.io/v1alpha2", Kind: "PolicyReport"},
		Metadata: metav1.ObjectMeta{Namespace: t.Namespace, Name: "cis-" + strings.ToLower(t.scope.Kind) + "-" + t.scope.Name},
		Scope:    t.scope,
		Summary:  policySummary{Pass: t.Count(audit.Pass), Fail: t.Count(audit.Fail), Error: t.Count(audit.Unknown), Skip: t.Count(audit.NotApplicable)},
	}
	for _, f := range t.Findings {
		report.Results = append(report.Results, policyResult{
			Source: "clusteradmission", Policy: r.benchmark(), Rule: f.Item, Result: policyResults[f.Result], Message: f.Evidence,
			Timestamp: metav1.Timestamp{Seconds: r.Time.Unix()},
			Properties: policyProperties{
				Requirement: f.Requirement, Revision: t.Revision, KubernetesVersion: t.KubernetesVersion,
				Fix: f.Fix, Namespaces: strings.Join(f.Namespaces, " "), NamespacesUnknown: t.NamespacesUnknown, NamespacesRead: t.NamespacesRead, Reason: t.Reason,
				Exceptions: exceptionsInLine(t.Exceptions),
			},
		})
	}
	return report
}
