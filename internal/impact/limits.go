package impact

import (
	"fmt"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Past these limits the answer is unknown.
const (
	MaxWorkloads = 100_000
	MaxNodes     = 10_000
	// maxKeptBytes bounds what is kept of the objects that pods are judged by.
	maxKeptBytes = 64 << 20
	// maxEntries bounds each list that is compared with another entry by entry, and maxAnnotationBytes one that holds such a list.
	maxEntries         = 1000
	maxAnnotationBytes = 64 << 10
)

const maxMessageBytes = 512

// LimitError says which limit a tenant is past. It has none of the tenant's text but valid names.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// TooMany is the error for a count that is past its limit.
func TooMany(subject string, limit int, what string) error {
	return LimitError(fmt.Sprintf("%s has more than %d %s, which is the most that can be checked", subject, limit, what))
}

// checkSize takes one of the workload's pods, or nil.
func (w Workload) checkSize(pod *corev1.Pod) error {
	if pod == nil {
		return nil
	}
	spec, terms := &pod.Spec, 0
	for _, term := range requiredTerms(spec) {
		terms += 1 + len(term.MatchExpressions) + len(term.MatchFields)
	}
	if max(terms, len(spec.Tolerations), len(spec.Containers)+len(spec.InitContainers)) > maxEntries {
		return TooMany("the "+w.Show(), maxEntries, "containers, tolerations or node affinity rules")
	}
	return nil
}

func requiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if a := spec.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		return a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	}
	return nil
}

// Show names the workload in a message.
func (w Workload) Show() string {
	return ShowText(w.Kind) + " " + ShowName(w.Namespace) + "/" + ShowName(w.Name)
}

// ShowName returns a name if an object can have it.
func ShowName(name string) string {
	if len(name) > validation.DNS1123SubdomainMaxLength || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return "<invalid>"
	}
	return name
}

// ShowText makes one short, printable line of a text.
func ShowText(text string) string {
	if len(text) > maxMessageBytes {
		text = strings.ToValidUTF8(text[:maxMessageBytes-len("...")], "") + "..."
	}
	return strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}
