package importer_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/release"
)

// files holds texts by absolute path. Relative names start at /etc/admission.
type files map[string]string

func (f files) Read(name string) (importer.File, error) {
	if !path.IsAbs(name) {
		name = path.Join("/etc/admission", name)
	}
	name = path.Clean(name)
	file := importer.File{Print: "cat " + importer.Quote(name)}
	text, ok := f[name]
	if !ok {
		return file, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file.Data = []byte(text)
	return file, nil
}

func (f files) List(dir string) ([]string, error) {
	var names []string
	dir = path.Clean(dir)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	if len(names) == 0 {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrNotExist}
	}
	return names, nil
}

const (
	envelope     = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n"
	eventLimits  = "{apiVersion: eventratelimit.admission.k8s.io/v1alpha1, kind: Configuration, limits: [{type: Server, qps: 5, burst: 10}]}"
	wantLimits   = "eventRateLimit: {limits: [{type: Server, qps: 5, burst: 10}]}"
	podSecurity  = "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\n"
	webhookFile  = "apiVersion: apiserver.config.k8s.io/v1\nkind: WebhookAdmissionConfiguration\n"
	policyFile   = "apiVersion: apiserver.config.k8s.io/v1\nkind: ValidatingAdmissionPolicyConfiguration\nstaticManifestsDir: /m"
	password     = "hunter2"
	usersOnly    = "apiVersion: v1\nkind: Config\nusers: [{name: policy.example.com, user: {token: " + password + "}}]\n"
	staticPolicy = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: p.static.k8s.io}\n"
)

type want struct {
	settings string
	// Each list has one piece of text for each message.
	notes, problems, commands []string
}

func (w want) check(t *testing.T, got importer.Result) {
	t.Helper()
	var settings v1alpha1.Settings
	if err := yaml.UnmarshalStrict([]byte(w.settings), &settings); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(settings, got.Settings); diff != "" {
		t.Errorf("settings (-want +got):\n%s", diff)
	}
	for _, pair := range [][2][]string{{w.notes, got.Notes}, {w.problems, got.Problems}, {w.commands, got.Commands}} {
		if !slices.EqualFunc(pair[1], pair[0], strings.Contains) {
			t.Errorf("got the messages\n%s\nwant ones with %q", strings.Join(pair[1], "\n"), pair[0])
		}
		if strings.Contains(strings.Join(pair[1], "\n"), password) {
			t.Errorf("a credential is in %q", pair[1])
		}
	}
}

var cases = map[string]struct {
	config, release string
	enable, disable []string
	files           files
	want            want
}{
	"inline, relative and absolute": {
		config: envelope + "- {name: EventRateLimit, configuration: " + eventLimits + "}\n- {name: PodSecurity, path: psa.yaml}\n- {name: PodNodeSelector, path: /pns.yaml}\n",
		files: files{
			"/etc/admission/psa.yaml": podSecurity + "defaults: {enforce: baseline, enforce-version: v1.30}\nexemptions: {namespaces: [kube-system], usernames: []}\n",
			"/pns.yaml":               "podNodeSelectorPluginConfig:\n  clusterDefaultNodeSelector: env=prod\n  team-a: env = prod, disk=\n  team-b: ''\n",
		},
		want: want{settings: wantLimits + `
podSecurity: {defaults: {enforce: baseline, enforceVersion: v1.30}, exemptions: {namespaces: [kube-system]}}
podNodeSelector: {clusterDefault: {env: prod}, allowed: [{namespace: team-a, nodeSelector: {env: prod, disk: ""}}, {namespace: team-b}]}`},
	},
	"the old apiVersion as JSON": {
		config: `{"apiVersion": "apiserver.k8s.io/v1alpha1", "kind": "AdmissionConfiguration", "plugins": [{"name": "PodTolerationRestriction", "configuration":
			{"apiVersion": "podtolerationrestriction.admission.k8s.io/v1alpha1", "kind": "Configuration", "default": [{"key": "a"}], "whitelist": [{"operator": "Exists"}]}}]}`,
		want: want{settings: "podTolerationRestriction: {default: [{key: a}], allowed: [{operator: Exists}]}"},
	},
	"what the loader passes over": {
		config: envelope + "- {name: EventRateLimit, path: gone.yaml, configuration: " + eventLimits + "}\n- {name: EventRateLimit, path: gone.yaml}\n" +
			"- {name: PodNodeSelector, path: gone.yaml}\n- {name: PodSecurity, path: gone.yaml}\n- {name: AlwaysPullImages, configuration: {}}\n- {path: x}\n---\nmore: 1\n",
		enable: []string{"EventRateLimit", "AlwaysPullImages"}, disable: []string{"PodSecurity"},
		want: want{
			settings: wantLimits + "\nenablePlugins: [AlwaysPullImages]\ndisablePlugins: [PodSecurity]",
			notes: []string{
				"document 2 is ignored", "the path gone.yaml is ignored", "second entry for EventRateLimit", "PodNodeSelector are ignored",
				"PodSecurity are ignored", "AlwaysPullImages reads no settings", "it has no name",
			},
		},
	},
	"an unknown key before it is fatal": {
		config: envelope + "- {name: PodSecurity, confguration: {}}", release: "1.31",
		want: want{notes: []string{`"plugins[0].confguration" is ignored, and stops the API server from Kubernetes 1.32 on`}},
	},
	"an unknown key once it is fatal": {
		config: envelope + "- {name: PodSecurity, confguration: {}}", release: "1.32",
		want: want{problems: []string{`cannot start: unknown field "plugins[0].confguration"`}},
	},
	"an unknown key where the release is not known": {
		config: envelope + "- {name: PodSecurity, confguration: {}}",
		want:   want{problems: []string{"stops the API server from Kubernetes 1.32 on; correct the file, or name the server's release"}},
	},
	"a format that is gone, where the release is not known": {
		config: envelope + "- {name: MutatingAdmissionWebhook, configuration: {apiVersion: apiserver.config.k8s.io/v1alpha1, kind: WebhookAdmission}}",
		want:   want{problems: []string{"does not start on apiserver.config.k8s.io/v1alpha1 WebhookAdmission", "kubeConfigFile is empty"}},
	},
	"paths that only name a file once they are cleaned": {
		config: envelope + "- {name: PodSecurity, path: /etc/p/}\n- {name: ResourceQuota, path: /gone/../etc/p}\n- {name: PodNodeSelector, path: /etc/../etc/p}",
		files:  files{"/etc/p": "podNodeSelectorPluginConfig: {}"},
		want:   want{settings: "podNodeSelector: {}", problems: []string{"/etc/p/ ends in a slash", "/gone: file does not exist"}},
	},
	"the legacy key in another of the server's files": {
		config: "apiVersion: apiserver.config.k8s.io/v1\nkind: TracingConfiguration\npodNodeSelectorPluginConfig: {a: b=c}",
		want:   want{problems: []string{`cannot start: it has apiVersion "apiserver.config.k8s.io/v1" and kind "TracingConfiguration"`}},
	},
	"a misspelt and a repeated key in a lenient file": {
		config: "apiVersion: eventratelimit.admission.k8s.io/v1alpha1\nkind: Configuration\nlimits: []\nlimits: [{type: Server, qps: 5, burst: 10, cachesize: 3}]\n",
		want:   want{settings: wantLimits, notes: []string{`"limits" on line 3, which line 4 repeats`, `"limits[0].cachesize" is ignored`}},
	},
	"Pod Security's own checks": {
		config: podSecurity + "exemptions: {namespaces: [a, a]}",
		want:   want{settings: "podSecurity: {exemptions: {namespaces: [a, a]}}", problems: []string{"cannot start: exemptions.namespaces[1]: Duplicate"}},
	},
	"a format that is too new": {
		config: podSecurity, release: "1.24",
		want: want{settings: "podSecurity: {}", problems: []string{"1.24 does not read pod-security.admission.config.k8s.io/v1"}},
	},
	"a plugin that is too new": {config: podSecurity, release: "1.21", want: want{notes: []string{"1.21 has no such plugin"}}},
	"a missing and an empty file": {
		config: envelope + "- {name: EventRateLimit, path: gone.yaml}\n- {name: ResourceQuota, path: /empty}", files: files{"/empty": "# later\n"},
		want: want{settings: "enablePlugins: [EventRateLimit]", problems: []string{"gone.yaml: file does not exist", "cannot start: the file is empty"}},
	},
	"flags that cannot start": {
		config: envelope, enable: []string{"NodeRestriction", " Priority"}, disable: []string{"Priority"},
		want: want{settings: "enablePlugins: [NodeRestriction, Priority]", problems: []string{"a space or a stray comma", "both enabled and disabled"}},
	},
	"the legacy file": {
		config: "podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: a=b}\nimagePolicy: {kubeconfigfile: /k, allowTTL: -1, defaultAlow: true}\nother: 1",
		want: want{
			settings: "podNodeSelector: {clusterDefault: {a: b}}\nimagePolicyWebhook: {allowTTLSeconds: -1, kubeconfigSecretRef: {name: acme-imagepolicywebhook, key: kubeconfig}}",
			notes:    []string{`"other" is ignored`, `"imagePolicy.defaultAlow" is ignored`, "run the command for its Secret there"},
			problems: []string{"the kubeconfig of ImagePolicyWebhook cannot be read"},
			commands: []string{"kubectl config view --raw --flatten --kubeconfig /k | kubectl create secret generic acme-imagepolicywebhook --from-file=kubeconfig=/dev/stdin -n tenant"},
		},
	},
	"node selector keys that mean something else": {
		config: "podNodeSelectorPluginConfig:\n  no: a=b\n  010: a=b\n  clusterDefaultNodeselector: a=b\n  team: a!=b\n",
		want: want{
			settings: `podNodeSelector: {allowed: [{namespace: "8", nodeSelector: {a: b}}, {namespace: "false", nodeSelector: {a: b}}]}`,
			notes:    []string{`no is read as "false"`, `010 is read as "8"`, `"clusterDefaultNodeselector" is ignored`},
			problems: []string{`"a!=b" is not key=value`},
		},
	},
	"a node selector file that is dropped whole": {
		config: envelope + "- {name: PodNodeSelector, path: /p}", files: files{"/p": "podNodeSelectorPluginConfig:\n  a: b=c\n  null: b=c\n"},
		want: want{settings: "podNodeSelector: {}", notes: []string{"ignores what it cannot decode: YAML reads one of its keys"}},
	},
	"a node selector file in flow style, where it hangs": {
		config: envelope + "- {name: PodNodeSelector, path: /p}", release: "1.32", files: files{"/p": "{podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: a=b}}"},
		want: want{settings: "podNodeSelector: {clusterDefault: {a: b}}", problems: []string{"cannot start: the file starts with { and is not JSON"}},
	},
	"a node selector file in flow style, where it is read": {
		config: envelope + "- {name: PodNodeSelector, path: /p}", release: "1.33", files: files{"/p": "{podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: a=b}}"},
		want: want{settings: "podNodeSelector: {clusterDefault: {a: b}}"},
	},
	"a misspelt entry": {
		config: envelope + "- {name: PodNodeSelecter, configuration: {a: 1}}",
		want:   want{notes: []string{"are ignored, because Kubernetes has no such plugin; did you mean PodNodeSelector?"}},
	},
	"misspelt flags": {
		config: envelope, enable: []string{"NodeRestrction"}, disable: []string{"Priorty"},
		want: want{problems: []string{"did you mean NodeRestriction?", "did you mean Priority?"}},
	},
	"a disabled plugin that the release lacks": {
		config: envelope, release: "1.34", disable: []string{"PodSecurityPolicy"},
		want: want{settings: "disablePlugins: [PodSecurityPolicy]", problems: []string{"cannot start: the plugin is disabled, and Kubernetes 1.34"}},
	},
	"a misspelt top key": {config: "podNodeSelectorPluginconfig: {}", want: want{problems: []string{"podNodeSelectorPluginConfig or imagePolicy"}}},
	"a node selector file behind a comment and dashes": {
		config: "# ours\n---\npodNodeSelectorPluginConfig: {a: b=c}\n",
		want:   want{settings: "podNodeSelector: {}", notes: []string{"all of podNodeSelectorPluginConfig is ignored"}},
	},
	"a webhook file for one plugin": {
		config: webhookFile + "kubeConfigFile: /it's here", enable: []string{"MutatingAdmissionWebhook"}, files: files{"/it's here": usersOnly},
		want: want{
			settings: "webhookCredentials: {mutating: {kubeconfigSecretRef: {name: acme-mutatingadmissionwebhook, key: kubeconfig}}}",
			commands: []string{`cat '/it'\''s here' | kubectl create secret`},
		},
	},
	"a kubeconfig that runs a command": {
		config: webhookFile + "kubeConfigFile: /k", enable: []string{"MutatingAdmissionWebhook"},
		files: files{"/k": "users: [{name: a, user: {exec: {command: login, args: [" + password + "]}}}]"},
		want: want{
			settings: "webhookCredentials: {mutating: {kubeconfigSecretRef: {name: acme-mutatingadmissionwebhook, key: kubeconfig}}}",
			problems: []string{"uses exec"},
		},
	},
	"static manifests": {
		config: policyFile,
		files:  files{"/m/a.yaml": "---\n" + staticPolicy + "---\napiVersion: v1\nkind: Pod\n", "/m/b.yaml.bak": "x"},
		want: want{
			settings: "staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: p.static.k8s.io}}]",
			notes:    []string{"b.yaml.bak: it is ignored"}, problems: []string{`does not load a document of the kind "Pod"`},
		},
	},
	"static manifests on a release without them": {
		config: webhookFile + "staticManifestsDir: /m", release: "1.34", enable: []string{"MutatingAdmissionWebhook"},
		want: want{settings: "enablePlugins: [MutatingAdmissionWebhook]", notes: []string{"staticManifestsDir is ignored"}, problems: []string{"kubeConfigFile is empty"}},
	},
	"static manifests that rendering would mend": {
		config: policyFile,
		files: files{
			"/m/a.yaml": "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy}",
			"/m/b.yaml": "# ours\n---\napiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n" +
				"metadata: {name: b.static.k8s.io, namespace: a}\nspec: {policyName: p}",
		},
		want: want{
			settings: "staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, " +
				"metadata: {name: b.static.k8s.io, namespace: a}, spec: {policyName: p}}]",
			problems: []string{"is read as JSON", "holds only comments", `policyName "p" does not end in`, "metadata.namespace: Forbidden"},
		},
	},
	"flow style": {config: eventLimits, want: want{settings: "enablePlugins: [EventRateLimit]", problems: []string{"cannot start: a file that starts with { is read as JSON"}}},
	"a key that overrides an anchor's": {
		config: envelope + "- {<<: {name: A}, name: PodSecurity}", release: "1.32",
		want: want{problems: []string{"cannot start: a second value for one key"}},
	},
	"a repeat in JSON, which only its plugin sees": {
		config: `{"apiVersion": "apiserver.config.k8s.io/v1", "kind": "AdmissionConfiguration", "plugins": [{"name": "EventRateLimit", "configuration":
			{"apiVersion": "eventratelimit.admission.k8s.io/v1alpha1", "kind": "Configuration", "limits": [{"type": "Server", "qps": 1, "qps": 5, "burst": 10, "cacheSize": -1}]}}]}`,
		release: "1.34", want: want{settings: wantLimits, notes: []string{`repeated field "limits[0].qps" is ignored`, "limits[0].cacheSize is ignored"}},
	},
	"a list for a configuration": {
		config: envelope + "- name: EventRateLimit\n  configuration:\n  - {type: Server, qps: 50, burst: 100}",
		want: want{
			settings: "enablePlugins: [EventRateLimit]",
			problems: []string{"plugins[0].configuration, for EventRateLimit: the API server cannot start: a mapping is expected where there is a list"},
		},
	},
	"quota scopes as the plugin reads them": {
		config: `
apiVersion: resourcequota.admission.k8s.io/v1alpha1
kind: Configuration
limitedResources:
- resource: pods
  matchScopes: [{scopeName: CrossNamespacePodAffinity}, {scopeName: BestEffort, operator: DoesNotExist}, {scopeName: Priority, operator: Exists}]
- {resource: Pod, matchContains: [cpu]}
- {matchContains: [cpu]}`,
		want: want{
			settings: "resourceQuota: {limitedResources: [{resource: pods, matchScopes: [{scopeName: CrossNamespacePodAffinity, operator: Exists}, {scopeName: BestEffort, operator: Exists}]}]}",
			notes:    []string{"values of limitedResources[0].matchScopes[1] are ignored", `the scope "Priority" is none of`, `no resource "Pod"`},
			problems: []string{"cannot start: limitedResources[2].resource: Required"},
		},
	},
	"a webhook's kubeconfig with no users": {
		config: webhookFile + "kubeConfigFile: /k", enable: []string{"MutatingAdmissionWebhook"}, files: files{"/k": "apiVersion: v1\nkind: Config\nusers: null"},
		want: want{settings: "enablePlugins: [MutatingAdmissionWebhook]", notes: []string{"/k: it is ignored"}},
	},
	"a vendor's plugin": {
		config: envelope + "- {name: vendor.example/Thing, configuration: {a: 1}}",
		want:   want{settings: "customPlugins: [{name: vendor.example/Thing, configuration: {a: 1}}]", notes: []string{"taken for a vendor's"}},
	},
	"a kubeconfig in place of the config": {config: usersOnly, want: want{problems: []string{`kind "Config", where apiserver.config.k8s.io/v1 AdmissionConfiguration is expected`}}},
}

func setup(config string, version release.Release, f files) importer.Setup {
	return importer.Setup{
		Name: "acme", Namespace: "tenant", Release: version, FlagsUnknown: true,
		Flags: controlplane.Flags{ConfigFile: "config.yaml"}, Config: &importer.File{Data: []byte(config)}, Files: f,
	}
}

func TestImport(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			version, _ := release.Parse(c.release)
			s := setup(c.config, version, c.files)
			s.Enable, s.Disable, s.FlagsUnknown = c.enable, c.disable, c.enable == nil
			got := importer.Import(s)
			// Many cases are one plugin's file, for short. TestOnePluginsFileIsNoConfigFile has the note about that.
			got.Notes = slices.DeleteFunc(got.Notes, func(note string) bool { return strings.Contains(note, ownFile) })
			c.want.check(t, got)
		})
	}
}

const ownFile = "it is one plugin's own file; an API server does not start with it"

func TestOnePluginsFileIsNoConfigFile(t *testing.T) {
	for config, want := range map[string]bool{
		podSecurity: true, "{podNodeSelectorPluginConfig: {}}": true, "podNodeSelectorPluginConfig: {}": false, envelope: false,
	} {
		notes := importer.Import(setup(config, release.Newest(), nil)).Notes
		if got := strings.Contains(strings.Join(notes, ""), ownFile); got != want {
			t.Errorf("%q has the notes %q", config, notes)
		}
	}
}

// FuzzImport gives the importer any config file, and any text for every plugin and kubeconfig.
func FuzzImport(f *testing.F) {
	for _, c := range cases {
		f.Add(c.config, c.config)
		for _, text := range c.files {
			f.Add(c.config, text)
		}
	}
	all := envelope
	for _, plugin := range append(release.AllPlugins(), "vendor.example/Thing") {
		all += "- {name: " + plugin + ", path: /k}\n"
	}
	f.Fuzz(func(t *testing.T, config, other string) {
		for _, config := range []string{config, all} {
			s := setup(config, release.Release{}, files{"/k": other, "/m/a.yaml": other})
			got := importer.Import(s)
			if _, err := json.Marshal(got.Settings); err != nil {
				t.Errorf("the settings cannot be printed: %v", err)
			}
			if !importer.IsConfig([]byte(config)) && len(got.Problems) == 0 {
				t.Error("something that is no config was taken without a word")
			}
		}
	})
}
