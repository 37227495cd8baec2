// Package kamaji is the control plane that a Kamaji TenantControlPlane describes.
package kamaji

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/release"
)

// +kubebuilder:rbac:groups=kamaji.clastix.io,resources=tenantcontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=tenantcontrolplanes.kamaji.clastix.io,verbs=list;watch

const (
	apiServer        = "kube-apiserver"
	pausedAnnotation = "kamaji.clastix.io/paused"
)

var gvk = schema.GroupVersionKind{Group: "kamaji.clastix.io", Version: "v1alpha1", Kind: "TenantControlPlane"}

// Kind is TenantControlPlane.
var Kind = &controlplane.Kind{
	GVK: gvk, Resource: "tenantcontrolplanes", ShortName: "tcp", Custom: true,
	SharedFields: []string{`"f:controlPlane"`, `"f:kubernetes"`},
	New: func() controlplane.Object {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(gvk)
		return object
	},
	From: func(o controlplane.Object) controlplane.ControlPlane {
		return tenantControlPlane{o.(*unstructured.Unstructured)}
	},
	RunsAPIServer: func(controlplane.Object) bool { return true },
	Edited:        func(o controlplane.Object) controlplane.Object { return o },
	Runner:        v1alpha1.KindDeployment,
	Paused: func(o controlplane.Object) string {
		if _, paused := o.GetAnnotations()[pausedAnnotation]; paused {
			return "Kamaji is paused by the annotation " + pausedAnnotation + "; remove it to go on"
		}
		return ""
	},
	Holders: []controlplane.Holder{{
		Resource: gvk.GroupVersion().WithResource("tenantcontrolplanes"),
		NewList: func() controlplane.List {
			list := &unstructured.UnstructuredList{}
			list.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
			return list
		},
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) {
			fields, _ := tenantControlPlane{o.(*unstructured.Unstructured)}.fields() // Kamaji's CRD rules an error out.
			return fields.Spec.ControlPlane.Deployment.AdditionalVolumes, false
		},
	}},
}

var (
	pluginsPath = strings.Split("spec.kubernetes.admissionControllers", ".")
	versionPath = strings.Split("spec.kubernetes.version", ".")
	argsPath    = strings.Split("spec.controlPlane.deployment.extraArgs.apiServer", ".")
	volumesPath = strings.Split("spec.controlPlane.deployment.additionalVolumes", ".")
	mountsPath  = strings.Split("spec.controlPlane.deployment.additionalVolumeMounts.apiServer", ".")
)

// knownFields is the part of a TenantControlPlane that we read. Writes go to the unstructured object, which keeps the
// fields that we do not know.
type knownFields struct {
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

func (tenantControlPlane) Kind() *controlplane.Kind { return Kind }

func (t tenantControlPlane) Object() controlplane.Object { return t.object }

func (tenantControlPlane) Replicas() *controlplane.Replicas { return nil }

func (t tenantControlPlane) PodInput() []byte {
	data, _ := json.Marshal(t.object.Object["spec"]) // It was decoded from JSON.
	return data
}

func (t tenantControlPlane) Server(container string) (controlplane.Server, error) {
	server, err := t.unmounted().server(container)
	if server.Unsupported != nil {
		_, server.Tolerated = controlplane.RecordOf(t.object)
	}
	return server, err
}

func (t tenantControlPlane) Unmount() controlplane.ControlPlane { return t.unmounted() }

func (t tenantControlPlane) Mount(m controlplane.Mount) (controlplane.ControlPlane, error) {
	t = t.unmounted()
	server, err := t.server(m.Container)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(server.Accepts(m), t.appendTo(volumesPath, new(m.Volume())), t.appendTo(mountsPath, new(m.VolumeMount()))); err != nil {
		return nil, err
	}

	plugins := controlplane.EditPlugins(server.Enable, m.Enable)
	m.Enable = nil
	args, argsEdit := controlplane.EditArgs(t.strings(argsPath), m.Flags(), controlplane.DisableFlag, controlplane.ConfigFlag)
	t.setStrings(argsPath, args)
	record := controlplane.Record{Resource: m.Resource, Revision: m.Revision, Container: apiServer, Args: argsEdit}
	if !slices.Equal(plugins.From, plugins.To) {
		record.Plugins = &plugins
		t.setStrings(pluginsPath, plugins.To)
	}
	record.WriteTo(t.object)
	return t, nil
}

// unmounted returns a copy with nothing of ours in it. An extraArgs that becomes empty stays, since Kamaji clears old
// flags from its Deployment only while that is there.
func (t tenantControlPlane) unmounted() tenantControlPlane {
	t.object = t.object.DeepCopy()
	if _, mounted := controlplane.RecordOf(t.object); !mounted {
		return t
	}
	record := controlplane.TakeRecord(t.object)
	t.removeOursFrom(volumesPath)
	t.removeOursFrom(mountsPath)
	parent := mountsPath[:len(mountsPath)-1]
	if mounts, _, _ := unstructured.NestedMap(t.object.Object, parent...); len(mounts) == 0 {
		unstructured.RemoveNestedField(t.object.Object, parent...)
	}
	args := t.strings(argsPath)
	t.setStrings(argsPath, record.Args.Undo(args))
	if record.Plugins == nil {
		return t
	}
	if text, _, _ := unstructured.NestedString(t.object.Object, versionPath...); !record.Args.AppliesTo(args) {
		// The owner has written the object anew. If its list still had a plugin that the release lacks, it would not equal ours.
		version, _ := release.Parse(text)
		record.Plugins.From = slices.DeleteFunc(record.Plugins.From, func(name string) bool {
			return version.Lacks(name) && !slices.Contains(t.strings(pluginsPath), name)
		})
	}
	t.setStrings(pluginsPath, record.Plugins.Undo(t.strings(pluginsPath)))
	return t
}

func (t tenantControlPlane) fields() (fields knownFields, err error) {
	err = json.Unmarshal(t.PodInput(), &fields.Spec)
	return fields, err
}

// server reads a TenantControlPlane that has nothing of ours in it.
func (t tenantControlPlane) server(container string) (controlplane.Server, error) {
	if owner := controlplane.Owner(t.object, schema.GroupKind{Group: "controlplane.cluster.x-k8s.io", Kind: "KamajiControlPlane"}); owner != nil {
		return controlplane.Server{}, fmt.Errorf("it belongs to the Cluster API KamajiControlPlane %s, which overwrites every field that the operator sets; "+
			"remove spec.controlPlane to get only a ConfigMap, and mount that through the KamajiControlPlane", owner.Name)
	}
	if container != "" && container != apiServer {
		return controlplane.Server{}, fmt.Errorf("its API server's container is always %s; remove spec.controlPlane.container", apiServer)
	}
	fields, err := t.fields()
	if err != nil {
		return controlplane.Server{}, fmt.Errorf("its spec is not as Kamaji defines it: %s", parseerror.Describe(err))
	}
	pod := fields.Spec.ControlPlane.Deployment
	flags, err := controlplane.ReadFlags(append([]string{apiServer}, pod.ExtraArgs.APIServer...))
	if err != nil {
		return controlplane.Server{}, fmt.Errorf("in extraArgs.apiServer, %w", err)
	}
	server := controlplane.Server{
		Flags: flags, Container: apiServer, Version: fields.Spec.Kubernetes.Version,
		Mounts: pod.AdditionalVolumeMounts.APIServer, Volumes: pod.AdditionalVolumes,
		ClosedList: "Kamaji enables only the plugins in the enum of spec.kubernetes.admissionControllers",
		Fillers:    []string{"LimitRanger", "ResourceQuota", "NamespaceLifecycle", "ServiceAccount"},
	}
	if server.Enable, server.ExtraEnable = fields.Spec.Kubernetes.AdmissionControllers, flags.Enable; len(flags.Enable) > 0 {
		server.Unsupported = fmt.Errorf("its extraArgs.apiServer has --%s, which some releases of Kamaji put in place of "+
			"spec.kubernetes.admissionControllers and the others drop; move its plugins to that list or to this resource", controlplane.EnableFlag)
	}
	return server, nil
}

// The accessors below drop the errors for a field of the wrong type, which Kamaji's CRD rules out and Server reports.

func (t tenantControlPlane) strings(path []string) []string {
	list, _, _ := unstructured.NestedStringSlice(t.object.Object, path...)
	return list
}

// setStrings never writes an empty list. Of an empty admissionControllers Kamaji makes a flag with no value, which swallows
// the next argument.
func (t tenantControlPlane) setStrings(path, list []string) {
	if len(list) == 0 {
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
		return fields["name"] == controlplane.VolumeName
	})
	if len(list) == 0 {
		unstructured.RemoveNestedField(t.object.Object, path...)
		return
	}
	_ = unstructured.SetNestedSlice(t.object.Object, list, path...)
}
