package nodeselector

import (
	"testing"

	"k8s.io/apimachinery/pkg/labels"
)

const refused = "refused"

func outcome(set labels.Set, err error) string {
	if err != nil {
		return refused
	}
	return set.String()
}

func TestWhichSelectorANamespaceGets(t *testing.T) {
	fallback := labels.Set{"the": "default"}
	for _, tc := range []struct {
		namespace       string
		annotations     map[string]string
		plugin, project string
	}{
		{"a", nil, "the=default", "the=default"},
		{"kube-system", map[string]string{ProjectAnnotation: "a=b"}, "the=default", ""},
		{"a", map[string]string{NamespaceAnnotation: "", ProjectAnnotation: "not parsed"}, "", ""},
		{"a", map[string]string{NamespaceAnnotation: "a=b"}, "a=b", ""},
		{"a", map[string]string{NamespaceAnnotation: "a!=b"}, refused, ""},
		{"a", map[string]string{ProjectAnnotation: ""}, "the=default", ""},
		{"a", map[string]string{ProjectAnnotation: " \t\r\n"}, "the=default", ""},
		{"a", map[string]string{NamespaceAnnotation: " "}, refused, ""},
		{"a", map[string]string{ProjectAnnotation: "a = b, worker=, a=c"}, "the=default", "a=c,worker="},
		{"a", map[string]string{ProjectAnnotation: "a=b,"}, "the=default", refused},
		{"a", map[string]string{ProjectAnnotation: "a in (b)"}, "the=default", refused},
	} {
		plugin, pluginErr := ForNamespace(tc.annotations, fallback)
		project, projectErr := ForProject(tc.namespace, tc.annotations, fallback)
		if a, b := outcome(plugin.Labels, pluginErr), outcome(project.Labels, projectErr); a != tc.plugin || b != tc.project {
			t.Errorf("%+v: got %q and %q", tc, a, b)
		}
	}
}

func TestWhatHappensToAPod(t *testing.T) {
	selector := Selector{Labels: labels.Set{"env": "prod", "worker": ""}}
	for _, tc := range []struct {
		pod               labels.Set
		merged            string
		complete, allowed bool
	}{
		{nil, "env=prod,worker=", false, true},
		{labels.Set{"env": "prod"}, "env=prod,worker=", false, true},
		{labels.Set{"env": "prod", "worker": "", "disk": "ssd"}, "disk=ssd,env=prod,worker=", true, false},
		{labels.Set{"env": "prod", "worker": "yes"}, refused, false, false},
	} {
		merged, complete, allowed := outcome(selector.Merge(tc.pod)), selector.Require(tc.pod) == nil, Allow(tc.pod, selector.Labels) == nil
		if merged != tc.merged || complete != tc.complete || allowed != tc.allowed {
			t.Errorf("%+v: got %q, %t, %t", tc, merged, complete, allowed)
		}
		if err := Allow(tc.pod, nil); err != nil {
			t.Errorf("an empty entry refused %v: %v", tc.pod, err)
		}
	}
}
