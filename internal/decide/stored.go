package decide

import (
	"path"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// SettingsOf reads a revision back as settings, whichever release it was rendered for and without the owner's flags. A
// revision does not record where its kubeconfigs came from, so each reference to one is a placeholder.
func SettingsOf(r revision.Revision) v1alpha1.Settings {
	settings := importer.Import(importer.Setup{
		Files: revisionFiles{r, new(bool)},
		Flags: controlplane.Flags{ConfigFile: path.Join(r.Dir, render.ConfigKey), Enable: r.Contents.Enable, Disable: r.Contents.Disable},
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
