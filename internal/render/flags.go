package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

// riskOfDisabling says what is lost with each plugin that a cluster rarely does well without.
var riskOfDisabling = map[string]string{
	"NamespaceLifecycle":           "objects can be created in namespaces that are missing or being deleted, and kube-system can be deleted",
	"NodeRestriction":              "a kubelet can change other nodes and their pods",
	"ServiceAccount":               "pods get no service account token",
	static.MutatingWebhookPlugin:   "no mutating webhook in the tenant is called",
	static.ValidatingWebhookPlugin: "no validating webhook in the tenant is called",
}

const maxPlugins, maxPluginName = 256, 253

// want enables a plugin on behalf of a setting.
func (r *renderer) want(plugin string, by *field.Path) {
	if _, ok := r.out.WantedBy[plugin]; !ok {
		r.out.WantedBy[plugin] = by
	}
}

// pluginFlags settles which plugins are on, and checks the result as a whole, the owner's part too.
func (r *renderer) pluginFlags() {
	r.enablePlugins()
	r.disablePlugins()
	contents := &r.out.Contents
	contents.Enable = slices.Sorted(maps.Keys(r.out.WantedBy))
	r.checkOwnerEnable()
	r.checkOwnerDisable()

	for _, name := range contents.Enable {
		if err := r.Server.runs(name); err != nil {
			r.add(field.Forbidden(r.out.WantedBy[name], fmt.Sprintf("%s %v; remove it here, or change the API server", name, err)))
		} else if err := r.Server.acts(name); err != nil {
			r.warn("PluginHasNoEffect", r.out.WantedBy[name], "%s loads and does nothing, because it %v; remove it here, or change the API server", name, err)
		}
	}
	enabled := contents.enabled(r.Server)
	r.out.EnabledPlugins = sets.List(enabled)
	for _, name := range r.out.EnabledPlugins {
		r.checkEnabled(name)
		r.warnIfReplaced(name)
	}
	r.checkServedProjectNodeSelector(enabled)
	r.checkKeptPolicies(enabled)
}

func (r *renderer) enablePlugins() {
	path := specPath.Child("enablePlugins")
	for i, name := range bounded(r, path, r.Settings.EnablePlugins, maxPlugins) {
		if r.isPluginName(path.Index(i), name) {
			r.want(name, path.Index(i))
		}
	}
}

func (r *renderer) disablePlugins() {
	path := specPath.Child("disablePlugins")
	var disable []string
	for i, name := range bounded(r, path, r.Settings.DisablePlugins, maxPlugins) {
		if by, wanted := r.out.WantedBy[name]; wanted {
			r.invalid(path.Index(i), name, "%s enables this plugin; remove one of the two", by)
			continue
		}
		if !r.isPluginName(path.Index(i), name) {
			continue
		}
		disable = append(disable, name)
		if r.Server.Release.Lacks(name) {
			advice := "it can be removed here"
			if slices.Contains(r.Server.Enable, name) {
				advice = "keep it here while the control plane's own --enable-admission-plugins names it"
			}
			r.warn("PluginNotInRelease", path.Index(i), "%s %s, so it is left out of the flag; %s", name, absence(r.Server.Release, name), advice)
		} else if risk, ok := riskOfDisabling[name]; ok {
			r.warn("ImportantPluginDisabled", path.Index(i), "without %s, %s; remove it here unless that is meant", name, risk)
		}
	}
	r.out.Contents.Disable = sortedSet(disable)
}

// isPluginName refuses a name that is neither upstream's nor among customPlugins.
func (r *renderer) isPluginName(path *field.Path, name string) bool {
	if !r.fits(path, name, maxPluginName) {
		return false
	}
	if release.IsUpstream(name) || slices.ContainsFunc(r.Settings.CustomPlugins, func(p v1alpha1.CustomPlugin) bool { return p.Name == name }) {
		return true
	}
	r.invalid(path, name, "Kubernetes %s has no such plugin; %s", r.Server.Release.Nearest(), r.adviceOnName(name))
	return false
}

// weDecide reports whether our settings overrule what the owner's flags say of a plugin.
func (r *renderer) weDecide(name string) bool {
	return r.out.WantedBy[name] != nil || slices.Contains(r.out.Contents.Disable, name)
}

func (r *renderer) checkOwnerEnable() {
	const flag = "--enable-admission-plugins"
	for _, name := range sortedSet(r.Server.Enable) {
		switch {
		case r.weDecide(name):
		case !release.IsUpstream(name):
			r.checkOwnerName(flag, name, release.Newest().Before(r.Server.Release))
		case !r.Server.Release.HasPlugin(name):
			r.invalid(ownerPath, name, "its %s names a plugin that %s; remove it from that flag, or add it to spec.disablePlugins",
				flag, absence(r.Server.Release, name))
		case slices.Contains(r.Server.Disable, name):
			r.invalid(ownerPath, name, "its %s and --disable-admission-plugins both name this plugin; "+
				"remove it from one, or settle it in spec.enablePlugins or spec.disablePlugins", flag)
		default:
			if err := r.Server.acts(name); err != nil {
				r.warn("PluginHasNoEffect", ownerPath, "its %s names %s, which %v", flag, name, err)
			}
		}
	}
}

func (r *renderer) checkOwnerDisable() {
	const flag = "--disable-admission-plugins"
	for _, name := range sortedSet(r.Server.Disable) {
		switch {
		case r.weDecide(name):
		case !release.IsUpstream(name):
			// Leaving this name out might enable a vendor's plugin.
			r.checkOwnerName(flag, name, true)
		case !r.Server.Release.HasPlugin(name):
			r.warn("PluginNotInRelease", ownerPath, "its %s names %s, which %s, so it is left out; remove it from that flag",
				flag, name, absence(r.Server.Release, name))
		}
	}
}

// checkOwnerName judges a name that upstream never had. A plausible one may be given the benefit of the doubt.
func (r *renderer) checkOwnerName(flag, name string, mayExist bool) {
	switch {
	case name == "" || strings.ContainsAny(name, ", \t\r\n\"") || strings.TrimSpace(name) != name:
		r.invalid(ownerPath, name, "its %s has a stray comma, space or quote, which stops the API server; remove it", flag)
	case mayExist && MeantPlugin(r.Server.Release, name) == "":
		r.warn("UnknownPlugin", ownerPath, "its %s names %q, which Kubernetes %s does not have; the API server starts only if its binary does",
			flag, name, r.Server.Release.Nearest())
	default:
		r.invalid(ownerPath, name, "its %s names a plugin that Kubernetes %s does not have; %s", flag, r.Server.Release.Nearest(), r.adviceOnName(name))
	}
}

// checkEnabled looks at one plugin that will be on.
func (r *renderer) checkEnabled(name string) {
	path, ours := r.out.WantedBy[name]
	subject, fix := name, "remove it here"
	named := ours || slices.Contains(r.Server.Enable, name)
	if !ours {
		path, subject, fix = ownerPath, "its --enable-admission-plugins names "+name+", which", "add it to spec.disablePlugins"
	}
	if !named {
		subject = name + " is on by default, and"
	}
	if err := r.out.Contents.startsWith(r.Server, name); err != nil {
		advice := fix
		if Lookup(name).needsFile {
			advice = "add them, or " + fix
		} else if r.Server.unservedAPI(name) != "" {
			advice = "set that, or " + fix
		}
		r.add(field.Forbidden(path, fmt.Sprintf("%s %v; %s", subject, err, advice)))
	}
	if !named {
		return
	}
	if removed := release.PluginRemoved(name); removed == r.Server.Release.Next() {
		r.warn("PluginRemovedInNextRelease", path, "%s is removed in %s; %s before upgrading", subject, removed, fix)
	}
	if ours && name == "PodSecurityPolicy" {
		r.warn("RefusesEveryPod", path, "PodSecurityPolicy refuses every pod that no policy allows; create the policies and their RBAC first")
	}
	if name == "AlwaysPullImages" && !r.Server.Release.SparesOldImages() {
		r.warn("BlocksPodUpdates", path, "%s refuses, on Kubernetes %s, every update of an older pod with another imagePullPolicy, so such a pod cannot "+
			"lose its finalizers; make sure that no such pod remains, or upgrade, or %s", subject, r.Server.Release, fix)
	}
}

// warnIfReplaced points at a plugin that may have had settings in the owner's file, and of which ours say nothing. A section
// that is set says what is meant, even if it is empty.
func (r *renderer) warnIfReplaced(name string) {
	if !r.Server.ReplacesConfig || r.Server.runs(name) != nil {
		return
	}
	p := Lookup(name)
	section, _, _ := strings.Cut(p.Field, ".")
	path, none := p.path(), "set "+section+": {}"
	switch {
	case !release.IsUpstream(name) && r.out.WantedBy[name] == nil:
		path, none = customPath, "list it here with no configuration"
	case section == "" || !FieldOf(&r.Settings, section).IsNil():
		return
	case section == staticField && r.Server.require(release.StaticManifestsGate) != nil:
		return
	case section == staticField:
		none = "set " + section + ": []"
	}
	r.warn("SettingsReplaced", path, "%s is on, and loses any settings that it has in the control plane's own admission config file; "+
		"set them here (`kubectl admission import` prints them) or, if it has none, %s", name, none)
}
