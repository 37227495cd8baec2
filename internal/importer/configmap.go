package importer

import (
	"maps"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/render"
)

// MountConfigMap stands in for the Deployment of a ConfigMap that was handed over alone. It finds the admission config
// file among the keys, and mounts the ConfigMap, with any Secret of the same name, where that file expects its others.
func (v *Volumes) MountConfigMap(configMap *corev1.ConfigMap) (configFile string, ok bool) {
	var items []corev1.KeyToPath
	v.Dir = "/"
	for _, key := range slices.Sorted(maps.Keys(configMap.Data)) {
		items = append(items, corev1.KeyToPath{Key: key, Path: render.Path(key)})
		var envelope apiserverv1.AdmissionConfiguration
		if ok || yaml.Unmarshal([]byte(configMap.Data[key]), &envelope) != nil || envelope.Kind != "AdmissionConfiguration" {
			continue
		}
		configFile, ok = key, true
		if i := slices.IndexFunc(envelope.Plugins, func(p apiserverv1.AdmissionPluginConfiguration) bool { return path.IsAbs(p.Path) }); i >= 0 {
			v.Dir = path.Dir(envelope.Plugins[i].Path)
		}
	}
	name := corev1.LocalObjectReference{Name: configMap.Name}
	v.Mounts = []corev1.VolumeMount{{Name: configMap.Name, MountPath: v.Dir}}
	v.Volumes = []corev1.Volume{{Name: configMap.Name, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		Sources: []corev1.VolumeProjection{
			{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: name, Items: items}},
			{Secret: &corev1.SecretProjection{LocalObjectReference: name, Optional: new(true)}},
		},
	}}}}
	return configFile, ok
}
