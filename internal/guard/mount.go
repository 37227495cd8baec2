package guard

import (
	"fmt"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// mountVariables returns the variables, named with a prefix, that end in Mounted: whether an object has all that its own mount
// record says was added to it. So the webhook may leave out a flag that a new release cannot take, as its record then does.
//
// CEL cannot decode JSON, so these read a controlplane.Record by its keys. A quote within a value is escaped, and so no value
// passes for a key.
func mountVariables(prefix, object string, kinds []*controlplane.Kind) []admissionregistrationv1.Variable {
	variables := []admissionregistrationv1.Variable{
		{Name: "Record", Expression: fmt.Sprintf("%s.metadata.?annotations[?%q].orValue(params.?status.?mountRecord.orValue(''))", object, v1alpha1.MountAnnotation)},
		{Name: "Revision", Expression: `@Record.find('"revision":"[^"]*').replace('"revision":"', '')`},
		{Name: "Flags", Expression: `@Record.findAll(r'"added":\[("[^"]*",?)*').join().findAll('"--[^"]*').map(f, f.substring(1).replace('\\\\', '\\'))`},
		{Name: "Plugins", Expression: `@Record.find(r'"to":\[[^\]]*').findAll(r'[A-Z]\w*')`},
		{Name: "Pod", Expression: podOf(object, kinds)},
		{Name: "HasVolume", Expression: fmt.Sprintf("@Pod.?volumes.orValue([]).exists(v, v.name == %q && "+
			"v.?configMap.or(v.?projected.?sources[?0].?configMap).?name.orValue('').endsWith('-admission-' + @Revision))", controlplane.VolumeName)},
		// These are the command lines of the containers that have the volume where the flags expect it.
		{Name: "Commands", Expression: fmt.Sprintf("@Pod.containers.filter(c, c.?volumeMounts.orValue([]).exists(m, "+
			"m.name == %q && @Flags.exists(f, f.contains('=' + m.mountPath + '/')))).map(c, c.?command.orValue([]) + c.?args.orValue([]))", controlplane.VolumeName)},
		// A shell passes no argument on, and another of these two flags would undo ours.
		{Name: "HasFlags", Expression: fmt.Sprintf("@Commands.exists(argv, @Flags.all(f, f in argv) && !argv.exists(a, a.matches('^([^-].*[/.]|/)?(a|ba|da|k|z)?sh$') && (a == argv[0] || !a.contains('.'))) && "+
			"argv.all(a, a in @Flags || !a.replace('_', '-').matches('^--(%s|%s)(=|$)')))", controlplane.ConfigFlag, controlplane.DisableFlag)},
		{Name: "Mounted", Expression: "@HasVolume && @HasFlags && @Plugins.all(p, p in @Pod.?plugins.orValue([]))"},
	}
	for i, v := range variables {
		variables[i] = admissionregistrationv1.Variable{Name: prefix + v.Name, Expression: strings.ReplaceAll(v.Expression, "@", "variables."+prefix)}
	}
	return variables
}

// podOf gives an object's pod template. Of a kind that has none it makes one, with the kind's list of plugins beside it.
func podOf(object string, kinds []*controlplane.Kind) string {
	list := func(path []string) string {
		return fmt.Sprintf("dyn(dyn(%s).?%s.orValue([]))", object, strings.Join(path, ".?"))
	}
	var cases string
	for _, kind := range kinds {
		if l := kind.Lists; l != nil {
			cases += fmt.Sprintf("request.kind.kind == %q && request.kind.version == %q ? "+
				"dyn({'volumes': %s, 'plugins': %s, 'containers': dyn([{'args': %s, 'volumeMounts': %s}])}) : ",
				kind.GVK.Kind, kind.GVK.Version, list(l.Volumes), list(l.Plugins), list(l.Args), list(l.Mounts))
		}
	}
	return cases + "dyn(" + object + ").spec.template.spec"
}
