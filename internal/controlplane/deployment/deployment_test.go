package deployment

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

var testMount = controlplane.Mount{
	Resource: "acme", Revision: "0123456789", Source: "acme-admission-0123456789", Dir: controlplane.DefaultDir,
	ConfigFile: controlplane.DefaultDir + "/admission-control.yaml", Enable: []string{"A", "Ours"},
}

func container(name, image, command, args string) corev1.Container {
	return corev1.Container{Name: name, Image: image, Command: slices.Collect(strings.FieldsSeq(command)), Args: slices.Collect(strings.FieldsSeq(args))}
}

// deployment is a control plane with its object at hand.
type deployment struct {
	controlplane.ControlPlane
	object *appsv1.Deployment
}

func wrap(c controlplane.ControlPlane) deployment {
	return deployment{c, c.Object().(*appsv1.Deployment)}
}

func deploymentOf(containers ...corev1.Container) deployment {
	d := &appsv1.Deployment{}
	d.Spec.Template.Spec.Containers = containers
	return wrap(Kind.From(d))
}

func mounted(t rapid.TB, w controlplane.ControlPlane) deployment {
	t.Helper()
	result, err := w.Mount(testMount)
	if err != nil {
		t.Fatalf("mounting: %v", err)
	}
	return wrap(result)
}

func TestTheServerIsFoundAmongSidecars(t *testing.T) {
	sidecars := []corev1.Container{
		container("proxy", "proxy:v1", "/proxy", "--upstream kube-apiserver"),
		container("wait", "busybox", "sh -c", "curl kube-apiserver :6443"),
		container("scheduler", "hyperkube:v1.17.0", "/hyperkube kube-scheduler", ""),
	}
	for _, c := range []corev1.Container{
		container("s", "x", "/usr/local/bin/kube-apiserver --v=2", ""),
		container("s", "x", "", "kube-apiserver --v=2"),
		container("s", "host:5000/kube-apiserver:v1.34.0@sha256:00", "", "--v=2"),
		container("s", "x", "/hyperkube apiserver", "--v=2"),
		container("s", "x", "kube-log-runner -log-file /log -also-stdout", "kube-apiserver --v=2"),
		container("s", "x", "tini -- kube-apiserver", ""),
	} {
		if server, err := deploymentOf(append(sidecars, c)...).Server(""); err != nil || server.Container != "s" {
			t.Errorf("%v %v: found %q, %v", c.Command, c.Args, server.Container, err)
		}
	}
}

func TestAContainerThatFlagsWouldNotReachIsRefused(t *testing.T) {
	for _, test := range []struct {
		container   corev1.Container
		named, want string
	}{
		{container("apiserver", "x", "/bin/sh -c", "exec it"), "", "shell wrapper (/bin/sh)"},
		{container("s", "kube-apiserver:v1.34.0", "/start.sh", ""), "", "shell wrapper (/start.sh)"},
		{container("s", "x", "tini -- bash -c", "kube-apiserver --v=2"), "", "shell wrapper (bash)"},
		{container("etcd", "etcd", "etcd", ""), "", "no container runs kube-apiserver"},
		{container("etcd", "etcd", "etcd", ""), "etcd", "neither runs kube-apiserver"},
		{container("s", "x", "kube-apiserver", ""), "other", `no container "other"`},
		{container("s", "x", "kube-apiserver --", ""), "", "the argument --"},
		{container("s", "x", "kube-apiserver --enable-admission-plugins", "A"), "", "put both in one list"},
	} {
		if _, err := deploymentOf(test.container).Server(test.named); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: want an error with %q, have %v", test.container.Command, test.want, err)
		}
	}
}

func TestAnUnmountUndoesAMountExactly(t *testing.T) {
	flags := rapid.SliceOfN(rapid.SampledFrom([]string{
		"--enable-admission-plugins=A", "--enable_admission_plugins A,Ours", "--disable-admission-plugins B", "--enable-admission-plugins=",
		"--admission-control-config-file=/own", "--profiling", "--v 2", "--feature-gates=X=true", "--tls-sni-cert-key a,b",
	}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		owners := deploymentOf(container("s", "x", "kube-apiserver "+strings.Join(flags.Draw(t, "command"), " "), strings.Join(flags.Draw(t, "args"), " ")))
		once := mounted(t, owners)
		c := once.object.Spec.Template.Spec.Containers[0]
		if have := slices.DeleteFunc(slices.Concat(c.Command, c.Args), func(arg string) bool { return !strings.Contains(arg, "admission") }); len(have) != len(testMount.Flags()) {
			t.Fatalf("want one of each flag, have %v", have)
		}
		if diff := cmp.Diff(once.object, mounted(t, once).object); diff != "" {
			t.Fatalf("a second mount differs:\n%s", diff)
		}
		if diff := cmp.Diff(owners.Object(), once.Unmount().Object()); diff != "" {
			t.Fatalf("-before +after:\n%s", diff)
		}
	})
}

func TestTheOwnersEditsInPlaceSurviveAnUnmount(t *testing.T) {
	const owners, ours = "--v 2 --enable-admission-plugins A --port=1", "--enable-admission-plugins=A,Ours"
	config := testMount.Flags()[1]
	for name, test := range map[string]struct{ edited, want string }{
		"a flag in front":     {"--new --v 2 --port=1 " + ours + " " + config, "--new " + owners},
		"a flag behind ours":  {"--v 2 --port=1 " + ours + " " + config + " --new", owners + " --new"},
		"a neighbour gone":    {"--port=1 " + ours + " " + config, "--enable-admission-plugins A --port=1"},
		"a plugin added":      {"--v 2 --port=1 " + ours + ",B " + config, "--v 2 --enable-admission-plugins A,B --port=1"},
		"their plugin gone":   {"--v 2 --port=1 --enable-admission-plugins=Ours " + config, "--v 2 --port=1"},
		"our plugin gone":     {"--v 2 --port=1 --enable-admission-plugins=A " + config, owners},
		"our file gone":       {"--v 2 --port=1 " + ours, owners},
		"a second flag":       {"--v 2 --port=1 " + ours + " " + config + " --enable-admission-plugins=B", owners + " --enable-admission-plugins=B"},
		"all rewritten":       {"--enable-admission-plugins=B --port=2", "--enable-admission-plugins=B --port=2"},
		"our plugins adopted": {ours + " --port=1", ours + " --port=1"},
	} {
		d := mounted(t, deploymentOf(container("s", "x", "kube-apiserver", owners)))
		d.object.Spec.Template.Spec.Containers[0].Args = strings.Fields(test.edited)
		if have := strings.Join(wrap(d.Unmount()).object.Spec.Template.Spec.Containers[0].Args, " "); have != test.want {
			t.Errorf("%s:\nwant %s\nhave %s", name, test.want, have)
		}
	}
}

// A list that the owner has written anew can look like ours with an edit, when it ends in the same plugins.
func TestARewrittenListIsTheOwnersAlthoughItNamesOurPlugins(t *testing.T) {
	const plugins = "--enable-admission-plugins=A,Ours"
	const own = "--admission-control-config-file=/own "
	for _, test := range []struct{ before, rewritten string }{
		{own + plugins, "--v 2 " + plugins},
		{own + plugins, "--admission-control-config-file=/new " + plugins},
		{own + plugins, own + plugins},
		{own + "--enable-admission-plugins A,Ours", plugins},
		{"--v 2 " + plugins + ",Removed", "--v 2 " + plugins},
		{"--v 2 --enable-admission-plugins=A", "--v 2 " + plugins},
		{"--v 2", "--v 2 " + plugins},
	} {
		d := mounted(t, deploymentOf(container("s", "x", "kube-apiserver", test.before)))
		d.object.Spec.Template.Spec.Containers[0].Args = strings.Fields(test.rewritten)
		if have := strings.Join(wrap(d.Unmount()).object.Spec.Template.Spec.Containers[0].Args, " "); have != test.rewritten {
			t.Errorf("%s became %s", test.rewritten, have)
		}
	}
}

// The record outlives the operator that wrote it, so every later release must read this one.
func TestTheStoredRecordKeepsItsForm(t *testing.T) {
	const want = `{"resource":"acme","revision":"0123456789","container":"s","args":{"added":["--enable-admission-plugins=A,Ours",` +
		`"--admission-control-config-file=/etc/kubernetes/adm-control/admission-control.yaml"],` +
		`"taken":[{"tokens":["--enable-admission-plugins","A"],"index":2,"after":"--v ","before":"--port"}]}}`
	d := mounted(t, deploymentOf(container("s", "x", "kube-apiserver", "--v 2 --enable-admission-plugins A --port=1")))
	if diff := cmp.Diff(want, d.object.Annotations[v1alpha1.MountAnnotation]); diff != "" {
		t.Errorf("-want +have:\n%s", diff)
	}
}

func TestAStrategyThatDropsTheLastReplica(t *testing.T) {
	for _, test := range []struct {
		replicas           int32
		surge, unavailable string
		want               bool
	}{{1, "25%", "25%", false}, {1, "1", "1", true}, {2, "0", "1", false}, {1, "0", "25%", true}, {3, "1", "100%", true}} {
		d := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: &test.replicas}}
		d.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.Parse(test.surge)), MaxUnavailable: new(intstr.Parse(test.unavailable))}
		if (Kind.From(d).Replicas().Unsafe != "") != test.want {
			t.Errorf("%+v: have the opposite", test)
		}
	}
}
