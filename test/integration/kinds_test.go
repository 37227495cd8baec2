package integration

import (
	"testing"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestAWaveMovesThroughEveryKindAndHaltsAtAFailure(t *testing.T) {
	set, _ := vclusterTenant(t, hooked, "[]")
	kamaji, clusterAPI := newTenant(t, hooked), newTenant(t, hooked)
	g := groupOf(t, set.tenant, kamaji, clusterAPI)
	set.deploySet()
	kamaji.deployKamaji()
	clusterAPI.deployClusterAPI("v1alpha2")
	for _, tn := range g.tenants {
		tn.create(tn.ca)
	}
	g.waitForReasons(inForce, inForce, inForce)

	g.profile.Spec.Enforced.EnablePlugins = []string{"NodeRestriction", "LimitRanger"}
	g.createProfile()
	g.waitForCounts("matched 3, updated 3, ready 3, failed 0, not in force 0")

	g.scriptAll(fatalMeans(localcluster.CrashLoop))
	g.enforce(fatalPlugin)
	g.waitForReasons(v1alpha1.ReasonRolledBack, v1alpha1.ReasonQueued, v1alpha1.ReasonQueued)
}
