package simulation

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
)

const invalidPlugin, defaultChecks = "NoSuchPlugin", "2000"

var settings = []v1alpha1.Settings{
	{},
	{EnablePlugins: []string{"AlwaysPullImages"}},
	{DisablePlugins: []string{"DefaultIngressClass"}},
	{CustomPlugins: []v1alpha1.CustomPlugin{{Name: fatalPlugin}}},
	{CustomPlugins: []v1alpha1.CustomPlugin{{Name: latePlugin}}},
	{EnablePlugins: []string{invalidPlugin}},
}

// TestMain makes every run play the same histories. The flags -rapid.seed and -rapid.checks choose others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": defaultChecks, "rapid.steps": "20", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestThePromisesHoldInEveryHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newCluster(t, 1).newWorld(name, rapid.SampledFrom(settings).Draw(t, "settings"), rapid.Bool().Draw(t, "webhook"))
		t.Repeat(w.actions())
		w.freeSlot()
		w.runOn()
		w.checkSettled()
		w.checkRecovers()
	})
}

var otherTenant = types.NamespacedName{Namespace: "other", Name: "other"}

func (w *world) freeSlot() {
	w.limiter.Settle(otherTenant, &v1alpha1.ClusterAdmissionStatus{}, false, w.now)
	w.slotTaken = false
}

func (w *world) actions() map[string]func(*rapid.T) {
	reconcile := func(kind string) func(*rapid.T) {
		return func(t *rapid.T) { w.reconcile(fault{rapid.IntRange(1, 7).Draw(t, "write"), kind}) }
	}
	return map[string]func(*rapid.T){
		"": func(*rapid.T) { w.check() },

		"a reconcile":                        func(*rapid.T) { w.reconcile(fault{}) },
		"a reconcile in which " + dies:       reconcile(dies),
		"a reconcile in which " + refused:    reconcile(refused),
		"a reconcile in which " + ownerFirst: reconcile(ownerFirst),
		"the operator and the pods carry on": func(*rapid.T) { w.runOn() },
		"another tenant asks for or frees the slot": func(t *rapid.T) {
			if w.freeSlot(); rapid.Bool().Draw(t, "asks") {
				w.slotTaken, _ = w.limiter.Admit(otherTenant, nil)
			}
		},
		"pods move": func(t *rapid.T) {
			for range rapid.IntRange(1, 4).Draw(t, "moves") {
				w.stepPods()
			}
		},
		"pods have run for a while": func(*rapid.T) { w.age() },
		"etcd is away for a while":  func(*rapid.T) { w.sitOutAnOutage() },
		"time passes": func(t *rapid.T) {
			passes := rapid.SampledFrom([]time.Duration{time.Second, 11 * time.Minute, 25 * time.Hour}).Draw(t, "time")
			w.now, w.lateProven = w.now.Add(passes), w.lateProven || passes > time.Second && w.hasLatePlugin()
		},

		"the owner writes": w.ownerEdits,
		"the user edits": func(t *rapid.T) {
			w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) {
				spec.Settings = rapid.SampledFrom(settings).Draw(t, "settings")
			})
		},
		"the user does the rest": w.userActs,
		"the profile changes":    w.profileChanges,
	}
}

// runOn lets the operator and the pods work until neither has anything left to do, which must not take long.
func (w *world) runOn() {
	for round := 0; ; round++ {
		counted := w.count(false)
		wrote, moved := w.reconcile(fault{}) || counted, false
		for w.stepPods() {
			moved = true
			w.check()
		}
		if !wrote && !moved {
			return
		}
		if round > 15 {
			w.t.Fatal("an idle tenant costs no writes")
		}
	}
}

func (w *world) sitOutAnOutage() {
	for _, w.outage = range []bool{true, false} {
		w.age()
		w.runOn()
		w.checkBlame()
	}
}

func (w *world) ownerEdits(t *rapid.T) {
	server := &w.manifest.Spec.Template.Spec.Containers[0]
	switch rapid.SampledFrom([]string{"nothing", "flags", "release", "replicas"}).Draw(t, "change") {
	case "flags":
		server.Args = rapid.SampledFrom(ownersFlags).Draw(t, "flags")
	case "release":
		server.Image = rapid.SampledFrom(images).Draw(t, "image")
	case "replicas":
		w.manifest.Spec.Replicas = new(rapid.Int32Range(0, 2).Draw(t, "replicas"))
	}
	w.ownerWrites(rapid.Bool().Draw(t, "apply"))
}

func (w *world) userActs(t *rapid.T) {
	if w.resource == nil {
		w.create(rapid.SampledFrom(settings).Draw(t, "settings"))
		return
	}
	switch rapid.SampledFrom([]string{"retry", "retry", "suspend", "delete", "keep", "pin", "pin"}).Draw(t, "act") {
	case "retry":
		w.retry()
	case "pin":
		revisions := []string{""}
		for _, r := range w.resource.Status.History {
			revisions = append(revisions, r.Revision)
		}
		metav1.SetMetaDataAnnotation(&w.resource.ObjectMeta, v1alpha1.PinAnnotation, rapid.SampledFrom(revisions).Draw(t, "pin"))
	case "suspend":
		w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = !spec.Suspend })
	case "keep":
		w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.DeletionPolicy = v1alpha1.DeletionKeep })
	case "delete":
		w.resource.DeletionTimestamp = new(metav1.NewTime(w.now))
		w.collectResource()
	}
}

func (w *world) retry() {
	metav1.SetMetaDataAnnotation(&w.resource.ObjectMeta, v1alpha1.RetryAnnotation, w.resource.Status.HandledRetry+"+")
}

func (w *world) profileChanges(t *rapid.T) {
	p := v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}}
	if len(w.Profiles) > 0 {
		p = w.Profiles[0]
	}
	p.Generation++
	p.Spec.Rollout = &v1alpha1.WavePolicy{Paused: rapid.Bool().Draw(t, "paused")}
	p.Spec.Enforced = new(rapid.SampledFrom(slices.Concat(settings[:5], []v1alpha1.Settings{{EnablePlugins: []string{"DenyServiceExternalIPs"}}})).Draw(t, "enforced"))
	if w.Profiles = []v1alpha1.AdmissionProfile{p}; rapid.Bool().Draw(t, "counted") {
		w.count(false)
	}
}

func (w *world) create(own v1alpha1.Settings) {
	w.resource = &v1alpha1.ClusterAdmission{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.key.Namespace, Name: name, Generation: 1, UID: types.UID(fmt.Sprint(w.now))},
		Spec: v1alpha1.ClusterAdmissionSpec{
			ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: controlplane.Ref(w.controlPlane())},
			Settings:     own,
		},
	}
}

func (w *world) edit(change func(*v1alpha1.ClusterAdmissionSpec)) {
	if w.resource != nil {
		change(&w.resource.Spec)
		w.resource.Generation++
	}
}

// collectResource removes a deleted resource that has no finalizer.
func (w *world) collectResource() {
	if w.resource.DeletionTimestamp != nil && len(w.resource.Finalizers) == 0 {
		w.kept = w.kept || decide.KeepsOnDelete(w.resource, false)
		w.resource = nil
	}
}
