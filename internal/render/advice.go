package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/admission/api/load"
	"k8s.io/pod-security-admission/api"
)

// RiskOfDisabling says what is lost without a plugin, if Render warns of that plugin in disablePlugins.
func RiskOfDisabling(plugin string) string { return riskOfDisabling[plugin] }

// ValidateToleration says why the API server would refuse a pod that has the toleration.
func ValidateToleration(path *field.Path, t corev1.Toleration) field.ErrorList {
	var r renderer
	r.checkToleration(path, t)
	return r.errs
}

// EnforcesLevel reports whether rendered files have Pod Security refuse anything in a namespace that has no labels.
func EnforcesLevel(files map[string]string) bool {
	config, err := load.LoadFromData([]byte(files[keyOf(PodSecurity, configSuffix)]))
	return err == nil && api.Level(config.Defaults.Enforce) != api.LevelPrivileged
}
