package decide_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/story"
)

func labelsOf(text string) labels.Set {
	set, err := labels.ConvertSelectorToLabelsMap(text)
	if err != nil {
		panic(err)
	}
	return set
}

// serves gives the project node selector a default, and the namespace team an entry that allows only that.
func serves(region v1alpha1.LabelValue) event {
	return spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		selector := v1alpha1.NodeSelector{"region": region}
		spec.PodNodeSelector = &v1alpha1.PodNodeSelector{Allowed: []v1alpha1.NamespaceNodeSelector{{Namespace: "team", NodeSelector: selector}}}
		spec.ProjectNodeSelector, spec.Tenant = &v1alpha1.ProjectNodeSelector{Default: selector}, story.Tenant()
	})
}

func tenantTakenBack(s *decide.Snapshot) { s.Resource.Status.Tenant = nil }

var (
	onA          = all(teamHas("pool=a", "pool=a"), wholly)
	toB          = all(onA, teamHas("pool=b", "pool=b"))
	firstFails   = all(reconciled, newPodCrashes, reconciled, podsReplaced)
	noSlot       = refused(decide.Refusals{Slot: "waiting for a slot"})
	quotaIsFull  = refused(decide.Refusals{Revision: errForbidden})
	tenantGoes   = spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Tenant = nil })
	secretIsGone = spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.ImagePolicyWebhook = &v1alpha1.ImagePolicyWebhook{KubeconfigSecretRef: &v1alpha1.SecretKeyRef{Name: "missing"}}
	})
	addsWebhook = spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Tenant.Webhooks = []v1alpha1.TenantWebhook{{Name: "a.example.com", Endpoint: v1alpha1.WebhookEndpoint{URL: "https://a.example.com"}}}
	})
)

// allowedIn reads the team's entry as the API server does, from the files.
func allowedIn(files revision.Files) string {
	var config struct{ PodNodeSelectorPluginConfig map[string]string }
	if err := yaml.Unmarshal([]byte(files.Data["podnodeselector.yaml"]), &config); err != nil {
		panic(err)
	}
	if allowed, ok := config.PodNodeSelectorPluginConfig["team"]; ok {
		return allowed
	}
	return none
}

func selectorIn(s decide.Snapshot) string {
	if selector, ok := s.InTenant().Selectors["team"]; ok {
		return selector
	}
	return none
}

// whereTheTeamIs says what the mounted revision allows it, which selector it is to have, and what the status says.
func whereTheTeamIs(s decide.Snapshot) string {
	status := s.Resource.Status
	selector := selectorIn(s)
	if served := status.ServedProjectNodeSelector; served != nil {
		selector = served.Default.Labels().String()
	}
	text := fmt.Sprintf("allowed %s, selector %s, %s", allowedIn(s.Files[revision.Name("acme", status.MountedRevision)]), selector, condition.Ready(status.Conditions).Reason)
	if status.TenantTarget != nil && status.TenantTarget.Waiting {
		text += ", waiting"
	}
	return text
}

func TestTheTenantFollowsTheRevisionInForce(t *testing.T) {
	toOwnPool := all(teamHas(none, "pool=shared"), wholly, teamHas("pool=b", "pool=b"))
	newTeam := all(teamHas(none, none), wholly, teamHas("pool=b", "pool=b"))
	toEast := all(serves("west"), wholly, serves("east"))
	for name, test := range map[string]struct {
		before event
		want   string
	}{
		"a takeover":                    {teamHas("pool=a", "pool=a"), "allowed pool=a, selector pool=a, RollingOut"},
		"at rest":                       {onA, "allowed pool=a, selector pool=a, InForce"},
		"the first step begins":         {toB, "allowed none, selector pool=a, RollingOut, waiting"},
		"the first step is in force":    {all(toB, inForce), "allowed none, selector pool=b, TenantNotSynced"},
		"the tenant has moved":          {all(toB, inForce, tenantFollows), "allowed pool=b, selector pool=b, RollingOut"},
		"the second step is in force":   {all(toB, wholly, podsReplaced), "allowed pool=b, selector pool=b, InForce"},
		"a Secret is missing":           {all(toB, secretIsGone), "allowed pool=a, selector pool=a, SecretNotFound, waiting"},
		"the quota is full":             {all(toB, quotaIsFull), "allowed pool=a, selector pool=a, WriteRefused, waiting"},
		"the control plane is refused":  {all(toB, refused(decide.Refusals{ControlPlane: errForbidden})), "allowed pool=a, selector pool=a, WriteRefused, waiting"},
		"queued":                        {all(toB, noSlot), "allowed pool=a, selector pool=a, Queued, waiting"},
		"suspended":                     {all(toB, suspended), "allowed pool=a, selector pool=a, Suspended"},
		"no control plane":              {all(toB, missing), "allowed pool=a, selector pool=a, ControlPlaneNotFound, waiting"},
		"the first step fails":          {all(toB, firstFails), "allowed pool=a, selector pool=a, RolledBack, waiting"},
		"and is tried again":            {all(toB, firstFails, reconciled, retried), "allowed none, selector pool=a, RollingOut, waiting"},
		"the first step fails later":    {all(toB, inForce, podsCrash), "allowed pool=a, selector pool=a, RolledBack, waiting"},
		"the second step fails":         {all(toB, inForce, tenantFollows, firstFails), "allowed none, selector pool=b, RolledBack"},
		"the second step fails later":   {all(toB, wholly, podsReplaced, reconciled, podsCrash), "allowed none, selector pool=b, RolledBack"},
		"undone while the tenant moves": {all(toB, inForce, teamHas("pool=a", "pool=a"), reconciled), "allowed none, selector pool=a, TenantNotSynced"},
		"undone as the first step ends": {all(toB, reconciled, podsReplaced, teamHas("pool=a", "pool=a")), "allowed pool=a, selector pool=a, RollingOut"},

		"only the selector changes":   {all(teamHas("pool=a", none), wholly, teamHas("pool=b", none)), "allowed none, selector pool=b, TenantNotSynced"},
		"the entry comes with a move": {all(teamHas("pool=a", none), wholly, teamHas("pool=b", "pool=b"), reconciled), "allowed none, selector pool=b, TenantNotSynced"},
		"the entry widens":            {all(onA, teamHas("disk=ssd,pool=a", "disk=ssd,pool=a")), "allowed disk=ssd,pool=a, selector pool=a, RollingOut, waiting"},
		"the entry goes":              {all(onA, teamHas("pool=b", none)), "allowed none, selector pool=a, RollingOut, waiting"},
		"to the default pool":         {all(onA, teamHas(none, "pool=shared")), "allowed none, selector pool=a, RollingOut, waiting"},
		"from the default pool":       {toOwnPool, "allowed none, selector none, RollingOut, waiting"},
		"a new team needs one step":   {newTeam, "allowed pool=b, selector pool=b, RollingOut"},
		"a new team is queued":        {all(newTeam, noSlot), "allowed none, selector none, Queued, waiting"},
		"a new team is rolled back":   {all(newTeam, firstFails), "allowed none, selector none, RolledBack, waiting"},

		"spec.tenant goes too soon": {all(onA, tenantGoes, secretIsGone), "allowed pool=a, selector pool=a, SecretNotFound, waiting"},
		"spec.tenant goes":          {all(onA, teamHas(none, "pool=shared"), tenantGoes, inForce), "allowed none, selector none, TenantNotSynced"},
		"and has been taken back":   {all(onA, teamHas(none, "pool=shared"), tenantGoes, inForce, tenantTakenBack), "allowed pool=shared, selector none, RollingOut"},

		"a project default moves":    {toEast, "allowed none, selector region=west, RollingOut, waiting"},
		"and its first step is over": {all(toEast, inForce, tenantFollows), "allowed region=east, selector region=east, RollingOut"},
		"or fails":                   {all(toEast, firstFails), "allowed region=west, selector region=west, RolledBack, waiting"},
		"or fails later":             {all(toEast, inForce, podsCrash, noSlot, reconciled), "allowed region=west, selector region=west, RolledBack, waiting"},
	} {
		if got := whereTheTeamIs(after(t, test.before, reconciled)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestASelectorWaitsForThePodsOfARevisionThatWasRolledBack(t *testing.T) {
	oneStarts := func(s *decide.Snapshot) {
		s.Pods = append(s.Pods, podWith(s, corev1.ConditionTrue, corev1.ContainerStatus{Ready: true}))
	}
	s := after(t, toB, wholly, oneStarts, teamHas("pool=a", "pool=a"), newPodCrashes, reconciled)
	if selector := selectorIn(s); selector != "pool=b" {
		t.Errorf("the selector is %s while a replica that allows only pool=b answers", selector)
	}
}

func TestANewResourceTakesNothingBackBeforeItIsInForce(t *testing.T) {
	if s := after(t, teamHas(none, none), secretIsGone, reconciled); !s.InTenant().Partial {
		t.Errorf("got %+v", s.Resource.Status.TenantTarget)
	}
}

func TestWebhooksWaitWithTheResourcesOwnEdit(t *testing.T) {
	for name, test := range map[string]struct {
		before event
		due    bool
	}{
		"by themselves":               {all(onA, addsWebhook), true},
		"in a takeover":               {all(teamHas(none, none), addsWebhook), true},
		"behind a paused profile":     {all(onA, profileChanges(true), addsWebhook), true},
		"unchanged beside an edit":    {all(onA, addsWebhook, reconciled, secretIsGone), true},
		"with a missing Secret":       {all(onA, addsWebhook, secretIsGone), false},
		"with a rollout":              {all(onA, addsWebhook, edited), false},
		"with a rollback":             {all(onA, addsWebhook, edited, firstFails), false},
		"after the rollout":           {all(onA, addsWebhook, edited, inForce), true},
		"removed with a refused spec": {all(serves("west"), addsWebhook, wholly, tenantGoes), false},
	} {
		s := after(t, test.before, reconciled)
		asked := ptr.Deref(s.Resource.Spec.Tenant, v1alpha1.TenantSpec{}).Webhooks
		if got := cmp.Equal(asked, s.InTenant().Webhooks); got != test.due {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

// isFirstSelector reports whether the team's selector has gone ahead of the revision that it belongs to.
func isFirstSelector(s decide.Snapshot) bool {
	_, had := s.Revision(s.Resource.Status.TenantTarget.Records[0]).InTenant().Selectors["team"]
	return !had
}

// The user edits at any time, rollouts overlap, wait and fail, and the tenant controller lags.
func TestNoHistoryOfMovesRefusesAPod(t *testing.T) {
	edits := [][2]string{
		{"pool=a", "pool=a"}, {"pool=b", "pool=b"}, {"pool=b", "disk=ssd,pool=b"}, {"disk=ssd,pool=b", "disk=ssd,pool=b"}, {"pool=a", none},
		{"pool=b", none}, {"", "pool=a"}, {none, "pool=shared"}, {none, none},
	}
	rapid.Check(t, func(r *rapid.T) {
		s, annotation := after(t, onA), "pool=a"
		var applied int64
		apply := func() {
			annotation, applied = selectorIn(s), s.Resource.Status.TenantTarget.Serial
		}
		confirm := func() { s.Resource.Status.Tenant.AppliedSerial = applied }
		apply()
		steps := map[string]func(){
			"edit": func() {
				edit := rapid.SampledFrom(edits).Draw(r, "to")
				teamHas(edit[0], edit[1])(&s)
			},
			"reconcile":       func() { reconciled(&s) },
			"reconcile again": func() { reconciled(&s) },
			"queue":           func() { all(noSlot, reconciled)(&s) },
			"retry": func() {
				s.Resource.Annotations = map[string]string{v1alpha1.RetryAnnotation: fmt.Sprint("at ", s.Resource.Generation)}
			},
			"apply":   apply,
			"confirm": confirm,
			"a pod starts": func() {
				if annotation == none && isFirstSelector(s) {
					apply() // A new entry is set as its rollout begins, which is sooner than a server starts.
				}
				s.Pods = append(s.Pods, podWith(&s, corev1.ConditionTrue, corev1.ContainerStatus{Ready: true}))
			},
			"the other pods go": func() { s.Pods = s.Pods[len(s.Pods)-1:] },
			"a pod crashes": func() {
				if status := s.Resource.Status; status.MountedRevision != status.ReadyRevision {
					all(newPodCrashes, reconciled)(&s)
					s.Pods = s.Pods[:len(s.Pods)-1]
				}
			},
		}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(steps))), 30, 60).Draw(r, "steps") {
			steps[name]()
			selector := labelsOf(strings.Replace(annotation, none, "pool=shared", 1))
			for _, pod := range s.Pods {
				allowed := labelsOf(strings.TrimPrefix(allowedIn(s.Files[controlplane.Source(&pod.Spec)]), none))
				if err := nodeselector.Allow(selector, allowed); err != nil {
					r.Fatalf("after %q: %v; the target is %+v", name, err, s.Resource.Status.TenantTarget)
				}
			}
		}

		all(teamHas("pool=c", "pool=c"), retried, inForce, tenantFollows, inForce, tenantFollows, reconciled)(&s)
		if got, want := whereTheTeamIs(s), "allowed pool=c, selector pool=c, InForce"; got != want {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}
