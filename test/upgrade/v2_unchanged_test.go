package upgrade

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Of format 2 only what a user sees must stay, so that an operator is free to keep its memory in another way.
var v2 = format{name: "v2", unchanged: looksUnchanged, history: shownHistory}

// looksUnchanged checks that no control plane or pod has changed at all, that every revision keeps its files, and that
// resources and profiles tell a user the same. There may be new ConfigMaps and Secrets.
func looksUnchanged(stored, live objects) error {
	isNewStorage := func(object *unstructured.Unstructured) bool {
		isStored := func(old *unstructured.Unstructured) bool { return old.GetUID() == object.GetUID() }
		return holdsFiles(object) && !slices.ContainsFunc(stored, isStored)
	}
	return unchanged(shown(stored), shown(slices.DeleteFunc(slices.Clone(live), isNewStorage)))
}

func holdsFiles(object *unstructured.Unstructured) bool {
	return object.GetKind() == "ConfigMap" || object.GetKind() == "Secret"
}

// shown reduces the operator's own objects to what a user sees of them, and leaves the others whole.
func shown(all objects) objects {
	reduced := slices.Clone(all)
	for i, object := range all {
		var fields map[string]any
		switch kind := object.GetKind(); {
		case holdsFiles(object):
			fields = pick(object.Object, "data")
		case kind == "ClusterAdmission", kind == "AdmissionProfile":
			fields = shownOfResource(object)
		default:
			continue
		}
		reduced[i] = &unstructured.Unstructured{Object: fields}
		reduced[i].SetKind(object.GetKind())
		reduced[i].SetNamespace(object.GetNamespace())
		reduced[i].SetName(object.GetName())
	}
	return reduced
}

// shownOfResource has no field named status, since unchanged lets a status gain fields.
func shownOfResource(object *unstructured.Unstructured) map[string]any {
	status, _ := object.Object["status"].(map[string]any)
	fields := pick(status, "stableRevision")
	fields["spec"], fields["pin"] = object.Object["spec"], object.GetAnnotations()[v1alpha1.PinAnnotation]

	conditions, _ := status["conditions"].([]any)
	for _, entry := range conditions {
		condition := entry.(map[string]any)
		if kind := condition["type"].(string); kind == v1alpha1.ConditionReady || kind == v1alpha1.ConditionTenantSynced {
			fields[kind] = pick(condition, "status", "reason")
		}
	}

	var history []any
	rollouts, _ := status["history"].([]any)
	for _, rollout := range rollouts {
		history = append(history, pick(rollout.(map[string]any), "revision", "time", "result", "cause", "manager"))
	}
	fields["history"] = history
	return fields
}

func pick(from map[string]any, names ...string) map[string]any {
	picked := map[string]any{}
	for _, name := range names {
		picked[name] = from[name]
	}
	return picked
}

func shownHistory(history []v1alpha1.Rollout) []v1alpha1.Rollout {
	var reduced []v1alpha1.Rollout
	for _, r := range history {
		reduced = append(reduced, v1alpha1.Rollout{Revision: r.Revision, Time: r.Time, Result: r.Result, Cause: r.Cause, Manager: r.Manager})
	}
	return reduced
}
