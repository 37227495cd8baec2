package enroll_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/revision"
)

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestWhichObjectsAreAPIServers(t *testing.T) {
	pod := func(container string) string { return `spec: {template: {spec: {containers: [` + container + `]}}}` }
	server := pod(`{name: a, command: [kube-apiserver]}`)
	for name, c := range map[string]struct {
		kind   v1alpha1.ControlPlaneKind
		object string
		want   bool
	}{
		"plain":               {"Deployment", server, true},
		"behind a shell":      {"StatefulSet", pod(`{name: a, command: [sh, -c, "exec kube-apiserver --v=2"]}`), true},
		"inside k3s":          {"StatefulSet", pod(`{name: a, command: [k3s, server]}`), true},
		"a web server":        {"Deployment", pod(`{name: a, image: nginx}`), false},
		"Kamaji's Deployment": {"Deployment", server + `, metadata: {ownerReferences: [{apiVersion: kamaji.clastix.io/v1alpha1, kind: TenantControlPlane}]}`, false},
		"Kamaji":              {"TenantControlPlane", `kind: TenantControlPlane`, true},
		"under Cluster API":   {"TenantControlPlane", `kind: TenantControlPlane, metadata: {ownerReferences: [{apiVersion: controlplane.cluster.x-k8s.io/v1alpha2, kind: KamajiControlPlane}]}`, false},
	} {
		kind := kinds.Named(c.kind)[0]
		object := kind.New()
		if err := yaml.Unmarshal([]byte("{"+c.object+"}"), object); err != nil {
			t.Fatal(err)
		}
		if _, is := enroll.Of(kind.From(object)); is != c.want {
			t.Errorf("%s: is an API server: %t", name, is)
		}
	}
}

func TestAProjectionHasTheOwnersLabelsAndWhatIsMounted(t *testing.T) {
	object := parse[appsv1.Deployment](t, `
metadata: {namespace: ns, name: api, labels: {team: a, clusteradmission.dev/resource: api}}
spec: {template: {spec: {containers: [{name: a, command: [kube-apiserver]}], volumes: [
  {name: clusteradmission, configMap: {name: api-admission-0123456789}}, {name: a, configMap: {name: own-admission}}, {name: b, secret: {secretName: certs}}]}}}`)
	got, _ := enroll.Of(kinds.All[0].From(&object))
	want := enroll.ControlPlane{Namespace: "ns", Ref: deployment("api").Ref, Labels: map[string]string{"team": "a"}, Mounted: true, Standalone: []string{"own-admission"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func deployment(name string) enroll.ControlPlane {
	return enroll.ControlPlane{Namespace: "ns", Ref: v1alpha1.ControlPlaneRef{Kind: v1alpha1.KindDeployment, Name: name}}
}

func TestRules(t *testing.T) {
	for rules, want := range map[string]bool{
		`[]`: false, `[{}]`: true, `[{kind: StatefulSet}]`: false, `[{name: other}, {name: api}]`: true, `[{name: other}]`: false,
		`[{selector: {matchLabels: {team: a}}}]`: true, `[{name: api, selector: {matchLabels: {team: b}}}]`: false,
		`[{selector: {matchExpressions: [{key: team, operator: NotIn}]}}]`: false,
	} {
		if got := enroll.Matches(parse[[]v1alpha1.EnrollRule](t, rules), deployment("api").Ref, map[string]string{"team": "a"}); got != want {
			t.Errorf("%s matches: %t", rules, got)
		}
	}
}

func TestWhichVersionsOfAProfileEnroll(t *testing.T) {
	revisions := parse[[]v1alpha1.AdmissionProfileRevision](t, `
- {metadata: {name: p-with}, scope: {namespaceSelector: {}, enroll: [{}]}}
- {metadata: {name: p-without}, scope: {namespaceSelector: {}}}`)
	for p, want := range map[string]bool{
		`spec: {namespaceSelector: {}, enroll: [{}]}`:                                                true,
		`spec: {namespaceSelector: {matchLabels: {a: b}}, enroll: [{}]}`:                             false,
		`spec: {namespaceSelector: {}, enroll: [{}]}, status: {specRefused: true}`:                   false,
		`status: {revision: p-with}`:                                                                 true,
		`status: {revision: p-without, stableRevision: p-with}`:                                      true,
		`status: {revision: p-without, wave: {fallbackRevision: p-with}}`:                            true,
		`status: {revision: p-without, stableRevision: p-without, wave: {fallbackRevision: p-with}}`: false,
	} {
		catalog := revision.Catalog{Profiles: parse[[]v1alpha1.AdmissionProfile](t, "[{"+p+"}]"), ProfileRevisions: revisions}
		if got := enroll.Wanted(catalog, nil, deployment("api")); got != want {
			t.Errorf("%s wants it: %t", p, got)
		}
	}
}

func TestAnyOtherSpecMakesAWrittenResource(t *testing.T) {
	c := deployment("api")
	c.Labels = map[string]string{"team": "a"}
	if labels, enrolled := enroll.Labels(enroll.Resource(c)); !enrolled || labels["team"] != "a" {
		t.Errorf("enrolled: %t, with %v", enrolled, labels)
	}
	for _, spec := range []string{`{controlPlane: {name: api}, suspend: true}`, `{controlPlane: {name: api, container: a}}`, `{controlPlane: {name: spare}}`, `{kubernetesVersion: "1.34"}`} {
		ca := enroll.Resource(c)
		ca.Spec = parse[v1alpha1.ClusterAdmissionSpec](t, spec)
		if _, enrolled := enroll.Labels(ca); enrolled {
			t.Errorf("%s is enrolled", spec)
		}
	}
}

func TestEachControlPlaneGetsAValidNameOfItsOwn(t *testing.T) {
	long, set := strings.Repeat("a", 51)+"."+strings.Repeat("b", 30), deployment("api")
	set.Ref.Kind = v1alpha1.KindStatefulSet
	n := enroll.Namespace{
		Name: "ns", Catalog: revision.Catalog{Profiles: parse[[]v1alpha1.AdmissionProfile](t, `[{spec: {namespaceSelector: {}, enroll: [{}, {kind: StatefulSet}]}}]`)},
		ControlPlanes: []enroll.ControlPlane{deployment(long), deployment(long + "c"), set, deployment("api"), deployment("taken")},
		Resources:     parse[[]v1alpha1.ClusterAdmission](t, `[{metadata: {namespace: ns, name: taken}, spec: {controlPlane: {name: other}}}]`),
	}
	n.Resources = append(n.Resources, enroll.Next(n, now).Create...)
	names := sets.New[string]()
	for i, ca := range n.Resources {
		_, enrolled := enroll.Labels(&ca)
		if errs := append(validation.IsDNS1123Subdomain(ca.Name), validation.IsValidLabelValue(ca.Name)...); len(errs) > 0 || enrolled != (i > 0) {
			t.Errorf("%s: %v, enrolled: %t", ca.Name, errs, enrolled)
		}
		names.Insert(ca.Name)
	}
	if again := enroll.Next(n, now).Create; names.Len() != 6 || !names.Has("api") || len(again) > 0 {
		t.Errorf("created %v, and then %v", sets.List(names), again)
	}
}

func TestWhatIsCreatedAndDeleted(t *testing.T) {
	const (
		enrolls = `{spec: {namespaceSelector: {}, enroll: [{}]}}`
		ours    = `{metadata: {namespace: ns, name: api, generation: 1, creationTimestamp: "2026-12-31T23:55:00Z", annotations: {clusteradmission.dev/enrolled: "{}"}}, spec: {controlPlane: {name: api}}, status: {%s}}`
		written = `{metadata: {namespace: ns, name: own}, spec: {controlPlane: {name: api}}}`
	)
	with := func(status string) string { return fmt.Sprintf(ours, status) }
	for name, c := range map[string]struct{ profile, controlPlane, resources, want string }{
		"a new control plane":          {enrolls, `{}`, ``, "create api"},
		"a spec that is not read yet":  {`{metadata: {generation: 1}, spec: {namespaceSelector: {}, enroll: [{}]}}`, `{}`, ``, ""},
		"one that is going":            {enrolls, `{Going: true}`, ``, ""},
		"one with a written resource":  {enrolls, `{}`, written, ""},
		"one that a resource holds":    {enrolls, `{}`, `{metadata: {namespace: ns}, status: {controlPlane: {name: api}}}`, ""},
		"a standalone ConfigMap":       {enrolls, `{Standalone: [own-admission]}`, `{metadata: {namespace: ns, name: own}}`, ""},
		"a written resource's mount":   {enrolls, `{Mounted: true, Record: {resource: own}}`, ``, ""},
		"a mount left for enrollment":  {enrolls, `{Mounted: true, Record: {resource: own, enrolled: true}}`, ``, "create api"},
		"new labels":                   {enrolls, `{Labels: {a: b}}`, with(``), `annotate {"a":"b"}`},
		"its control plane has gone":   {enrolls, ``, with(`controlPlane: {name: api}`), "delete api"},
		"or is yet to be restored":     {enrolls, ``, with(``), "recheck 5m0s"},
		"and has its status back":      {enrolls, ``, with(`controlPlane: {name: api}, history: [{time: "2026-01-01T00:00:00Z"}]`), "recheck 5m0s"},
		"replaced, and still mounted":  {enrolls, `{Record: {resource: api}}`, with(``) + "," + written, ""},
		"replaced":                     {enrolls, `{Record: {resource: own}}`, with(``) + "," + written, "delete api"},
		"unwanted":                     {``, `{}`, with(`observedGeneration: 1`), "delete api"},
		"unwanted, and not seen":       {``, `{}`, with(``), ""},
		"unwanted, with a profile":     {``, `{}`, with(`observedGeneration: 1, inputs: {profiles: [{name: p}]}`), ""},
		"unwanted, in a rollout":       {``, `{}`, with(`observedGeneration: 1, rollout: {phase: Applying}`), ""},
		"unwanted, awaiting a restore": {``, `{}`, with(`observedGeneration: 1, blocker: Missing`), ""},
	} {
		n := enroll.Namespace{Name: "ns", ControlPlanes: parse[[]enroll.ControlPlane](t, "["+c.controlPlane+"]"), Resources: parse[[]v1alpha1.ClusterAdmission](t, "["+c.resources+"]")}
		n.Profiles = parse[[]v1alpha1.AdmissionProfile](t, "["+c.profile+"]")
		for i := range n.ControlPlanes {
			n.ControlPlanes[i].Namespace, n.ControlPlanes[i].Ref = "ns", deployment("api").Ref
		}
		if got := describe(enroll.Next(n, now)); got != c.want {
			t.Errorf("%s: want %q, have %q", name, c.want, got)
		}
	}
}

func describe(d enroll.Decision) string {
	var all []string
	for _, ca := range d.Create {
		all = append(all, "create "+ca.Name)
	}
	for _, ca := range d.Delete {
		all = append(all, "delete "+ca.Name)
	}
	for _, a := range d.Annotate {
		all = append(all, "annotate "+a.Value)
	}
	if d.Recheck > 0 {
		all = append(all, "recheck "+d.Recheck.String())
	}
	return strings.Join(all, ", ")
}
