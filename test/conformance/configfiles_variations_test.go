//go:build conformance

package conformance

import (
	"encoding/base64"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	yamlv3 "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/client-go/util/cert"

	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// fileSetup is the files of one enabled plugin, by name. The admission config file is config.yaml.
type fileSetup struct {
	plugin string
	files  map[string]string
}

// soundPlugin is a configuration that works. DIR, CERT and KEY stand for the directory and for inline PEM.
type soundPlugin struct {
	name    string
	formats []string
	body    string
	others  map[string]string
}

const (
	backendKubeconfig = `{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}], `
	manifestHead      = `{apiVersion: admissionregistration.k8s.io/v1, metadata: {name: p.static.k8s.io, labels: {a: b}}, kind: ValidatingAdmissionPolicy`
)

var soundPlugins = []soundPlugin{
	{
		name: "EventRateLimit", formats: []string{"eventratelimit.admission.k8s.io/v1alpha1 Configuration"},
		body: "limits: [{type: Server, qps: 5, burst: 10, cacheSize: 1}, {type: User, qps: 5, burst: 10, cacheSize: 20}]",
	},
	{
		name: "PodTolerationRestriction", formats: []string{"podtolerationrestriction.admission.k8s.io/v1alpha1 Configuration"},
		body: "default: [{key: a, operator: Equal, value: b, effect: NoExecute, tolerationSeconds: 5}], whitelist: [{operator: Exists}]",
	},
	{
		name: "PodSecurity",
		formats: []string{
			"pod-security.admission.config.k8s.io/v1 PodSecurityConfiguration", "pod-security.admission.config.k8s.io/v1beta1 PodSecurityConfiguration",
			"pod-security.admission.config.k8s.io/v1alpha1 PodSecurityConfiguration",
		},
		body: "defaults: {enforce: baseline, enforce-version: v1.22}, exemptions: {namespaces: [kube-system], usernames: [admin], runtimeClasses: [kata]}",
	},
	{
		name: "ResourceQuota",
		formats: []string{
			"apiserver.config.k8s.io/v1 ResourceQuotaConfiguration", "resourcequota.admission.k8s.io/v1beta1 Configuration",
			"resourcequota.admission.k8s.io/v1alpha1 Configuration",
		},
		body: "limitedResources: [{apiGroup: '', resource: pods, matchContains: [cpu], " +
			"matchScopes: [{scopeName: CrossNamespacePodAffinity}, {scopeName: PriorityClass, operator: In, values: [high]}]}]",
	},
	{name: "PodNodeSelector", body: "podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: pool=a, team: pool=a}"},
	{
		name: "ImagePolicyWebhook", body: "imagePolicy: {kubeConfigFile: DIR/kubeconfig, allowTTL: 50, denyTTL: 50, retryBackoff: 500, defaultAllow: true}",
		others: map[string]string{"kubeconfig": backendKubeconfig + `users: [{name: u, user: {token: t, client-certificate-data: CERT, client-key-data: KEY}}],
			clusters: [{name: c, cluster: {server: "https://127.0.0.1/review", certificate-authority-data: CERT}}]}`},
	},
	{
		name: "ImagePolicyWebhook", body: "imagePolicy: {kubeConfigFile: DIR/kubeconfig}",
		others: map[string]string{"kubeconfig": backendKubeconfig + `users: [{name: u, user: {username: u, password: p, as: a, as-groups: [g]}}],
			clusters: [{name: c, cluster: {server: "https://127.0.0.1/review", certificate-authority: ca.pem}}]}`},
	},
	{
		name:    "ValidatingAdmissionWebhook",
		formats: []string{"apiserver.config.k8s.io/v1 WebhookAdmissionConfiguration", "apiserver.config.k8s.io/v1alpha1 WebhookAdmission"},
		body:    "kubeConfigFile: DIR/kubeconfig",
		others: map[string]string{"kubeconfig": `{apiVersion: v1, kind: Config,
			users: [{name: "a.example:8443", user: {token: t}}, {name: "*.b.example", user: {client-certificate-data: CERT, client-key-data: KEY}}]}`},
	},
	{
		name: "ValidatingAdmissionPolicy", formats: []string{"apiserver.config.k8s.io/v1 ValidatingAdmissionPolicyConfiguration"},
		body: "staticManifestsDir: DIR/manifests",
		others: map[string]string{
			"manifests/binding.yaml": manifestHead + "Binding, spec: {policyName: p.static.k8s.io, validationActions: [Deny]}}",
			"manifests/policy.yaml": manifestHead + `, spec: {validations: [{expression: "true"}],
				matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}}}`,
		},
	},
}

var examplePEM = sync.OnceValue(func() [2][]byte {
	certificate, key, err := cert.GenerateSelfSignedCertKey("example", nil, nil)
	if err != nil {
		panic(err)
	}
	return [2][]byte{certificate, key}
})

func oneAmong[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// drawFileSetup takes a setup that works, edits one of its files, and may save one in another form.
func drawFileSetup(t *testing.T, random *rand.Rand, rel release.Release, dir string) fileSetup {
	t.Helper()
	plugin := oneAmong(random, slices.DeleteFunc(slices.Clone(soundPlugins), func(p soundPlugin) bool {
		return !slices.Contains(rel.Plugins(), p.name) || p.name == render.PodSecurity && !rel.GateOn(release.PodSecurityGate, nil) ||
			strings.Contains(p.body, "staticManifestsDir") && !rel.GateOn(release.StaticManifestsGate, nil)
	})...)
	head := func(formats ...string) string {
		apiVersion, kind, _ := strings.Cut(oneAmong(random, formats...), " ")
		return "{apiVersion: " + apiVersion + ", kind: " + kind + ", "
	}
	own, texts := "{"+plugin.body+"}", map[string]string{}
	if len(plugin.formats) > 0 {
		own = head(plugin.formats...) + plugin.body + "}"
	}
	maps.Copy(texts, plugin.others)
	envelope := head("apiserver.config.k8s.io/v1 AdmissionConfiguration", "apiserver.k8s.io/v1alpha1 AdmissionConfiguration") + "plugins: [{name: " + plugin.name
	switch place := random.IntN(3); {
	case place == 0:
		texts["config.yaml"] = envelope + ", configuration: " + own + "}]}"
	case place == 1 && len(plugin.formats) == 0:
		texts["config.yaml"] = own
	default:
		texts["config.yaml"], texts["plugin.yaml"] = envelope+", path: "+oneAmong(random, "", "DIR/")+"plugin.yaml}]}", own
	}

	pem, names := examplePEM(), slices.Sorted(maps.Keys(texts))
	fill := strings.NewReplacer("DIR", dir, "CERT", base64.StdEncoding.EncodeToString(pem[0]), "KEY", base64.StdEncoding.EncodeToString(pem[1]), "\t", "")
	setup := fileSetup{plugin: plugin.name, files: map[string]string{}}
	if strings.Contains(texts["kubeconfig"], "ca.pem") {
		setup.files["ca.pem"] = string(pem[0])
	}
	edited, resaved := oneAmong(random, names...), oneAmong(random, append(names, "", "")...)
	for _, name := range names {
		tree := parseTree(t, fill.Replace(texts[name]))
		if name == edited && random.IntN(5) > 0 {
			editTree(t, random, tree)
		}
		setup.files[name] = writeTree(t, tree, 0, 0)
		if name == resaved {
			// PodNodeSelector hangs on flow style there, which no test can wait for.
			hangs := name == "plugin.yaml" && plugin.name == render.PodNodeSelector && rel.Before(release.ReadsFlowStyleFrom())
			setup.files[name] = resave(t, random, tree, !hangs)
		}
	}
	return setup
}

func parseTree(t *testing.T, text string) *yamlv3.Node {
	t.Helper()
	var doc yamlv3.Node
	must(t, yamlv3.Unmarshal([]byte(text), &doc))
	return doc.Content[0]
}

func nodesOf(tree *yamlv3.Node) []*yamlv3.Node {
	nodes := []*yamlv3.Node{tree}
	for _, child := range tree.Content {
		nodes = append(nodes, nodesOf(child)...)
	}
	return nodes
}

// editTree makes one mistake with one key.
func editTree(t *testing.T, random *rand.Rand, tree *yamlv3.Node) {
	t.Helper()
	type entry struct {
		mapping *yamlv3.Node
		at      int
	}
	var entries []entry
	for _, node := range nodesOf(tree) {
		for i := 0; node.Kind == yamlv3.MappingNode && i < len(node.Content); i += 2 {
			entries = append(entries, entry{node, i})
		}
	}
	e := oneAmong(random, entries...)
	mapping, key, value := e.mapping, e.mapping.Content[e.at], e.mapping.Content[e.at+1]
	switch edit := random.IntN(10); {
	case edit == 0:
		mapping.Content = slices.Delete(mapping.Content, e.at, e.at+2)
	case edit == 1:
		key.Value = oneAmong(random, key.Value+"s", strings.ToUpper(key.Value))
	case edit == 2:
		mapping.Content = append(mapping.Content, key, value)
	case edit == 3:
		mapping.Content = slices.Insert(mapping.Content, 0, parseTree(t, "<<"), &yamlv3.Node{Kind: yamlv3.MappingNode, Content: []*yamlv3.Node{key, value}})
	case edit == 4:
		mapping.Content = append(mapping.Content, parseTree(t, oneAmong(random, "comment", "null", "no")), parseTree(t, "text"))
	case edit < 7 && value.Tag == "!!str":
		value.Value = oneAmong(random, value.Value+"\n", value.Value+" ", strings.ToLower(value.Value), "https://"+value.Value)
	case edit < 7 && value.Kind == yamlv3.SequenceNode:
		value.Content = append(value.Content, oneAmong(random, value.Content[0], parseTree(t, "null")))
	default:
		*value = *parseTree(t, oneAmong(random, "[]", "{}", "''", "null", "text", "[text]", "0", "-1", "-5", "1.5", "'5'", "999999", "true"))
	}
}

func writeTree(t *testing.T, tree *yamlv3.Node, collections, texts yamlv3.Style) string {
	t.Helper()
	for _, node := range nodesOf(tree) {
		if node.Kind != yamlv3.ScalarNode {
			node.Style = collections
		} else if node.Tag == "!!merge" {
			node.Tag = ""
		} else if node.Tag == "!!str" && texts != 0 {
			node.Style = texts
		}
	}
	text, err := yamlv3.Marshal(tree)
	must(t, err)
	return string(text)
}

// resave writes a file as another editor or tool would.
func resave(t *testing.T, random *rand.Rand, tree *yamlv3.Node, mayBeFlow bool) string {
	t.Helper()
	block := writeTree(t, tree, 0, 0)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(block)
	must(t, err)
	forms := []string{
		"", "# later\n", "\ufeff" + block, utf16, strings.ReplaceAll(block, "\n", "\r\n"), strings.ReplaceAll(block, "    ", "\t"),
		"---\n" + block, "# ours\n---\n" + block, "---\n---\n" + block, block + "---\n", block + "---\nmore: [\n", block + "...\n",
	}
	if mayBeFlow {
		flow := writeTree(t, tree, yamlv3.FlowStyle, 0)
		json := writeTree(t, tree, yamlv3.FlowStyle, yamlv3.DoubleQuotedStyle)
		forms = append(forms, flow, flow, "# ours\n"+flow, json, json, "\ufeff"+json, json+"# ours\n", json+json)
	}
	return oneAmong(random, forms...)
}
