package statefulset

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestAPodIsRenewedOnlyIfItWouldComeBackWithTheTemplate(t *testing.T) {
	rolling := appsv1.StatefulSetUpdateStrategy{Type: appsv1.RollingUpdateStatefulSetStrategyType}
	partition := func(at int32) appsv1.StatefulSetUpdateStrategy {
		return appsv1.StatefulSetUpdateStrategy{Type: rolling.Type, RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: &at}}
	}
	for name, test := range map[string]struct {
		strategy               appsv1.StatefulSetUpdateStrategy
		start                  int32
		current, pod, revision string
		want                   bool
	}{
		"no partition":                        {partition(0), 0, "bad", "api-0", "bad", true},
		"OnDelete":                            {appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType}, 0, "bad", "api-0", "bad", true},
		"it has the template":                 {partition(0), 0, "bad", "api-0", "new", false},
		"at the partition":                    {partition(1), 0, "bad", "api-1", "bad", true},
		"below it":                            {partition(1), 0, "bad", "api-0", "bad", false},
		"below it, counted from the start":    {partition(1), 5, "bad", "api-5", "bad", false},
		"below it, with one template for all": {partition(1), 0, "new", "api-0", "bad", true},
		"no rollingUpdate, the last current":  {rolling, 0, "bad", "api-1", "bad", true},
		"no rollingUpdate, an earlier one":    {rolling, 0, "bad", "api-0", "bad", false},
	} {
		set := &appsv1.StatefulSet{
			ObjectMeta: metav1.ObjectMeta{Name: "api"},
			Spec:       appsv1.StatefulSetSpec{UpdateStrategy: test.strategy, Ordinals: &appsv1.StatefulSetOrdinals{Start: test.start}},
			Status:     appsv1.StatefulSetStatus{CurrentRevision: test.current, UpdateRevision: "new", CurrentReplicas: 2},
		}
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: test.pod, Labels: map[string]string{appsv1.StatefulSetRevisionLabel: test.revision}}}
		if got := Kind.From(set).Replicas().Renews(pod); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func mount(enable, disable []string) controlplane.Mount {
	return controlplane.Mount{
		Resource: "acme", Revision: "abc", Container: "syncer", Source: "acme-admission-abc", Dir: "/adm", ConfigFile: "/adm/config.yaml",
		Enable: enable, Disable: disable,
	}
}

func vcluster(extraArgs string, edit func(*corev1.PodSpec, *corev1.Secret)) controlplane.ControlPlane {
	pod, values := localcluster.VCluster("acme", extraArgs)
	if edit != nil {
		edit(&pod, values)
	}
	set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: "acme"}}
	set.Spec.Template.Spec = pod
	return Kind.From(set).WithSecret(values)
}

func TestAVClustersOverlayOnlyAddsFlags(t *testing.T) {
	const config = "=--admission-control-config-file=/adm/config.yaml"
	for _, test := range []struct {
		extraArgs       string
		enable, disable []string
		want            []string
	}{
		{"[--v=2, --enable-admission-plugins=A]", []string{"A", "B"}, nil, []string{`[100]=--enable-admission-plugins=A\,B`, "[101]" + config}},
		{"[--v=2]", nil, []string{"A"}, []string{"[100]=--enable-admission-plugins=", "[101]=--disable-admission-plugins=A", "[102]" + config}},
		{"[--admission-control-config-file=/own]", []string{"A"}, nil, []string{"[100]=--enable-admission-plugins=A", "[101]" + config}},
	} {
		own, m := vcluster(test.extraArgs, nil), mount(test.enable, test.disable)
		mounted, err := own.Mount(m)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, arg := range mounted.Replicas().Template.Containers[0].Args {
			got = append(got, strings.TrimPrefix(arg, "--set=controlPlane.distro.k8s.apiServer.extraArgs"))
		}
		if diff := cmp.Diff(test.want, got) + cmp.Diff(own.Object(), mounted.Unmount().Object()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", test.extraArgs, diff)
		}
		record, _ := controlplane.RecordOf(mounted.Object())
		if !m.On(mounted.Replicas().Template) || record.ReplacesConfig() != strings.Contains(test.extraArgs, "/own") {
			t.Errorf("%s: the template or the record %+v does not show the mount", test.extraArgs, record)
		}
	}
}

func TestAVClustersFlagThatDisagreesIsRefused(t *testing.T) {
	for _, extraArgs := range []string{"[--v=2, --enable_admission_plugins, B]", "[--v=2, --disable-admission-plugins=A]"} {
		if _, err := vcluster(extraArgs, nil).Mount(mount([]string{"A"}, []string{"B"})); err == nil || !strings.Contains(err.Error(), "extraArgs[1] has") {
			t.Errorf("%s: %v", extraArgs, err)
		}
	}
}

func TestPrivateNodesEnableNodeRestrictionUnlessTheOwnerHasAFlag(t *testing.T) {
	for extraArgs, want := range map[string][]string{
		"[]":                             {"NodeRestriction"},
		"[--enable-admission-plugins=A]": {"A"},
		"[--enable_admission_plugins=A]": {"NodeRestriction", "A"},
	} {
		server, err := vcluster(extraArgs, func(_ *corev1.PodSpec, values *corev1.Secret) {
			values.Data["config.yaml"] = append(values.Data["config.yaml"], "privateNodes: {enabled: true}"...)
		}).Server("")
		if err != nil || !slices.Equal(server.Enable, want) {
			t.Errorf("%s: got %v and %v, want %v", extraArgs, server.Enable, err, want)
		}
	}
}

func TestAVClusterThatFlagsMayNotReachIsRefusedByName(t *testing.T) {
	values := func(text string) func(*corev1.PodSpec, *corev1.Secret) {
		return func(_ *corev1.PodSpec, secret *corev1.Secret) { secret.Data["config.yaml"] = []byte(text) }
	}
	for want, edit := range map[string]func(*corev1.PodSpec, *corev1.Secret){
		"the distro k3s":         values("controlPlane: {distro: {k3s: {enabled: true}}}"),
		"the distro k0s":         values("controlPlane: {distro: {k0s: {enabled: true}}}"),
		"runs no API server":     values("controlPlane: {distro: {k8s: {apiServer: {enabled: false}}}}"),
		"apiServer.command":      values("controlPlane: {distro: {k8s: {apiServer: {enabled: true, command: [private]}}}}"),
		"more than 100 entries":  values("controlPlane: {distro: {k8s: {apiServer: {enabled: true, extraArgs: [" + strings.Repeat("--v=2,", 101) + "]}}}}"),
		"does not have the form": values("controlPlane: private"),
		"values are missing":     values(""),
		"before 0.26 (vcluster-pro:0.24.1)": func(pod *corev1.PodSpec, _ *corev1.Secret) {
			pod.Containers[0].Image, pod.Containers[0].VolumeMounts[0].MountPath = "vcluster-pro:0.24.1", "/var/vcluster"
		},
		"do not come from the Secret": func(pod *corev1.PodSpec, _ *corev1.Secret) { pod.Volumes[0].Secret.SecretName = "other" },
		"statefulSet.command":         func(pod *corev1.PodSpec, _ *corev1.Secret) { pod.Containers[0].Command = []string{"sh", "-c"} },
		"the argument --set":          func(pod *corev1.PodSpec, _ *corev1.Secret) { pod.Containers[0].Args = []string{"--set=a=private"} },
	} {
		if _, err := vcluster("[]", edit).Server(""); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private") {
			t.Errorf("want a refusal with %q that quotes no value, got %v", want, err)
		}
	}
}
