//go:build conformance

package conformance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/client-go/kubernetes"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/localcluster"
)

var (
	commandLines = flag.Int("command-lines", 6, "how many random command lines to start each release on")
	untilReady   = flag.Bool("until-ready", false, "follow each command line until the server is ready, and not only until it has loaded its plugins")
)

// TestOwnersFlags starts each release on variations of the flags that we read. We must accept exactly those that it
// starts on, and read the plugins that it loads.
func TestOwnersFlags(t *testing.T) {
	eachRelease(t, "the owner's flags", func(t *testing.T, rel release.Release) {
		lines := [][]string{{"--enable-admission-plugins NodeRestriction"}, {"--enable-admission-plugins=NodeRestriction\n"}}
		random := flagSource{rand.New(rand.NewPCG(uint64(*seed), uint64(rel.Minor()))), rel}
		for range *commandLines {
			lines = append(lines, random.commandLine())
		}
		started := 0
		for _, line := range lines {
			if compareStart(t, rel, line) {
				started++
			}
		}
		t.Logf("the server starts on %d of %d", started, len(lines))
	})
}

// TestPluginWithoutItsAPI takes the newest release that has a plugin whose API is off by default.
func TestPluginWithoutItsAPI(t *testing.T) {
	for _, rel := range slices.Backward(releases) {
		for _, plugin := range rel.Plugins() {
			if rel.UnservedAPI(plugin, nil) == "" || !release.WaitsForAPI(plugin) {
				continue
			}
			line := []string{fmt.Sprintf("--feature-gates=%s=true", release.PluginGate(plugin))}
			record(t, "a plugin without its API", rel, func(t *testing.T) {
				if compareStart(t, rel, line) {
					t.Errorf("the server starts on %q", line)
				}
			})
			if !*untilReady {
				return
			}
		}
	}
}

// unforeseen are the reasons not to start that we do not check for: how gates depend on others, a gate that an emulated
// release lacks though its own binary had it, and the gate of static manifests turned off before it existed.
var unforeseen = regexp.MustCompile(`depends on features that are disabled|MutatingAdmissionPolicy to \w+, feature is PreAlpha|` +
	`unrecognized feature gate: ManifestBasedAdmissionControlConfig|ManifestBasedAdmissionControlConfig to false, feature is PreAlpha`)

func compareStart(t *testing.T, rel release.Release, line []string) (starts bool) {
	t.Helper()
	tenant, err := etcd.NewTenant(rel.String())
	must(t, err)
	d, secret := tenant.Deployment("tenant", "kube-apiserver")
	server := &d.Spec.Template.Spec.Containers[0]
	dir := t.TempDir()
	writeFiles(t, dir, secret.Data)
	for i, arg := range server.Args {
		server.Args[i] = strings.Replace(arg, server.VolumeMounts[0].MountPath, filepath.Clean(dir), 1)
	}
	address, err := localcluster.FreeAddress()
	must(t, err)
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	server.Args = slices.Concat(server.Args,
		[]string{"--bind-address=" + host, "--secure-port=" + port, "--advertise-address=" + host, "--endpoint-reconciler-type=none"}, line)

	plugins, objection := judge(d)
	binary, err := localcluster.APIServerBinary(rel.String())
	must(t, err)
	process, err := etcd.Run(binary, server.Args...)
	must(t, err)
	defer process.Stop()
	thorough := *untilReady || strings.Contains(objection, "is not served")
	starts = follow(t, process, kubernetes.NewForConfigOrDie(tenant.Config(address)), thorough)

	log := process.Log()
	switch {
	case starts && objection != "":
		t.Errorf("the server starts on %q, and we say: %s", line, objection)
	case starts:
		if diff := cmp.Diff(plugins, loadedPlugins(log)); diff != "" {
			t.Errorf("plugins with %q (-read +loaded):\n%s", line, diff)
		}
	case objection == "" && !unforeseen.MatchString(log):
		t.Errorf("we accept %q, and the server says: %.500q", line, complaint.FindAllString(log, 3))
	}
	return starts
}

// judge returns the plugins that we read, or what we say against the flags. Some warnings count, since they are for what
// stops the owner's own command line: a name or a spelling that our flag leaves out, and a name that only a vendor can have.
func judge(d *appsv1.Deployment) (plugins []string, objection string) {
	resource := &v1alpha1.ClusterAdmission{}
	resource.Name, resource.Spec.ControlPlane = "acme", &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: d.Name}}
	p, refusal := plan.Tenant{Resource: resource, ControlPlane: deployment.Kind.From(d)}.Render(revision.Sources{Own: &resource.Spec.Settings}, nil)
	if refusal != nil {
		return nil, refusal.Message()
	}
	for _, warning := range p.Warnings {
		if slices.Contains([]string{"PluginNotInRelease", "FlagNotInRelease", "UnknownPlugin"}, warning.Reason) {
			return nil, warning.Message
		}
	}
	return p.EnabledPlugins, ""
}

var (
	complaint  = regexp.MustCompile(`(?m)^(?:[Ee]rror|panic|[EF]\d{4} ).*`)
	loadedAll  = regexp.MustCompile(`validating admission controller\(s\) successfully.*\n`)
	cannotList = regexp.MustCompile(`(?i)failed to list \*\w+\.(Mutating|Validating)\w+: .*could not find the requested resource`)
)

// follow reports whether a server starts. It has judged all its flags by the time that it has loaded its plugins. After
// that, one thing can still go wrong: a plugin may wait for ever to list a resource that is not served.
func follow(t *testing.T, process *localcluster.Process, client *kubernetes.Clientset, thorough bool) (starts bool) {
	t.Helper()
	eventually(t, func() error {
		select {
		case <-process.Done():
			return nil
		default:
		}
		log := process.Log()
		if cannotList.MatchString(log) {
			return nil
		}
		if !loadedAll.MatchString(log) {
			return fmt.Errorf("the server has not loaded its plugins: %s", log)
		}
		var err error
		if thorough {
			err = client.CoreV1().RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(t.Context()).Error()
		}
		starts = err == nil && !cannotList.MatchString(process.Log())
		return err
	})
	return starts
}

// flagSource draws command lines for a release, about half of which it starts on.
type flagSource struct {
	*rand.Rand
	rel release.Release
}

func (r flagSource) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

// mostly picks the first more often than all the others together.
func (r flagSource) mostly(usual string, others ...string) string {
	if r.IntN(4) > 0 {
		return usual
	}
	return r.pick(others...)
}

func (r flagSource) commandLine() []string {
	var args []string
	for range 1 + r.IntN(2) {
		name, value := r.flag()
		name = r.mostly(name, strings.ReplaceAll(name, "-", "_"))
		switch r.IntN(24) {
		case 0:
			args = append(args, r.pick("--"+name+" "+value, " --"+name+"="+value, "-"+name+"="+value, "--"+name+" ="+value))
		case 1:
			args = append(args, "--"+name+"="+value, r.pick("", "Priority"))
		case 2, 3, 4, 5:
			args = append(args, "--"+name, value)
		default:
			args = append(args, "--"+name+"="+value)
		}
	}
	return args
}

func (r flagSource) flag() (name, value string) {
	switch r.IntN(10) {
	case 0, 1, 2:
		return "enable-admission-plugins", r.list(r.plugin)
	case 3:
		return "disable-admission-plugins", r.list(r.plugin)
	case 4, 5:
		return "feature-gates", r.list(r.gate)
	case 6, 7:
		return "runtime-config", r.list(r.api)
	case 8:
		return r.pick("emulated-version", "min-compatibility-version"), r.list(r.version)
	}
	return r.pick("default-not-ready-toleration-seconds", "default-unreachable-toleration-seconds"), r.pick("60", "0x10", "-1", "1_0", "", "60s", "60\n")
}

func (r flagSource) list(entry func() string) string {
	text := entry()
	if r.IntN(3) == 0 {
		text += r.mostly(",", ", ", ",,", "\n", " ") + entry()
	}
	return fmt.Sprintf(r.mostly("%s", "%s\n", "%s\r\n", "\n%s", "%s,", " %s", `"%s"`, `"%s`, "%.0s", "%.0s\n"), text)
}

func (r flagSource) plugin() string {
	return r.mostly(r.pick("NodeRestriction", "AlwaysPullImages", "PodNodeSelector", "LimitRanger", "NamespaceExists", `"Priority"`),
		"PodPreset", "PodSecurity", "SecurityContextDeny", "PodTopologyLabels", "MutatingAdmissionPolicy", "EventRateLimit", "Priorty", "vendor/Thing")
}

func (r flagSource) gate() string {
	known := func(gate release.Gate) bool { return r.rel.HasGate(gate) }
	gates := release.Gates()
	if slices.ContainsFunc(gates, known) && r.IntN(4) > 0 {
		gates = slices.DeleteFunc(gates, func(gate release.Gate) bool { return !known(gate) })
	}
	return r.mostly("", "kube:", " ") + string(gates[r.IntN(len(gates))]) + r.mostly(r.pick("=true", "=false"), "", "=", "=1", " = T", "=on")
}

func (r flagSource) api() string {
	const group = "admissionregistration.k8s.io/"
	if r.IntN(4) == 0 {
		return r.pick("api/alpha=true", "api/alpha=false", "api/beta=true", "api/ga=true", "api/all=true", "api/ga", "api/ga=1", "api/legacy=a", "api/v1", "v1=true",
			group+"v1/validatingwebhookconfigurations=false", group+"v1/mutatingwebhookconfigurations")
	}
	return r.mostly(r.pick(group+"v1", group+"v1beta1", group+"v1alpha1"),
		"settings.k8s.io/v1alpha1", "apiserver.config.k8s.io/v1", "apiserver.k8s.io/v1alpha1", "eventratelimit.admission.k8s.io/v1alpha1",
		"batch", group+"v1/a/b") + r.mostly(r.pick("", "=true"), "=false", "=", " = 1", "=on")
}

func (r flagSource) version() string {
	minor := r.rel.Minor() + 1 - r.IntN(6)
	return fmt.Sprintf(r.mostly("1.%d", "kube=1.%d", "v1.%d", "1.%d.0", "1.%d.1", "%d", "kube = 1.%d"), minor)
}
