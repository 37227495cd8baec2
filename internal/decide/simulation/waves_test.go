package simulation

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/wave"
)

const soak = time.Hour

var (
	rings = []string{"canary", "europe", wave.Rest}
	// fleetSettings each enable one plugin that no tenant does, so that a control plane shows which of them it has.
	fleetSettings = []v1alpha1.Settings{
		{EnablePlugins: []string{"NamespaceExists"}},
		{EnablePlugins: []string{"DenyServiceExternalIPs"}},
		{EnablePlugins: []string{"OwnerReferencesPermissionEnforcement"}},
		{EnablePlugins: []string{"SecurityContextDeny"}}, // The last image lacks it.
		{CustomPlugins: []v1alpha1.CustomPlugin{{Name: fatalPlugin}}},
		{CustomPlugins: []v1alpha1.CustomPlugin{{Name: latePlugin}}},
		{EnablePlugins: []string{invalidPlugin}},
	}
	lastSettings = v1alpha1.Settings{EnablePlugins: []string{"LimitPodHardAntiAffinityTopology"}}
	ownSettings  = []v1alpha1.Settings{settings[0], settings[1], settings[2], settings[5]}
)

// A wavePlay is a cluster with one profile in three stages.
type wavePlay struct {
	*cluster
	waveAudit
}

func TestAWaveKeepsItsOrderAndItsPaceInEveryHistory(t *testing.T) {
	// Each of these histories is many times the work of one with a single tenant.
	checks := flag.Lookup("rapid.checks").Value
	if all := checks.String(); all == defaultChecks {
		defer func() { _ = checks.Set(all) }()
		_ = checks.Set("100")
	}
	rapid.Check(t, func(t *rapid.T) {
		p := &wavePlay{cluster: newCluster(t, 0), waveAudit: waveAudit{stable: map[string]bool{}, proven: map[string]bool{}, approved: map[string]bool{}}}
		p.watch = p.checkWaveWrite
		for i, ring := range []string{"canary", "europe", "europe", wave.Rest} {
			p.newWorld(fmt.Sprint("t", i), v1alpha1.Settings{}, rapid.Bool().Draw(t, "webhook")).labels = map[string]string{"ring": ring}
		}
		p.carryOn()
		stage := func(ring string) v1alpha1.Stage {
			return v1alpha1.Stage{Name: ring, NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"ring": ring}}}
		}
		canary, europe := stage(rings[0]), stage(rings[1])
		canary.SoakSeconds, europe.Approval = int32(soak.Seconds()), v1alpha1.ApprovalManual
		p.Profiles = []v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "fleet", Generation: 1}, Spec: v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "ring", Operator: metav1.LabelSelectorOpExists}}},
			Enforced:          &fleetSettings[0], Rollout: &v1alpha1.WavePolicy{MaxConcurrent: new(int32(1)), Stages: []v1alpha1.Stage{canary, europe}},
		}}}
		if rapid.Bool().Draw(t, "begins stable") {
			p.seeItThrough()
		}
		t.Repeat(p.actions())
		p.checkAGoodChangeArrives()
	})
}

func (p *wavePlay) profile() *v1alpha1.AdmissionProfile { return &p.Profiles[0] }

func (p *wavePlay) annotate(key, value string) {
	metav1.SetMetaDataAnnotation(&p.profile().ObjectMeta, key, value)
}

func (p *wavePlay) editProfile(change func(*v1alpha1.AdmissionProfileSpec)) {
	p.profile().Spec = *p.profile().Spec.DeepCopy()
	change(&p.profile().Spec)
	p.profile().Generation++
}

func (p *wavePlay) approve() {
	approval := wave.Approval(p.profile().Status.Revision, rings[1])
	p.annotate(v1alpha1.ApproveAnnotation, approval)
	p.approved[approval] = true
}

func (p *wavePlay) actions() map[string]func(*rapid.T) {
	tenant := func(act func(*rapid.T, *world)) func(*rapid.T) {
		return func(t *rapid.T) { act(t, p.tenants[rapid.IntRange(0, len(p.tenants)-1).Draw(t, "tenant")]) }
	}
	return map[string]func(*rapid.T){
		"the profile is counted": func(t *rapid.T) { p.countChecked(rapid.IntRange(0, 4).Draw(t, "dies") == 4) },
		"each tenant is reconciled": func(t *rapid.T) {
			for _, i := range rapid.Permutation([]int{0, 1, 2, 3}).Draw(t, "order") {
				p.tenants[i].reconcile(fault{})
			}
		},
		"a reconcile in which " + dies: tenant(func(t *rapid.T, w *world) { w.reconcile(fault{rapid.IntRange(1, 7).Draw(t, "write"), dies}) }),
		"a tenant's pods move": tenant(func(_ *rapid.T, w *world) {
			for w.stepPods() {
			}
		}),
		"all but the pods carry on": func(*rapid.T) { p.carryOnWith(func(*world) bool { return false }) },
		"all carry on":              func(*rapid.T) { p.carryOn() },
		"the wave goes on":          func(*rapid.T) { p.nextStage() },
		"time passes": func(t *rapid.T) {
			p.wait(rapid.SampledFrom([]time.Duration{time.Minute, soak / 2, 2 * soak}).Draw(t, "time"))
		},
		"the settings change": func(t *rapid.T) {
			p.editProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
				spec.Enforced, spec.Priority = new(rapid.SampledFrom(fleetSettings).Draw(t, "enforced")), int32(rapid.IntRange(0, 3).Draw(t, "priority")/3)
			})
		},
		"the policy changes": func(t *rapid.T) {
			p.editProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
				spec.Rollout.Paused, spec.Rollout.MaxConcurrent = rapid.IntRange(0, 2).Draw(t, "paused") == 2, new(rapid.Int32Range(1, 2).Draw(t, "maxConcurrent"))
				spec.Rollout.MaxFailures = rapid.Ptr(rapid.Int32Range(0, 1), true).Draw(t, "maxFailures")
				spec.Rollout.OnFailure = rapid.SampledFrom([]v1alpha1.WaveFailurePolicy{"", v1alpha1.OnFailureRevert}).Draw(t, "onFailure")
			})
		},
		"the profile is annotated": func(t *rapid.T) {
			switch status := p.profile().Status; rapid.SampledFrom([]string{"approve", "retry", "pin", "unpin"}).Draw(t, "act") {
			case "approve":
				p.approve()
			case "retry":
				p.annotate(v1alpha1.RetryAnnotation, status.Wave.HandledRetry+"+")
			case "pin":
				p.annotate(v1alpha1.PinAnnotation, rapid.SampledFrom(append(slices.Clip(status.History), v1alpha1.ProfileRollout{})).Draw(t, "pin").Revision)
			case "unpin":
				p.annotate(v1alpha1.PinAnnotation, "")
			}
		},
		"something happens to a tenant": tenant(p.tenantChanges),
		"a backup is restored":          p.restore,
	}
}

func (p *wavePlay) tenantChanges(t *rapid.T, w *world) {
	switch rapid.SampledFrom([]string{"edit", "retry", "label", "unlabel", "scale", "upgrade"}).Draw(t, "act") {
	case "edit":
		w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) {
			spec.Settings = rapid.SampledFrom(ownSettings).Draw(t, "settings")
		})
	case "retry":
		w.retry()
	case "label":
		w.labels = map[string]string{"ring": rapid.SampledFrom(rings).Draw(t, "ring")}
	case "unlabel":
		w.labels = nil
	case "scale":
		w.manifest.Spec.Replicas = new(1 - *w.manifest.Spec.Replicas)
		w.ownerWrites(true)
	case "upgrade":
		w.manifest.Spec.Template.Spec.Containers[0].Image = images[2]
		w.ownerWrites(true)
	}
}

func (p *wavePlay) wait(d time.Duration) {
	for _, w := range p.tenants {
		w.age()
	}
	p.now = p.now.Add(d)
}

func (p *wavePlay) carryOn() { p.carryOnWith((*world).stepPods) }

// carryOnWith lets everyone work until nothing is left to do.
func (p *wavePlay) carryOnWith(stepPods func(*world) bool) {
	for round, changed := 0, true; changed; round++ {
		changed = p.countChecked(false)
		for _, w := range p.tenants {
			changed = w.reconcile(fault{}) || changed
			for stepPods(w) {
				changed = true
			}
		}
		if round > 40 {
			p.t.Fatal("a wave that waits costs no writes")
		}
	}
}

func (p *wavePlay) nextStage() {
	p.carryOn()
	if p.profile().Status.Wave.SoakStartTime != nil {
		p.wait(soak / 2)
		p.carryOn()
		p.wait(soak)
	} else {
		p.approve()
	}
	p.carryOn()
}

func (p *wavePlay) seeItThrough() {
	for range 3 {
		p.nextStage()
	}
}

// restore takes everything away from a fleet at rest, and brings it back in any order and with no status.
func (p *wavePlay) restore(t *rapid.T) {
	p.carryOn()
	catalog, before, was := p.Catalog, p.profile().Status, map[*world]v1alpha1.ClusterAdmissionStatus{}
	p.profile().Status = v1alpha1.AdmissionProfileStatus{}
	comebacks := []func(){func() { p.Profiles = catalog.Profiles }, func() { p.ProfileRevisions = catalog.ProfileRevisions }}
	for _, w := range p.tenants {
		resource := w.resource
		was[w], resource.Status, w.resource = resource.Status, v1alpha1.ClusterAdmissionStatus{}, nil
		comebacks = append(comebacks, func() { w.resource = resource })
	}
	p.Catalog, p.restoring = wave.Catalog{}, was
	p.restart()
	for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "order") {
		comebacks[i]()
		for range 3 {
			p.count(false)
			for _, w := range p.tenants {
				if w.resource != nil {
					w.reconcile(fault{})
				}
			}
		}
	}
	p.carryOn()
	p.restoring = nil
	if after := p.profile().Status; after.Change != before.Change || after.StableRevision != before.StableRevision || after.HaltedBy != before.HaltedBy {
		t.Fatalf("a wave is restored as it was:\nwant %+v\nhave %+v", before, after)
	}
}

// checkAGoodChangeArrives holds at the end, whatever went before.
func (p *wavePlay) checkAGoodChangeArrives() {
	p.carryOn()
	p.annotate(v1alpha1.PinAnnotation, "")
	p.editProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Enforced, spec.Rollout.Paused, spec.Rollout.MaxFailures = &lastSettings, false, new(int32(4))
	})
	for i, w := range p.tenants {
		w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Settings = v1alpha1.Settings{} })
		w.labels = map[string]string{"ring": rings[min(i, 2)]}
	}
	p.tenants[3].manifest.Spec.Replicas = new(int32(1))
	p.tenants[3].ownerWrites(true)
	p.seeItThrough()
	if slices.ContainsFunc(p.tenants, func(w *world) bool { return w.resource.Status.Conflict != nil || w.hasLatePlugin() || p.isDown(w) }) {
		return
	}
	for _, w := range p.tenants {
		if !enables(w.template(), lastSettings.EnablePlugins[0]) {
			p.t.Fatalf("a good change reaches %s: %s\n%+v\n%+v", w.key, condition.Ready(p.profile().Status.Conditions).Message, p.profile().Status, w.resource.Status)
		}
	}
	if status := p.profile().Status; status.StableRevision != status.Revision {
		p.t.Fatalf("a good change becomes stable: %+v", status)
	}
}

// isDown is for a tenant whose owner has upgraded it past what it has, or that woke on a revision with no way back.
func (p *wavePlay) isDown(w *world) bool {
	return len(w.pods) > 0 && count(w.pods, ready) < len(w.pods)
}

func plugins(r *v1alpha1.AdmissionProfileRevision) (names []string) {
	if r == nil {
		return nil
	}
	for _, custom := range r.Spec.Enforced.CustomPlugins {
		names = append(names, custom.Name)
	}
	return append(names, r.Spec.Enforced.EnablePlugins...)
}

// fleetPlugins are those of the profile's that a revision enables.
func fleetPlugins(enabled []string) []string {
	all := map[string]bool{}
	for _, s := range append(slices.Clip(fleetSettings), lastSettings) {
		all[plugins(&v1alpha1.AdmissionProfileRevision{Spec: v1alpha1.AdmissionProfileRevisionSpec{Enforced: &s}})[0]] = true
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(all)), func(name string) bool { return !slices.Contains(enabled, name) })
}
