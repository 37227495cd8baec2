package controlplane

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// TenantControlPlaneGVK is Kamaji's kind. Its Deployment has the same name.
var TenantControlPlaneGVK = schema.GroupVersionKind{Group: "kamaji.clastix.io", Version: "v1alpha1", Kind: "TenantControlPlane"}

var (
	kamajiControllers = strings.Split("spec.kubernetes.admissionControllers", ".")
	kamajiArgs        = strings.Split("spec.controlPlane.deployment.extraArgs.apiServer", ".")
	kamajiVolumes     = strings.Split("spec.controlPlane.deployment.additionalVolumes", ".")
	kamajiMounts      = strings.Split("spec.controlPlane.deployment.additionalVolumeMounts.apiServer", ".")
)

// kamajiFields is the part of a TenantControlPlane that we read. Writes go to the unstructured object, which keeps the
// fields that we do not know.
type kamajiFields struct {
	Spec struct {
		Kubernetes struct {
			Version              string   `json:"version"`
			AdmissionControllers []string `json:"admissionControllers"`
		} `json:"kubernetes"`
		ControlPlane struct {
			Deployment struct {
				AdditionalVolumes      []corev1.Volume `json:"additionalVolumes"`
				AdditionalVolumeMounts struct {
					APIServer []corev1.VolumeMount `json:"apiServer"`
				} `json:"additionalVolumeMounts"`
				ExtraArgs struct {
					APIServer []string `json:"apiServer"`
				} `json:"extraArgs"`
			} `json:"deployment"`
		} `json:"controlPlane"`
	} `json:"spec"`
}

type tenantControlPlane struct{ object *unstructured.Unstructured }

// FromTenantControlPlane returns the workload of an API server that Kamaji runs.
func FromTenantControlPlane(object *unstructured.Unstructured) (Workload, error) {
	t := tenantControlPlane{object}
	if _, err := t.fields(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t tenantControlPlane) Object() Object { return t.object }

func (t tenantControlPlane) Ref() v1alpha1.ControlPlaneRef {
	return v1alpha1.ControlPlaneRef{Kind: v1alpha1.KindTenantControlPlane, Name: t.object.GetName()}
}

func (t tenantControlPlane) Server(container string) (Server, error) {
	return t.unmounted().server(container)
}

func (t tenantControlPlane) Unmount() Workload { return t.unmounted() }

func (t tenantControlPlane) Mount(m Mount) (Workload, error) {
	t = t.unmounted()
	server, err := t.server(m.Container)
	if err != nil {
		return nil, err
	}
	if err := server.accepts(m); err != nil {
		return nil, err
	}
	if err := t.appendTo(kamajiVolumes, new(m.volume())); err != nil {
		return nil, err
	}
	if err := t.appendTo(kamajiMounts, new(m.volumeMount())); err != nil {
		return nil, err
	}

	// Kamaji drops an enable flag from extraArgs, and makes its own from the list.
	controllers := append(except(server.Enable, except(server.Enable, m.Enable)), except(m.Enable, server.Enable)...)
	m.Enable = nil
	args, argsEdit := edit(t.strings(kamajiArgs), m.Flags(), disableFlag, configFlag)
	t.setStrings(kamajiArgs, args)
	record := Record{Resource: m.Resource, Revision: m.Revision, Container: apiServer, Args: argsEdit}
	if !slices.Equal(controllers, server.Enable) {
		record.Controllers = &controllersEdit{From: server.Enable, To: controllers}
		t.setStrings(kamajiControllers, controllers)
	}
	record.writeTo(t.object)
	return t, nil
}

// unmounted returns a copy with nothing of ours in it. An extraArgs that becomes empty stays, since Kamaji clears old
// flags from its Deployment only while that is there.
func (t tenantControlPlane) unmounted() tenantControlPlane {
	t.object = t.object.DeepCopy()
	record, ok := RecordOf(t.object)
	if !ok {
		return t
	}
	removeRecord(t.object)
	t.removeOursFrom(kamajiVolumes)
	t.removeOursFrom(kamajiMounts)
	parent := kamajiMounts[:len(kamajiMounts)-1]
	if mounts, _, _ := unstructured.NestedMap(t.object.Object, parent...); len(mounts) == 0 {
		unstructured.RemoveNestedField(t.object.Object, parent...)
	}
	t.setStrings(kamajiArgs, record.Args.undo(t.strings(kamajiArgs)))
	if record.Controllers != nil {
		t.setStrings(kamajiControllers, record.Controllers.undo(t.strings(kamajiControllers)))
	}
	return t
}

// server reads a TenantControlPlane that has nothing of ours in it.
func (t tenantControlPlane) server(container string) (Server, error) {
	for _, owner := range t.object.GetOwnerReferences() {
		if isFrom(owner, "controlplane.cluster.x-k8s.io", "KamajiControlPlane") {
			return Server{}, fmt.Errorf("it belongs to the Cluster API KamajiControlPlane %s, which overwrites every field that the operator sets; "+
				"remove spec.controlPlane to get only a ConfigMap, and mount that through the KamajiControlPlane", owner.Name)
		}
	}
	if container != "" && container != apiServer {
		return Server{}, fmt.Errorf("its API server's container is always %s; remove spec.controlPlane.container", apiServer)
	}
	fields, err := t.fields()
	if err != nil {
		return Server{}, err
	}
	pod := fields.Spec.ControlPlane.Deployment
	flags, err := ReadFlags(append([]string{apiServer}, pod.ExtraArgs.APIServer...))
	if err != nil {
		return Server{}, fmt.Errorf("in extraArgs.apiServer, %w", err)
	}
	flags.Enable = fields.Spec.Kubernetes.AdmissionControllers
	return Server{
		Flags: flags, Container: apiServer, Version: fields.Spec.Kubernetes.Version,
		Mounts: pod.AdditionalVolumeMounts.APIServer, Volumes: pod.AdditionalVolumes, UpstreamPluginsOnly: true,
	}, nil
}

func (t tenantControlPlane) fields() (kamajiFields, error) {
	var fields kamajiFields
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(t.object.Object, &fields); err != nil {
		return fields, fmt.Errorf("reading TenantControlPlane %s: %w", t.object.GetName(), err)
	}
	return fields, nil
}

// The accessors below drop the errors for a field of the wrong type, which FromTenantControlPlane has ruled out.

func (t tenantControlPlane) strings(path []string) []string {
	list, _, _ := unstructured.NestedStringSlice(t.object.Object, path...)
	return list
}

func (t tenantControlPlane) setStrings(path, list []string) {
	// Without admissionControllers Kamaji enables its default list, so that one is written even when it is empty.
	if len(list) == 0 && !slices.Equal(path, kamajiControllers) {
		unstructured.RemoveNestedField(t.object.Object, path...)
		return
	}
	_ = unstructured.SetNestedStringSlice(t.object.Object, list, path...)
}

func (t tenantControlPlane) appendTo(path []string, item any) error {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(item)
	if err != nil {
		return err
	}
	list, _, _ := unstructured.NestedSlice(t.object.Object, path...)
	return unstructured.SetNestedSlice(t.object.Object, append(list, fields), path...)
}

func (t tenantControlPlane) removeOursFrom(path []string) {
	list, _, _ := unstructured.NestedSlice(t.object.Object, path...)
	list = slices.DeleteFunc(list, func(item any) bool {
		fields, _ := item.(map[string]any)
		return fields["name"] == VolumeName
	})
	if len(list) == 0 {
		unstructured.RemoveNestedField(t.object.Object, path...)
		return
	}
	_ = unstructured.SetNestedSlice(t.object.Object, list, path...)
}

// controllersEdit is what a mount did to Kamaji's list of plugins.
type controllersEdit struct {
	From []string `json:"from"`
	To   []string `json:"to"`
}

// undo takes a list that still has all that we added as edited in place, and any other as rewritten by the owner.
func (e controllersEdit) undo(now []string) []string {
	if slices.Equal(now, e.To) {
		return e.From
	}
	added, dropped := except(e.To, e.From), except(e.From, e.To)
	if len(added) == 0 || len(except(added, now)) > 0 {
		return now
	}
	return append(except(now, added), except(dropped, now)...)
}

func isFrom(owner metav1.OwnerReference, group, kind string) bool {
	return schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == schema.GroupKind{Group: group, Kind: kind}
}
