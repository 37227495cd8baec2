package render

import (
	"cmp"
	"fmt"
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
	if len(found.UnknownFields) > 0 {
		r.reportFields(path, p, found.UnknownFields)
		return
	}
	denies := cmp.Or(p.Action, admissionv1.Deny) == admissionv1.Deny
	if found.Failure != nil {
		r.warnOfFailure(placeIn(path, p, found.Failure.Place), *found.Failure, denies && p.FailurePolicy != admissionv1.Ignore)
	}
	if len(found.Bypasses) > 0 {
		r.warn("RuleCanBeBypassed", path.Child("resources"), "the rule reads a field that can be changed through %s, which it does not cover; add that to resources",
			strings.Join(found.Bypasses, " and "))
	}
	if denies && len(found.Controllers) > 0 && !reads(p, "userInfo") {
		r.warn("RuleOnControllers", path.Child("resources"), "Kubernetes' own controllers create and update these objects too (%s), and stop working if the rule "+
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
	return slices.Contains(p.Operations, admissionv1.Delete) && reads(p, "object") && !allowsForIt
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
