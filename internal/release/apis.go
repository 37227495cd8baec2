package release

import (
	"slices"
	"strings"
)

const admissionGroup = "admissionregistration.k8s.io"

// watch is the resources that a plugin lists, and the releases in which it asks for each version of them.
type watch struct {
	group     string
	resources []string
	versions  map[string]span
	// carriesOn says that the plugin does not wait for the list.
	carriesOn bool
}

// WaitsForAPI reports whether a plugin with an UnservedAPI refuses every request. Otherwise it just does nothing.
func WaitsForAPI(plugin string) bool { return !watches[plugin].carriesOn }

// UnservedAPI returns the key that --runtime-config must turn on before a plugin can list what it needs, or "" if none.
func (r Release) UnservedAPI(plugin string, config map[string]bool) string {
	w := watches[plugin]
	for _, version := range namesIn(r, w.versions) {
		key := w.group + "/" + version
		served := servesVersion(w.group, version, config)
		for _, resource := range w.resources {
			on, set := config[key+"/"+resource]
			if set && r.minor >= firstWithResourceKeys {
				if !on {
					return key + "/" + resource
				}
			} else if !served {
				return key
			}
		}
	}
	return ""
}

// servesVersion goes by the narrowest key that is set. Of the APIs in the table, only the stable ones are on by default.
func servesVersion(group, version string, config map[string]bool) bool {
	stage := "ga"
	for _, early := range []string{"alpha", "beta"} {
		if strings.Contains(version, early) {
			stage = early
		}
	}
	for _, key := range []string{group + "/" + version, "api/" + stage, "api/all"} {
		if on, set := config[key]; set {
			return on
		}
	}
	return stage == "ga"
}

// LacksAPI reports whether a key of --runtime-config is known to stop the release. The groups of configuration files look
// like those of APIs, and no release serves them.
func (r Release) LacksAPI(key string) bool {
	group, rest, _ := strings.Cut(key, "/")
	version, _, _ := strings.Cut(rest, "/")
	ofFiles := group == "apiserver.k8s.io" || strings.HasSuffix(group, ".config.k8s.io") || strings.HasSuffix(group, ".admission.k8s.io")
	return ofFiles || !passingAPIs[group+"/"+version].has(r)
}

// IsReview reports whether a group and a resource, either of which may be *, name reviews such as TokenReview and nothing else.
func IsReview(group, resource string) bool {
	for reviewGroup, resources := range reviews {
		if (group == reviewGroup || group == "*") && slices.Contains(resources, resource) || group == reviewGroup && resource == "*" {
			return true
		}
	}
	return false
}

// HasMatchConditions reports whether the release knows a webhook's match conditions.
func (r Release) HasMatchConditions() bool { return r.minor >= firstWithMatchConditions }

// HasStrictOptionals reports whether the release's CEL fails on orValue of a plain value. Earlier ones return the value.
func (r Release) HasStrictOptionals() bool { return r.minor >= firstWithStrictOptionals }

// CountsPodGenerations reports whether the release gives a pod a metadata.generation.
func (r Release) CountsPodGenerations() bool { return r.minor >= firstWithPodGenerations }

// everydayResources are all that admission sees of the groups that most rules are about, in any release that has policies.
var everydayResources = map[string][]string{
	"": {
		"bindings", "configmaps", "endpoints", "events", "limitranges", "namespaces", "nodes", "persistentvolumeclaims", "persistentvolumes",
		"pods", "podtemplates", "replicationcontrollers", "resourcequotas", "secrets", "serviceaccounts", "services",
	},
	"apps":  {"controllerrevisions", "daemonsets", "deployments", "replicasets", "statefulsets"},
	"batch": {"cronjobs", "jobs"},
}

// IsEverydayGroup reports whether GroupOf knows every resource of a group.
func IsEverydayGroup(group string) bool { return everydayResources[group] != nil }

// GroupOf reports false for a resource that is in none of those.
func GroupOf(resource string) (string, bool) {
	for group, resources := range everydayResources {
		if slices.Contains(resources, resource) {
			return group, true
		}
	}
	return "", false
}
