package importer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
)

func volumes(t *testing.T) importer.Volumes {
	t.Helper()
	var pod struct {
		Mounts  []corev1.VolumeMount
		Volumes []corev1.Volume
	}
	if err := yaml.UnmarshalStrict([]byte(`
mounts:
- {name: plain, mountPath: /etc/a/}
- {name: items, mountPath: /etc/a/inner}
- {name: items, mountPath: /etc/b, subPath: dir}
- {name: secret, mountPath: /etc/a/one.yaml, subPath: kubeconfig}
- {name: projected, mountPath: /etc/p}
- {name: host, mountPath: /etc/host}
- {name: gone, mountPath: /etc/gone}
volumes:
- {name: plain, configMap: {name: files}}
- {name: items, configMap: {name: files, items: [{key: x, path: dir/renamed}]}}
- {name: secret, secret: {secretName: credentials}}
- name: projected
  projected:
    sources:
    - serviceAccountToken: {path: token}
    - configMap: {name: absent, optional: true}
    - configMap: {name: files}
    - secret: {name: credentials, items: [{key: kubeconfig, path: k}]}
- {name: host, hostPath: {path: /etc}}
- {name: gone, secret: {secretName: absent}}
`), &pod); err != nil {
		t.Fatal(err)
	}
	configMaps := map[string]*corev1.ConfigMap{"files": {BinaryData: map[string][]byte{"y": []byte("Y")}, Data: map[string]string{
		"x":         "X",
		"config":    envelope + "- {name: MutatingAdmissionWebhook, path: hook.yaml}\n- {name: vendor.example/Thing, path: /etc/p/k}\n",
		"hook.yaml": webhookFile + "kubeConfigFile: /etc/p/k\n",
	}}}
	secrets := map[string]*corev1.Secret{"credentials": {Data: map[string][]byte{"kubeconfig": []byte(usersOnly)}}}
	return importer.Volumes{
		Namespace: "tenant", Dir: "/etc/a", Mounts: pod.Mounts, Volumes: pod.Volumes,
		ConfigMap: func(name string) (*corev1.ConfigMap, error) { return configMaps[name], nil },
		Secret:    func(name string) (*corev1.Secret, error) { return secrets[name], nil },
	}
}

func TestVolumes(t *testing.T) {
	v := volumes(t)
	for name, want := range map[string]string{
		"/etc/a/x": "X", "y": "Y", "../b/renamed": "X", "/etc/a/inner/dir/renamed": "X", "/etc/a/one.yaml": usersOnly, "/etc/p/x": "X", "/etc/p/k": usersOnly,
	} {
		if got, err := v.Read(name); err != nil || string(got.Data) != want {
			t.Errorf("%s: got %q and %v, want %q", name, got.Data, err, want)
		}
	}
	for name, want := range map[string]string{
		"/etc/a/inner/x": "has no file x", "/etc/ab": "no volume holds", "/etc/host/x": "not a ConfigMap or Secret", "/etc/gone/x": "Secret absent was not found",
	} {
		if _, err := v.Read(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, want)
		}
	}
	for _, dir := range []string{"/etc/a/absent", "/etc/a/x", "/etc/a/one.yaml"} {
		if _, err := v.List(dir); err == nil || !strings.Contains(err.Error(), "has no directory") {
			t.Errorf("%s: got %v", dir, err)
		}
	}
	names, err := v.List("/etc/a")
	if diff := cmp.Diff([]string{"config", "hook.yaml", "one.yaml", "x", "y"}, names); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestWhatASecretHoldsStaysThere(t *testing.T) {
	flags := controlplane.Flags{ConfigFile: "/etc/a/config", Enable: []string{"vendor.example/Thing"}}
	want{
		settings: "webhookCredentials: {mutating: {kubeconfigSecretRef: {name: credentials, key: kubeconfig}}}\ncustomPlugins: [{name: vendor.example/Thing}]",
		notes:    []string{"taken for a vendor's"},
		problems: []string{"in the Secret credentials and are not printed"},
	}.check(t, importer.Import(importer.Setup{Flags: flags, Files: volumes(t)}))
}
