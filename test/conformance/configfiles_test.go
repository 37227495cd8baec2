//go:build conformance

package conformance

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/localcluster"
)

// import must exit 0 on exactly those config files and kubeconfigs that a real server starts on.

var fileVariations = flag.Int("file-variations", 8, "how many variations of config files and kubeconfigs to try on each release")

// startsAndFails matches the errors for the exceptions: setups on which the server starts, and then fails requests or sends
// none of the credentials that it was given.
var startsAndFails = regexp.MustCompile(strings.Join([]string{
	"creating a pod that it applies to fails",
	"every pod would be refused",
	`matchScopes\[\d+\]\.(operator|values)`,
	"every call fails before it is sent",
	"credentials are never sent",
	"names a user that it does not have",
	"has both a token and a username",
	"has a client certificate that is not usable",
}, "|"))

var particulars = regexp.MustCompile(`\d+|".*"|error: .*cannot start`)

func TestImportAcceptsTheFilesThatAServerStartsOn(t *testing.T) {
	eachRelease(t, "variations of files", func(t *testing.T, rel release.Release) {
		tenant, err := etcd.NewTenant(rel.String())
		must(t, err)
		dir, seen := t.TempDir(), map[string]bool{}
		for number := (*seed*100 + rel.Minor()) * 100_000; len(seen) < *fileVariations; number++ {
			setup := drawFileSetup(t, rand.New(rand.NewPCG(uint64(number), 0)), rel, dir)
			flags, results := importBothWays(t, tenant, setup, dir)
			// A boot is dear, so there is one for each way to be refused, and one for each setup that is accepted.
			key := setup.plugin + particulars.ReplaceAllString(results[0].Stderr, "")
			if results[0].Code == 0 {
				key = fmt.Sprint(setup.files)
			}
			if !seen[key] {
				seen[key] = true
				t.Run(fmt.Sprint(number), func(t *testing.T) {
					t.Logf("files: %q", setup.files)
					compareWithServer(t, rel, flags, results)
				})
			}
		}
	})
}

// importBothWays writes the files, and imports them from a Deployment and from the disk. It returns the server's flags.
func importBothWays(t *testing.T, tenant *localcluster.Tenant, setup fileSetup, dir string) ([]string, []clitest.Result) {
	t.Helper()
	must(t, os.RemoveAll(dir))
	deployment, keys := tenant.Deployment("tenant", "kube-apiserver")
	pod := &deployment.Spec.Template.Spec
	files := &corev1.ConfigMap{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, ObjectMeta: metav1.ObjectMeta{Namespace: "tenant", Name: "files"},
		BinaryData: map[string][]byte{},
	}
	volume := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: files.Name}}
	for _, name := range slices.Sorted(maps.Keys(setup.files)) {
		files.BinaryData[filepath.Base(name)] = []byte(setup.files[name])
		volume.Items = append(volume.Items, corev1.KeyToPath{Key: filepath.Base(name), Path: name})
	}
	writeFiles(t, dir, setup.files)
	writeFiles(t, dir, keys.Data)

	config, enable := filepath.Join(dir, "config.yaml"), "--enable-admission-plugins="+setup.plugin
	container := &pod.Containers[0]
	for i, arg := range container.Args {
		container.Args[i] = strings.ReplaceAll(arg, container.VolumeMounts[0].MountPath, dir)
	}
	container.Args = append(container.Args, enable, "--admission-control-config-file="+config)
	container.VolumeMounts = []corev1.VolumeMount{{Name: files.Name, MountPath: dir}}
	pod.Volumes = []corev1.Volume{{Name: files.Name, VolumeSource: corev1.VolumeSource{ConfigMap: volume}}}

	return container.Args, []clitest.Result{
		clitest.Run(t, clitest.YAML(t, deployment, files), "import", "-f", "-"),
		clitest.Run(t, "", "import", "-f", config, enable, "--kubernetes-version", tenant.Release, "--control-plane", "deployment/kube-apiserver"),
	}
}

func compareWithServer(t *testing.T, rel release.Release, flags []string, results []clitest.Result) {
	t.Helper()
	started, log := loadsItsPlugins(t, rel.String(), flags)
	t.Logf("started: %t", started)
	for _, result := range results {
		if !started && result.Code == 0 {
			t.Fatalf("import exits 0, and the server does not start:\n%s\n%s", result.Stderr, log[max(0, len(log)-600):])
		}
		for line := range strings.Lines(result.Stderr) {
			if started && strings.HasPrefix(line, "error: ") && !startsAndFails.MatchString(line) {
				t.Fatalf("the server starts, and import says\n%s", result.Stderr)
			}
		}
	}
}

// loadsItsPlugins runs a server until it has read every admission file, which is a fraction of its time to be ready.
func loadsItsPlugins(t *testing.T, rel string, flags []string) (loaded bool, log string) {
	t.Helper()
	binary, err := localcluster.APIServerBinary(rel)
	must(t, err)
	address, err := localcluster.FreeAddress()
	must(t, err)
	host, port, _ := strings.Cut(address, ":")
	process, err := etcd.Run(binary, slices.Concat(flags, []string{
		"--bind-address=" + host, "--advertise-address=" + host, "--secure-port=" + port, "--endpoint-reconciler-type=none",
	})...)
	must(t, err)
	defer process.Stop()
	must(t, wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		exited := false
		select {
		case <-process.Done():
			exited = true
		default:
		}
		log = process.Log()
		loaded = strings.Contains(log, "admission controller(s) successfully")
		return loaded || exited, nil
	}))
	return loaded, log
}
