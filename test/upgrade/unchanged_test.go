package upgrade

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
)

var sameOperator = flag.Bool("same-operator", false, "this operator made the recordings, and so must not even write a status")

// A format is one version of what the operator stores, with what an upgrade must leave of it.
type format struct {
	name string
	// unchanged compares the recorded objects of the management cluster with the present ones.
	unchanged func(stored, live objects) error
	// history reduces a tenant's history to what must stay.
	history func([]v1alpha1.Rollout) []v1alpha1.Rollout
}

var v1 = format{name: "v1", unchanged: unchanged, history: slices.Clone[[]v1alpha1.Rollout]}

// An upgraded fleet was stored by an earlier operator, and has today's.
type upgraded struct {
	*fleet
	from                   format
	stored, storedInTenant objects
}

// upgrade starts the operator on a recording, and checks that it changes nothing, also for a moment.
func upgrade(t *testing.T, from format, in installation) *upgraded {
	t.Helper()
	u := &upgraded{fleet: newFleet(t, in), from: from}
	u.stored, u.storedInTenant = u.restore(t, filepath.Join("testdata", from.name, in.name))
	// No user reads profile revisions. That they survive shows when `undo` goes back to one.
	u.stored = slices.DeleteFunc(u.stored, func(o *unstructured.Unstructured) bool { return o.GroupVersionKind() == profileRevisionKind })
	u.startPods(t)

	var carryingOn atomic.Bool
	defer carryingOn.Store(true)
	u.options.Intercept = func(write harness.Write, send func()) error {
		send()
		if !carryingOn.Load() {
			if err := u.checkWrite(t.Context(), write); err != nil {
				t.Errorf("%s in %q: %v", write, write.Namespace, err)
			}
		}
		return nil
	}
	u.startOperator(t)
	u.operator.WaitUntilIdle(t)

	must(t, from.unchanged(u.stored, list(t, u.Client, managementKinds)))
	if u.hasTenantCluster {
		u.waitForProjectAddress(t)
		inTenant := list(t, u.tenantClient, tenantKinds)
		for _, object := range inTenant {
			forgetProjectAddress(t, object)
		}
		must(t, unchanged(u.storedInTenant, inTenant))
	}
	return u
}

// waitForProjectAddress waits until the served project node selector, if there is one, calls this operator.
func (u *upgraded) waitForProjectAddress(t *testing.T) {
	t.Helper()
	harness.Eventually(t, func() error {
		for _, object := range list(t, u.tenantClient, tenantKinds) {
			if object.GetName() == projectConfiguration && !strings.Contains(fmt.Sprint(object.Object["webhooks"]), u.operator.Options.WebhookURL) {
				return fmt.Errorf("the %s does not have the operator's address", object.GetKind())
			}
		}
		return nil
	})
}

// checkWrite compares what the operator has just written with the recording, since a later write could hide a change.
func (u *upgraded) checkWrite(ctx context.Context, write harness.Write) error {
	if *sameOperator && write.Subresource == "status" {
		return errors.New("the recording is not one that its own operator sits still on")
	}
	for _, stored := range u.stored {
		if stored.GetNamespace() != write.Namespace || stored.GetName() != write.Name {
			continue
		}
		live := &unstructured.Unstructured{}
		live.SetGroupVersionKind(stored.GroupVersionKind())
		if err := u.Client.Get(ctx, client.ObjectKeyFromObject(stored), live); err != nil {
			return err
		}
		if err := u.from.unchanged(objects{stored}, objects{live}); err != nil {
			return err
		}
	}
	return nil
}

// unchanged checks that no object has been created, deleted or changed. A status may have gained fields.
func unchanged(stored, live objects) error {
	want, have := byName(stored), byName(live)
	if err := equal(sets.List(sets.KeySet(want)), sets.List(sets.KeySet(have))); err != nil {
		return err
	}
	for name, before := range want {
		after := have[name]
		if status, ok := before.Object["status"]; ok {
			after.Object["status"] = withoutNewFields(status, after.Object["status"])
		}
		if err := equal(before.Object, after.Object); err != nil {
			return fmt.Errorf("%s has changed: %w", name, err)
		}
	}
	return nil
}

// byName returns copies of the objects, without what may differ.
func byName(all objects) map[string]*unstructured.Unstructured {
	named := map[string]*unstructured.Unstructured{}
	for _, object := range all {
		object = object.DeepCopy()
		object.SetResourceVersion("")
		forgetState(object)
		switch object.GetKind() {
		case "Deployment", "ReplicaSet", "Pod":
			// The kubelet is new too. A restart shows in the spec, the generation and the pods' names.
			unstructured.RemoveNestedField(object.Object, "status")
			object.SetManagedFields(slices.DeleteFunc(object.GetManagedFields(), ofStatus))
		case "ClusterAdmission", "AdmissionProfile":
			object.SetManagedFields(slices.DeleteFunc(object.GetManagedFields(), ofStatus))
			forgetMessages(object, "conditions")
			forgetMessages(object, "warnings")
		case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
			if object.GetName() == projectConfiguration { // It gets the operator's new address.
				object.SetGeneration(0)
				object.SetManagedFields(nil)
			}
		}
		if len(object.GetManagedFields()) == 0 {
			object.SetManagedFields(nil)
		}
		named[path.Join(object.GetKind(), object.GetNamespace(), object.GetName())] = object
	}
	return named
}

// forgetState takes out what format 3 adds to an earlier object: an annotation on profiles and on revisions. And a tenant no
// longer has the profile whose rollout was rolled back.
func forgetState(object *unstructured.Unstructured) {
	switch object.GetKind() {
	case "AdmissionProfile", "ConfigMap":
		annotations := object.GetAnnotations()
		if delete(annotations, "clusteradmission.dev/state"); len(annotations) == 0 {
			annotations = nil
		}
		object.SetAnnotations(annotations)
		object.SetManagedFields(nil)
	case "ClusterAdmission":
		if object.GetNamespace() == "halted-wave" {
			unstructured.RemoveNestedField(object.Object, "status", "inputs", "profiles")
		}
	}
}

func ofStatus(entry metav1.ManagedFieldsEntry) bool { return entry.Subresource == "status" }

// forgetMessages leaves an operator free to reword what it says to people.
func forgetMessages(object *unstructured.Unstructured, field string) {
	status, _ := object.Object["status"].(map[string]any)
	entries, _ := status[field].([]any)
	for _, entry := range entries {
		delete(entry.(map[string]any), "message")
	}
}

// withoutNewFields removes from a JSON value, at any depth, the fields that the stored one lacks.
func withoutNewFields(stored, live any) any {
	switch live := live.(type) {
	case map[string]any:
		known, _ := stored.(map[string]any)
		for name := range live {
			if old, ok := known[name]; ok {
				live[name] = withoutNewFields(old, live[name])
			} else if !slices.Contains(mustStayEmpty, name) {
				delete(live, name)
			}
		}
	case []any:
		known, _ := stored.([]any)
		for i := range min(len(known), len(live)) {
			live[i] = withoutNewFields(known[i], live[i])
		}
	}
	return live
}

// mustStayEmpty are fields that the earlier operator had, and left out where they were empty. They are not new.
var mustStayEmpty = []string{"alreadyFailing", "carriesOwnEdit", "haltedBy", "handledRetry", "mountRecord", "profiles", "servedProjectNodeSelector", "tenant", "waves"}
