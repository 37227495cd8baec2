package explain

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

// What a LimitRange adds can earn a pod tolerations, and what it refuses is broken whatever the settings are.

func (r *request) mergeLimitRanges() {
	if len(r.Objects.LimitRanges) == 0 {
		return
	}
	for container := range containers(&r.Pod.Spec) {
		c := &container.Resources
		c.Requests = withDefaults(c.Requests, c.Limits)
		for _, limits := range r.Objects.LimitRanges {
			for _, item := range limits.Limits {
				if item.Type == corev1.LimitTypeContainer {
					// The later lists are those that the server fills the first in from, when it stores a LimitRange.
					c.Limits = withDefaults(c.Limits, item.Default, item.Max)
					c.Requests = withDefaults(c.Requests, item.DefaultRequest, item.Default, item.Max, item.Min)
				}
			}
		}
	}
}

func withDefaults(list corev1.ResourceList, defaults ...corev1.ResourceList) corev1.ResourceList {
	if list == nil {
		list = corev1.ResourceList{}
	}
	for _, from := range defaults {
		for name, quantity := range from {
			if _, ok := list[name]; !ok {
				list[name] = quantity
			}
		}
	}
	return list
}

func (r *request) checkLimitRanges() {
	if len(r.Objects.LimitRanges) == 0 {
		return
	}
	var each []corev1.ResourceRequirements
	for _, c := range slices.Concat(r.Pod.Spec.InitContainers, r.Pod.Spec.Containers) {
		if !consistent(c.Resources) {
			r.record("", Refuses, "with the defaults of the namespace's LimitRanges, the requests of the container %s do not fit its limits", c.Name)
			return
		}
		each = append(each, c.Resources)
	}
	for _, limits := range r.Objects.LimitRanges {
		for _, item := range limits.Limits {
			var judged []corev1.ResourceRequirements
			switch item.Type {
			case corev1.LimitTypeContainer:
				judged = each
			case corev1.LimitTypePod:
				options := resourcehelper.PodResourcesOptions{ExcludeOverhead: true}
				judged = []corev1.ResourceRequirements{{Requests: resourcehelper.PodRequests(r.Pod, options), Limits: resourcehelper.PodLimits(r.Pod, options)}}
			}
			for _, resources := range judged {
				if names := outsideLimits(item, resources); len(names) > 0 {
					r.record("", Refuses, "a LimitRange of the namespace does not allow this much or this little %s for a %s", strings.Join(names, ", "), item.Type)
					return
				}
			}
		}
	}
}

// consistent is the server's validation of a container's resources. What cannot be overcommitted needs an equal limit.
func consistent(resources corev1.ResourceRequirements) bool {
	for name, request := range resources.Requests {
		limit, limited := resources.Limits[name]
		exact := isExtended(name) || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
		if limited && request.Cmp(limit) > 0 || exact && (!limited || request.Cmp(limit) != 0) {
			return false
		}
	}
	return true
}

func isExtended(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

// outsideLimits names the resources whose request or limit the item does not allow.
func outsideLimits(item corev1.LimitRangeItem, resources corev1.ResourceRequirements) []string {
	outside := map[string]bool{}
	for name, least := range item.Min {
		request, requested := resources.Requests[name]
		if limit, limited := resources.Limits[name]; !requested || request.Cmp(least) < 0 || limited && limit.Cmp(least) < 0 {
			outside[string(name)] = true
		}
	}
	for name, most := range item.Max {
		request := resources.Requests[name]
		if limit, limited := resources.Limits[name]; !limited || limit.Cmp(most) > 0 || request.Cmp(most) > 0 {
			outside[string(name)] = true
		}
	}
	for name, ratio := range item.MaxLimitRequestRatio {
		request, limit := resources.Requests[name], resources.Limits[name]
		if request.IsZero() || limit.IsZero() || float64(limit.MilliValue())/float64(request.MilliValue())*1000 > float64(ratio.MilliValue()) {
			outside[string(name)] = true
		}
	}
	return slices.Sorted(maps.Keys(outside))
}
