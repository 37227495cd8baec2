package release

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for version, want := range map[string]int{
		"1.17": 17, "v1.17.0-rc.1": 17, "v1.30.2-eks-1552ad0": 30, "v1.31.4+k3s1": 31, "v1.29.1-gke.0100": 29, "v1.28.7_vmware.1": 28, "1.99": 99,
		"": 0, "1": 0, "1.3": 0, "latest": 0, "4.14.0": 0, "1.x": 0, "20260101": 0, "1.30.0.1": 0, "1.99999999999999999999": 0,
	} {
		if got, err := Parse(version); got.minor != want || (err == nil) != (want != 0) {
			t.Errorf("Parse(%q) = %v, %v; want 1.%d", version, got, err, want)
		}
	}
}

func TestFromImage(t *testing.T) {
	const digest = "@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	for image, want := range map[string]int{
		"registry.k8s.io/kube-apiserver:v1.34.3":          34,
		"registry.example:5000/kube-apiserver:1.17":       17,
		"kube-apiserver:v1.30.2-eks-1552ad0" + digest:     30,
		"rancher/k3s:v1.31.4+k3s1":                        31,
		"registry.example:5000/kube-apiserver":            0,
		"registry.example/v1.30/kube-apiserver" + digest:  0,
		"kube-apiserver:latest":                           0,
		"registry.example/our-own-kube-apiserver:1.2.3":   0,
		"registry.example/openshift/hyperkube:4.14.0-x86": 0,
		"": 0,
	} {
		if got, ok := FromImage(image); got.minor != want || ok != (want != 0) {
			t.Errorf("FromImage(%q) = %v, %t; want 1.%d", image, got, ok, want)
		}
	}
}

func TestPlugins(t *testing.T) {
	for _, tc := range []struct {
		minor     int
		name      string
		has, isOn bool
	}{
		{24, "PodSecurityPolicy", true, false}, {25, "PodSecurityPolicy", false, false},
		{21, "PodSecurity", false, false}, {22, "PodSecurity", true, true},
		{35, "JobValidation", false, false}, {36, "JobValidation", true, true}, {37, "JobValidation", false, false},
		{12, "PodPreset", true, false}, {99, "LimitRanger", true, true}, {34, "Nonsense", false, false},
	} {
		r := Release{tc.minor}
		if r.HasPlugin(tc.name) != tc.has || slices.Contains(r.Plugins(), tc.name) != tc.has || slices.Contains(r.DefaultPlugins(), tc.name) != tc.isOn {
			t.Errorf("%+v does not hold", tc)
		}
	}
	if all := AllPlugins(); len(slices.Compact(slices.Clone(all))) != len(all) {
		t.Error("a plugin is in both lists of the table")
	}
}

func TestFormat(t *testing.T) {
	for _, tc := range []struct {
		minor int
		file  File
		want  string
	}{
		{16, Envelope, "apiserver.k8s.io/v1alpha1"}, {17, Envelope, "apiserver.config.k8s.io/v1"},
		{21, PodSecurityFile, ""}, {22, PodSecurityFile, "pod-security.admission.config.k8s.io/v1alpha1"},
		{24, PodSecurityFile, "pod-security.admission.config.k8s.io/v1beta1"}, {25, PodSecurityFile, "pod-security.admission.config.k8s.io/v1"},
	} {
		if got := (Release{tc.minor}).Format(tc.file).APIVersion; got != tc.want {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestGateOn(t *testing.T) {
	type set = map[string]bool
	for _, tc := range []struct {
		minor int
		gate  Gate
		set   set
		want  bool
	}{
		{21, PodSecurityGate, set{"PodSecurity": true}, false},
		{22, PodSecurityGate, nil, false},
		{22, PodSecurityGate, set{"AllBeta": true}, false},
		{22, PodSecurityGate, set{"AllAlpha": true}, true},
		{22, PodSecurityGate, set{"AllAlpha": true, "PodSecurity": false}, false},
		{23, PodSecurityGate, nil, true},
		{23, PodSecurityGate, set{"AllBeta": false}, false},
		{25, PodSecurityGate, set{"AllBeta": false}, true},
		{34, PodSecurityGate, nil, true},
		{34, MutatingPolicyGate, nil, false},
		{34, MutatingPolicyGate, set{"AllBeta": true}, true},
		{30, SecurityContextDenyGate, nil, false},
	} {
		if got := (Release{tc.minor}).GateOn(tc.gate, tc.set); got != tc.want {
			t.Errorf("%+v: got %t", tc, got)
		}
	}
}
