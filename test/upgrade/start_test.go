package upgrade

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/harness"
)

var sameOperator = flag.Bool("same-operator", false, "this operator made the recordings, and so must not even write a status")

// The versions of what the operator stores, each with its recordings in testdata.
const v1, v2 = "v1", "v2"

// An upgraded fleet was stored by an earlier operator, and has today's.
type upgraded struct {
	*fleet
	format                 string
	stored, storedInTenant objects
}

// upgrade starts the operator on a recording, and checks that it changes nothing, also for a moment.
func upgrade(t *testing.T, format string, in installation) *upgraded {
	t.Helper()
	u := &upgraded{fleet: newFleet(t, in), format: format}
	u.stored, u.storedInTenant = u.restore(t, filepath.Join("testdata", format, in.name))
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
	butForRules := func() map[string]string {
		return versions(slices.DeleteFunc(slices.DeleteFunc(u.inTenant(t), isKeptRule), isKeptWebhook))
	}
	untouched := butForRules()
	u.startOperator(t)
	u.operator.WaitUntilIdle(t)

	must(t, unchanged(u.stored, list(t, u.Client, managementKinds)))
	if u.hasTenantCluster {
		u.waitForProjectAddress(t)
		inTenant := list(t, u.tenantClient, tenantKinds)
		for _, object := range inTenant {
			forgetProjectAddress(t, object)
		}
		must(t, unchanged(u.storedInTenant, inTenant))
	}
	if !*sameOperator {
		u.restartWritesNothing(t)
	}
	must(t, equal(untouched, butForRules()))
	return u
}

// restartWritesNothing checks that the migration is over: an operator with empty caches has nothing to add to it.
func (u *upgraded) restartWritesNothing(t *testing.T) {
	t.Helper()
	all := func() map[string]string {
		return versions(append(list(t, u.Client, append(slices.Clone(managementKinds), profileRevisionKind)), u.inTenant(t)...))
	}
	before := all()
	must(t, u.operator.Restart())
	u.operator.HoldsUntilIdle(t, func() error { return equal(before, all()) })
}

// inTenant lists the objects of the tenant cluster, but for the one that gets the operator's new address.
func (u *upgraded) inTenant(t *testing.T) objects {
	t.Helper()
	if !u.hasTenantCluster {
		return nil
	}
	return slices.DeleteFunc(list(t, u.tenantClient, tenantKinds), func(o *unstructured.Unstructured) bool { return o.GetName() == projectConfiguration })
}

// versions differ after any write that changes an object, even if another has changed it back.
func versions(all objects) map[string]string {
	found := map[string]string{}
	for _, object := range slices.DeleteFunc(all, isOfKubelet) {
		found[nameOf(object)] = object.GetResourceVersion()
	}
	return found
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
		if err := unchanged(objects{stored}, objects{live}); err != nil {
			return err
		}
	}
	return nil
}
