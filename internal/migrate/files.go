package migrate

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// memo is what format 2 kept in the state annotation of a revision's ConfigMap.
type memo struct {
	Profiles []v1alpha1.MergedProfile      `json:"profiles"`
	Failed   []v1alpha1.Rollout            `json:"failed"`
	Served   *v1alpha1.ProjectNodeSelector `json:"served"`
}

func memoOf(files *revision.Files) (m memo, ok bool) {
	if files == nil {
		return m, false
	}
	_, today := files.Bookmark()
	return m, !today && json.Unmarshal([]byte(files.State), &m) == nil
}

// In a rendered policy, a match condition's expression may go on over lines that are indented further.
var (
	laterGuard      = regexp.MustCompile(`(?m)^  - expression: .*\n(?:     .*\n)*    name: ` + regexp.QuoteMeta(render.GuardPrefix) + `not-for-a-(?:deletion|new-namespace)\n`)
	emptyConditions = regexp.MustCompile(`(?m)^  matchConditions:\n(  matchConstraints:)`)
)

// rendersAs reports whether a plan is the files with that ID, as this release renders them or as earlier ones did. Their
// policies had fewer guards, and the first one's project node selector did not trim a namespace's annotation.
func rendersAs(p *plan.Plan, id string) bool {
	if p == nil || p.Files.ID == id {
		return p != nil
	}
	const separator, policy = "\n---\n", "\nmetadata:\n  name: project-node-selector.clusteradmission.dev.static.k8s.io\n"
	second, first := p.Files, p.Files
	second.Data, first.Data = map[string]string{}, map[string]string{}
	for key, file := range p.Files.Data {
		second.Data[key] = emptyConditions.ReplaceAllString(laterGuard.ReplaceAllString(file, ""), "$1")
		documents := strings.Split(second.Data[key], separator)
		for i, document := range documents {
			if strings.Contains(document, policy) {
				documents[i] = strings.Replace(document, `variables.selector.trim() == ""`, `variables.selector == ""`, 1)
			}
		}
		first.Data[key] = strings.Join(documents, separator)
	}
	return second.Hash() == id || first.Hash() == id
}

// settingsIn reads files back as settings, whichever release they were rendered for. Files do not say where their kubeconfigs
// came from, so each reference to one is a placeholder.
func settingsIn(files revision.Files) v1alpha1.Settings {
	settings := importer.Import(importer.Setup{
		Files: mounted{files},
		Flags: controlplane.Flags{ConfigFile: path.Join(files.Dir, render.ConfigKey), Enable: files.Contents.Enable, Disable: files.Contents.Disable},
	}).Settings
	render.Unfold(&settings)
	placeholder := v1alpha1.SecretKeyRef{Name: "(credentials)"}
	for _, p := range render.Plugins {
		switch section := render.FieldOf(&settings, p.Field); {
		case section.IsZero():
		case p.Name == render.ImagePolicyWebhook:
			settings.ImagePolicyWebhook.KubeconfigSecretRef = &placeholder
		case p.File == release.WebhookFile:
			render.SetWebhookSecret(&settings, p.Name, placeholder)
		}
	}
	return settings
}

// mounted are files as the API server sees them.
type mounted struct{ revision.Files }

func (m mounted) Read(name string) (importer.File, error) {
	for key, text := range m.Data {
		if path.Join(m.Dir, render.Path(key)) == path.Clean(name) {
			return importer.File{Data: []byte(text)}, nil
		}
	}
	return importer.File{}, fs.ErrNotExist
}

func (m mounted) List(dir string) (names []string, _ error) {
	for _, key := range slices.Sorted(maps.Keys(m.Data)) {
		if name := path.Join(m.Dir, render.Path(key)); path.Dir(name) == path.Clean(dir) {
			names = append(names, path.Base(name))
		}
	}
	return names, nil
}
