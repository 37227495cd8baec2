package render

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxEventLimits = 64

var eventRateLimitFormat = release.Format{APIVersion: "eventratelimit.admission.k8s.io/v1alpha1", Kind: "Configuration"}

type eventRateLimitFile = struct {
	metav1.TypeMeta `json:",inline"`
	Limits          []v1alpha1.EventLimit `json:"limits"`
}

func (r *renderer) eventRateLimit(p Plugin, settings *v1alpha1.EventRateLimit) {
	path := p.path().Child("limits")
	if len(settings.Limits) == 0 {
		r.add(field.Required(path, "EventRateLimit cannot start without a limit; add one, such as {type: Namespace, qps: 50, burst: 100}"))
	}
	limits := bounded(r, path, settings.Limits, maxEventLimits)
	seen := sets.New[v1alpha1.EventLimitType]()
	for i, limit := range limits {
		r.checkEventLimit(path.Index(i), limit)
		if seen.Has(limit.Type) {
			r.warn("DuplicateLimit", path.Index(i), "both limits of type %s apply, and neither replaces the other; keep one unless that is meant", limit.Type)
		}
		seen.Insert(limit.Type)
	}
	r.configure(p, eventRateLimitFile{TypeMeta: typeMeta(p.Format), Limits: canonical.Sorted(limits)})
}

func (r *renderer) checkEventLimit(path *field.Path, limit v1alpha1.EventLimit) {
	oneOf(r, path.Child("type"), limit.Type,
		v1alpha1.EventLimitServer, v1alpha1.EventLimitNamespace, v1alpha1.EventLimitUser, v1alpha1.EventLimitSourceAndObject)
	if limit.QPS < 1 {
		r.invalid(path.Child("qps"), limit.QPS, "must be at least 1")
	}
	if limit.Burst < 1 {
		r.invalid(path.Child("burst"), limit.Burst, "must be at least 1")
	}
	if limit.CacheSize < 0 {
		r.invalid(path.Child("cacheSize"), limit.CacheSize, "must not be negative; leave it out for the default")
	}
	if limit.CacheSize > 0 && limit.Type == v1alpha1.EventLimitServer {
		r.warn("SettingHasNoEffect", path.Child("cacheSize"), "a limit of type Server has one bucket; remove cacheSize")
	}
}

func identifyEventLimit(entry any) (key, plugin string) {
	return string(entry.(v1alpha1.EventLimit).Type), ""
}

func importEventRateLimit(f ExistingFile, s *v1alpha1.Settings) {
	var file eventRateLimitFile
	if !f.Decode(&file) {
		return
	}
	for i, limit := range file.Limits {
		if limit.Type == v1alpha1.EventLimitServer && limit.CacheSize < 0 {
			f.Note("limits[%d].cacheSize is ignored, because a limit of type Server has no cache", i)
			file.Limits[i].CacheSize = 0
		}
	}
	s.EventRateLimit = &v1alpha1.EventRateLimit{Limits: unlessEmpty(file.Limits)}
}
