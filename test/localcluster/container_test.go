package localcluster

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
)

func TestMaterializeMovesOnlyMountedPaths(t *testing.T) {
	root := t.TempDir()
	mounts := []corev1.VolumeMount{{MountPath: "/etc/adm"}, {MountPath: "/etc/one.yaml"}}
	files := map[string][]byte{
		"/etc/adm/a.yaml": []byte("path: /etc/adm/sub/b.yaml\nurl: https://example/etc/adm/x\n"),
		"/etc/one.yaml":   nil,
	}
	flags, err := materialize(root, mounts, files, []string{"--a=/etc/adm/a.yaml", "--b", "/etc/one.yaml", "--c=/etc/admin"})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"--a=" + root + "/etc/adm/a.yaml", "--b", root + "/etc/one.yaml", "--c=/etc/admin"}, flags); diff != "" {
		t.Error(diff)
	}
	want := "path: " + root + "/etc/adm/sub/b.yaml\nurl: https://example/etc/adm/x\n"
	if diff := cmp.Diff(want, readLog(filepath.Join(root, "etc/adm/a.yaml"))); diff != "" {
		t.Error(diff)
	}
}

func TestAnAdoptedServerKeepsOnlyItsAdmissionFlags(t *testing.T) {
	flags, isServer := serverFlags(&corev1.Container{
		Command: []string{"/kube-log-runner", "--log-file=/var/log/kube-apiserver", "/usr/local/bin/kube-apiserver"},
		Args:    []string{"--etcd-servers", "https://etcd:2379", "--enable_admission_plugins", "$(ON)", "--profiling", "--feature-gates=A=true"},
		Env:     []corev1.EnvVar{{Name: "ON", Value: "NodeRestriction"}},
	})
	if !isServer {
		t.Fatal("the container was not taken for an API server")
	}
	if diff := cmp.Diff([]string{"--enable_admission_plugins", "NodeRestriction", "--feature-gates=A=true"}, admissionFlags(flags)); diff != "" {
		t.Error(diff)
	}
}
