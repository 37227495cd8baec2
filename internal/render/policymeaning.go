package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/inspect"
)

// checkMeaning looks for what a policy that compiles does against its author's will.
func (r *renderer) checkMeaning(path *field.Path, p v1alpha1.Policy) {
	if failsEveryDelete(p) {
		r.invalid(placeIn(path, p, inspect.Place{List: "validations"}), field.OmitValueType{}, "a DELETE has no object, so every one would fail; read oldObject for it")
		return
	}
	params, _ := paramsOf(p)
	found := inspect.Policy(asWritten(p), params)
	if err := r.budget.Spend(found.Cost); err != nil {
		r.invalid(path, field.OmitValueType{}, "%v", err)
	}
	if r.reportUnmatched(path, found) {
		return
	}
	if len(found.UnknownFields) > 0 {
		r.reportFields(path, p, found.UnknownFields)
		return
	}
	r.warnOfConstants(path, p, found, params)
	denies := cmp.Or(p.Action, admissionv1.Deny) == admissionv1.Deny
	if found.Failure != nil {
		r.warnOfFailure(placeIn(path, p, found.Failure.Place), *found.Failure, denies && p.FailurePolicy != admissionv1.Ignore)
	}
	if len(found.Bypasses) > 0 {
		r.warn("RuleCanBeBypassed", path.Child("resources"), "the rule reads a field that can be changed through %s, which it does not cover; add that to resources",
			strings.Join(found.Bypasses, " and "))
	}
	if denies && len(found.Controllers) > 0 && !reads(p, "userInfo") {
		r.warn("RuleOnControllers", path.Child("resources"), "Kubernetes' own controllers create, update or delete these objects too (%s), and stop working if the rule "+
			"refuses them; of those it always lets through only each namespace's default ServiceAccount and kube-root-ca.crt. Leave their users out "+
			"with a match condition on request.userInfo", strings.Join(found.Controllers, ", "))
	}
	if denies && updatesByDefault(p) && reads(p, "object") && !reads(p, "oldObject") {
		r.warn("RuleBlocksUpdates", path.Child("operations"), "the rule covers UPDATE and never reads oldObject, so an older object that does not pass can "+
			"lose its finalizers and be deleted, but takes no other update until it does; let it keep what oldObject has, or set operations")
	}
}

func failsEveryDelete(p v1alpha1.Policy) bool {
	allowsForIt := reads(p, "oldObject") || reads(p, "request") || reads(p, "null")
	return coversOperation(p, admissionv1.Delete) && reads(p, "object") && !allowsForIt
}

// reportUnmatched refuses only a policy that is sure to match nothing at all, and reports whether it did.
func (r *renderer) reportUnmatched(path *field.Path, found inspect.Findings) (refused bool) {
	refused = found.MatchesNothing && !release.Newest().Before(r.Server.Release)
	for _, u := range found.Unmatched {
		switch at := path.Child("resources").Index(u.Index); {
		case refused:
			r.invalid(at, field.OmitValueType{}, "it matches no request: %s", u.Cause)
		case u.Certain:
			r.warn("MatchesNothing", at, "this entry matches no request in Kubernetes %s: %s", release.Newest(), u.Cause)
		default:
			r.warn("MatchesNothing", at, "this entry matches no request, unless an extension serves it: %s", u.Cause)
		}
	}
	return refused
}

// warnOfConstants takes a field that the params lack to be optional, unless they have one like it that the rule never reads.
func (r *renderer) warnOfConstants(path *field.Path, p v1alpha1.Policy, found inspect.Findings, params map[string]any) {
	warn := func(at inspect.Place, cause string) {
		r.warn("ConstantCondition", placeIn(path, p, at), "the test at line %d, column %d always has the same result: %s", at.Line, at.Column, cause)
	}
	for _, note := range found.Unequal {
		warn(note.Place, note.Text)
	}
	for _, note := range found.AbsentParams {
		isFailure := found.Failure != nil && found.Failure.Place == note.Place
		if meant := closestTo(note.Text, namesIn(params)); !isFailure && meant != "" && !reads(p, meant) {
			warn(note.Place, fmt.Sprintf("params have no field %q; did you mean %q?", note.Text, meant))
		}
	}
}

// namesIn lists the fields of params, at any depth outside lists.
func namesIn(params map[string]any) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		inner, _ := params[name].(map[string]any)
		names = append(append(names, name), namesIn(inner)...)
	}
	return names
}

func updatesByDefault(p v1alpha1.Policy) bool {
	return len(p.Operations) == 0 && slices.ContainsFunc(p.Resources, func(entry v1alpha1.PolicyResource) bool { return len(entry.Operations) == 0 })
}

// reportFields only warns for a release that may have fields which are newer than ours.
func (r *renderer) reportFields(path *field.Path, p v1alpha1.Policy, unknown []inspect.UnknownField) {
	for _, u := range unknown {
		message := fmt.Sprintf("line %d, column %d: undefined field '%s', which %s does not have", u.Line, u.Column, u.Name, u.Of)
		if meant := closestTo(u.Name, u.Known()); meant != "" {
			message += fmt.Sprintf("; did you mean %q?", meant)
		} else {
			message += "; `kubectl explain` lists the fields"
		}
		if release.Newest().Before(r.Server.Release) {
			r.warn("UnknownField", placeIn(path, p, u.Place), "in Kubernetes %s, %s", release.Newest(), message)
		} else {
			r.invalid(placeIn(path, p, u.Place), field.OmitValueType{}, "%s", message)
		}
	}
}

// warnOfFailure uses the reason that holds a change back only where requests are sure to be refused.
func (r *renderer) warnOfFailure(path *field.Path, f inspect.Failure, refuses bool) {
	reason, how := "RuleMayFail", "may fail on "+f.Request
	if f.Certain {
		how = "fails on " + f.Request
	}
	if f.Certain && refuses && !release.Newest().Before(r.Server.Release) {
		reason = "FailsAtRuntime"
	}
	if f.Line > 0 {
		how += fmt.Sprintf(", at line %d, column %d", f.Line, f.Column)
	}
	r.warn(reason, path, "the rule %s: %s", how, f.Cause)
}

func placeIn(path *field.Path, p v1alpha1.Policy, place inspect.Place) *field.Path {
	switch {
	case place.InMessage:
		return path.Child(place.List).Index(place.Index).Child("messageExpression")
	case place.List == "validations" && len(p.Validations) == 0:
		return path.Child("expression")
	}
	return path.Child(place.List).Index(place.Index).Child("expression")
}
