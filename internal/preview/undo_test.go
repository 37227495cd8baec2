package preview_test

import (
	"cmp"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/revision"
)

func checkEarlier(t *testing.T, got string, err error, want, wantErr string) {
	t.Helper()
	if got != want || (err != nil) != (wantErr != "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		t.Errorf("got %q and the error %v, want %q and %q", got, err, want, wantErr)
	}
}

func TestEarlierRevision(t *testing.T) {
	// A history is newest first, with revision[:result[:cause]] for each rollout.
	for name, c := range map[string]struct{ history, mounted, wanted, pin, want, wantErr string }{
		"the one before":              {history: "c b a", mounted: "c", want: "b"},
		"during a rollout":            {history: "c:Progressing b a", mounted: "c", want: "b"},
		"a failure that was kept":     {history: "c:Failed b a", mounted: "c", want: "b"},
		"past those never in force":   {history: "d c:Superseded b:RolledBack a", mounted: "d", want: "a"},
		"past one that failed since":  {history: "c b:RolledBack c b a", mounted: "c", want: "a"},
		"pinned":                      {history: "b:InForce:Pin c b a", mounted: "b", wanted: "c", pin: "b", want: "a"},
		"pinned a moment ago":         {history: "c b a", mounted: "c", pin: "b", want: "a"},
		"never to what a pin left":    {history: "b:InForce:Pin c b c a", mounted: "b", pin: "b", want: "a"},
		"after a pin was removed":     {history: "c:InForce:Unpin b:InForce:Pin c b a", mounted: "c", want: "b"},
		"after a pin has ended":       {history: "b:InForce:Pin c b a", mounted: "b", wantErr: "itself an undo"},
		"a mistyped pin":              {history: "b a", mounted: "b", pin: "x", want: "a"},
		"pinned to the oldest":        {history: "a:InForce:Pin b a", mounted: "a", pin: "a", wantErr: "in force before a"},
		"pinned to one that is older": {history: "a:InForce:Pin c b", mounted: "a", pin: "a", wantErr: "in force before a"},
		"rolled back":                 {history: "c:RolledBack b a", mounted: "b", wantErr: "already back on b"},
		"rolled back to the owner's":  {history: "a:NotAtFault", wantErr: "its owner's configuration"},
		"an edit that waits":          {history: "b a", mounted: "b", wanted: "c", wantErr: "still runs revision b"},
		"new":                         {wantErr: "has had no revision"},
	} {
		t.Run(name, func(t *testing.T) {
			ca := &v1alpha1.ClusterAdmission{Status: v1alpha1.ClusterAdmissionStatus{MountedRevision: c.mounted, Revision: cmp.Or(c.wanted, c.mounted)}}
			metav1.SetMetaDataAnnotation(&ca.ObjectMeta, v1alpha1.PinAnnotation, c.pin)
			for entry := range strings.FieldsSeq(c.history) {
				parts := strings.Split(entry+":InForce:Edit", ":")
				ca.Status.History = append(ca.Status.History, v1alpha1.Rollout{Revision: parts[0], Result: v1alpha1.RolloutResult(parts[1]), Cause: v1alpha1.Cause(parts[2])})
			}
			got, err := preview.EarlierRevision(ca)
			checkEarlier(t, got, err, c.want, c.wantErr)
		})
	}
}

func TestEarlierProfileRevision(t *testing.T) {
	type profile = v1alpha1.AdmissionProfile
	for name, c := range map[string]struct {
		change        func(*profile)
		want, wantErr string
	}{
		"stable":        {change: func(*profile) {}, want: "b"},
		"during a wave": {change: func(p *profile) { p.Status.StableRevision = "a" }, want: "a"},
		"pinned": {want: "a", change: func(p *profile) {
			p.Spec.Priority, p.Annotations, p.Status.Wave.Abandoned = 1, map[string]string{v1alpha1.PinAnnotation: p.Status.Revision}, []string{"b"}
		}},
		"after a pin was removed": {change: func(p *profile) { p.Status.Wave.Abandoned = []string{"b"} }, want: "b"},
		"after a pin has ended":   {change: func(p *profile) { p.Status.History[0].Cause = v1alpha1.CausePin }, wantErr: "itself an undo"},
		"never stable":            {change: func(p *profile) { p.Status.StableRevision = "" }, wantErr: "has been stable"},
		"an edit that is unread":  {change: func(p *profile) { p.Generation++ }, wantErr: "not yet read"},
		"a pin that is unread":    {change: func(p *profile) { p.Annotations = map[string]string{v1alpha1.PinAnnotation: "b"} }, wantErr: "not yet read"},
		"an edit that is refused": {change: func(p *profile) { p.Spec.Priority, p.Status.SpecRefused = 1, true }, wantErr: "has refused"},
	} {
		t.Run(name, func(t *testing.T) {
			p := &profile{}
			present := revision.Catalog{}.OfSpec(p).Name
			p.Status.WaveState = v1alpha1.WaveState{Revision: present, StableRevision: present, History: []v1alpha1.ProfileRollout{
				{Revision: present, Result: v1alpha1.WaveStable}, {Revision: "c", Result: v1alpha1.WaveHalted},
				{Revision: "b", Result: v1alpha1.WaveStable}, {Revision: "a", Result: v1alpha1.WaveStable},
			}}
			c.change(p)
			got, err := preview.EarlierProfileRevision(p, revision.Catalog{})
			checkEarlier(t, got, err, c.want, c.wantErr)
		})
	}
}
