package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
)

// importLive imports the target, or without one every control plane that has no resource yet.
func (a *app) importLive(ctx context.Context, o importOptions, target string) ([]imported, error) {
	s, err := a.live()
	if err != nil {
		return nil, err
	}
	if target == "" {
		return a.importFleet(ctx, s, o)
	}
	ref, err := parseControlPlane(target)
	if err != nil {
		return nil, err
	}
	workload, err := s.workload(ctx, s.namespace, ref)
	if workload == nil {
		return nil, cmp.Or(err, fmt.Errorf("there is no %s %s", ref, s.where()))
	}
	return []imported{s.importWorkload(ctx, workload, o, a.release.value)}, nil
}

func (a *app) importFleet(ctx context.Context, s source, o importOptions) ([]imported, error) {
	workloads, err := s.controlPlanes(ctx)
	if err != nil {
		return nil, err
	}
	if len(workloads) == 0 {
		a.warn("there is no control plane " + s.where())
	}
	workloads = slices.DeleteFunc(workloads, func(w controlplane.Workload) bool {
		record, managed := controlplane.RecordOf(w.Object())
		if managed {
			a.warn(fmt.Sprintf("%s is left out, because it has the settings of the ClusterAdmission %s", nameOf(w.Object()), record.Resource))
		}
		return managed
	})
	return inParallel(ctx, workloads, func(ctx context.Context, w *controlplane.Workload) (imported, error) {
		return s.importWorkload(ctx, *w, o, a.release.value), nil
	})
}

// controlPlanes lists the cluster's. Deployments come a page at a time, since most are something else.
func (s source) controlPlanes(ctx context.Context) ([]controlplane.Workload, error) {
	var workloads []controlplane.Workload
	for next, more := "", true; more; more = next != "" {
		var deployments appsv1.DeploymentList
		if err := s.cluster.List(ctx, &deployments, client.Limit(500), client.Continue(next)); err != nil {
			return nil, needed("the Deployments", err)
		}
		for _, deployment := range deployments.Items {
			if workload := controlplane.FromDeployment(&deployment); controlplane.RunsAPIServer(workload) {
				workloads = append(workloads, workload)
			}
		}
		next = deployments.Continue
	}
	var kamaji unstructured.UnstructuredList
	kamaji.SetGroupVersionKind(controlplane.TenantControlPlaneGVK)
	if err := s.cluster.List(ctx, &kamaji); err != nil && !meta.IsNoMatchError(err) {
		return nil, needed("the TenantControlPlanes", err)
	}
	for _, item := range kamaji.Items {
		workload, err := controlplane.FromTenantControlPlane(&item)
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, workload)
	}
	return workloads, nil
}

// volumes has no mounts yet.
func (s source) volumes(ctx context.Context, namespace string) importer.Volumes {
	return importer.Volumes{
		Namespace: namespace,
		ConfigMap: func(name string) (*corev1.ConfigMap, error) { return find[corev1.ConfigMap](ctx, s, namespace, name) },
		Secret:    func(name string) (*corev1.Secret, error) { return find[corev1.Secret](ctx, s, namespace, name) },
	}
}

// importWorkload reads the owner's setup. The fallback is for a control plane that names no release.
func (s source) importWorkload(ctx context.Context, workload controlplane.Workload, o importOptions, fallback *release.Release) imported {
	namespace, ref := workload.Object().GetNamespace(), workload.Ref()
	if ref.Kind == v1alpha1.KindDeployment {
		ref.Kind = ""
	}
	name, spec := cmp.Or(o.name, ref.Name), &v1alpha1.ControlPlane{ControlPlaneRef: ref, Container: o.container}
	server, err := workload.Server(o.container)
	if err != nil {
		return newImported(namespace, name, spec, importer.Result{Problems: []string{fmt.Sprintf("%s: %v", ref, err)}})
	}
	version, named := plan.RunningRelease(server)
	if !named {
		version = ptr.Deref(fallback, release.Release{})
	}

	files := s.volumes(ctx, namespace)
	files.Mounts, files.Volumes = server.Mounts, server.Volumes
	if server.ConfigFile != "" {
		spec.ExistingConfig = v1alpha1.ExistingConfigReplace
		server.ConfigFile = path.Join("/", server.ConfigFile)
		files.Dir = path.Dir(server.ConfigFile)
	}
	im := newImported(namespace, name, spec, importer.Import(importer.Setup{
		Name: name, Namespace: namespace, Release: version, Flags: server.Flags, Files: files,
	}))
	im.workload = workload
	if !named && !version.IsZero() {
		im.resource.Spec.KubernetesVersion = version.String()
	}
	if record, managed := controlplane.RecordOf(workload.Object()); managed {
		im.Notes = append(im.Notes, fmt.Sprintf("%s runs with the settings of the ClusterAdmission %s; these are its owner's, which those replace", ref, record.Resource))
	}
	return im
}
