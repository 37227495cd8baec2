package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/cli/input"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
)

// importFile reads whatever -f names.
func (a *app) importFile(ctx context.Context, o importOptions) ([]imported, error) {
	file, err := input.Open(o.file, a.In)
	if err != nil {
		return nil, err
	}
	if !importer.IsConfig(file.Text) {
		return a.importObjects(ctx, file, o)
	}
	im, err := a.importConfig(o, importer.Setup{
		Namespace: *a.kube.Namespace, Flags: controlplane.Flags{ConfigFile: file.Name}, FlagsUnknown: true,
		Config: &importer.File{Data: file.Raw}, Files: disk{root: o.root, dir: filepath.Dir(o.file)},
	})
	return []imported{im}, err
}

// importObjects takes a ConfigMap by itself only where there is no control plane to mount it.
func (a *app) importObjects(ctx context.Context, file input.File, o importOptions) ([]imported, error) {
	docs, err := file.Documents()
	if err != nil {
		return nil, err
	}
	if len(docs) == 0 {
		return nil, errors.New(file.Name + " holds no object")
	}
	s := source{files: &input.Objects{Documents: docs, Namespace: *a.kube.Namespace, Warn: a.warn}}
	all, err := a.importTenants(ctx, s, o)
	if len(all) > 0 && o.describesFile() {
		return nil, errNotAFile
	}
	if len(all) == 0 && err == nil {
		all, err = a.importConfigMaps(ctx, s, o)
	}
	if len(all) == 0 && err == nil {
		err = nothingToImport(s.files)
	}
	return all, err
}

// nothingToImport says what to do in place of importing these objects.
func nothingToImport(files *input.Objects) error {
	for _, doc := range files.Documents {
		advice := importer.Instead(doc.GroupVersionKind().GroupKind(), doc.JSON)
		switch pod, _ := files.Pod(doc); { // A workload that cannot be read gets the general advice.
		case pod != nil && doc.Kind == "Pod":
			advice = importer.InsteadOfPod(&pod.Spec)
		case pod != nil:
			advice = controlplane.Embedded(pod.Spec.Containers)
		}
		if advice != nil {
			return fmt.Errorf("%s: %s", doc, parseerror.Describe(advice))
		}
	}
	return fmt.Errorf("%s: there is nothing to import; the input needs an admission config file, a ConfigMap that holds one, "+
		"a control plane that runs kube-apiserver, a Kubermatic Cluster or a Gardener Shoot", files.Documents[0])
}

// importTenants reads each control plane, and each tenant of a hosting platform.
func (a *app) importTenants(ctx context.Context, s source, o importOptions) ([]imported, error) {
	var all []imported
	for _, doc := range s.files.Documents {
		if read := importer.Platforms[doc.GroupVersionKind().GroupKind()]; read != nil {
			c, err := read(doc.JSON, importer.Cluster{Name: o.name, Namespace: *a.kube.Namespace, Version: a.release.String()})
			if err != nil {
				return nil, doc.Invalid(err)
			}
			spec := &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: c.Deployment}, ExistingConfig: v1alpha1.ExistingConfigReplace}
			im := newImported(c.Namespace, c.Name, spec, c.Result)
			im.resource.Spec.KubernetesVersion = c.Version
			if c.Unsupported != "" {
				im.Notes = append(im.Notes, c.Unsupported)
			}
			all = append(all, im)
		} else if ref, err := parseControlPlane(doc.Kind + "/" + doc.Name); err == nil {
			c, err := snapshot.ControlPlane(ctx, s, cmp.Or(doc.Namespace, s.files.Namespace), ref)
			if err != nil {
				return nil, err
			}
			if c != nil && (o.container != "" || c.Kind().RunsAPIServer(c.Object())) {
				all = append(all, s.importControlPlane(ctx, c, o, a.release.value))
			}
		}
	}
	return all, nil
}

func (a *app) importConfigMaps(ctx context.Context, s source, o importOptions) ([]imported, error) {
	var all []imported
	for _, doc := range s.files.Documents {
		if doc.GroupVersionKind() != corev1.SchemeGroupVersion.WithKind("ConfigMap") {
			continue
		}
		var configMap corev1.ConfigMap
		if err := s.files.Decode(doc, &configMap); err != nil {
			return nil, err
		}
		setup := importer.Setup{Namespace: cmp.Or(doc.Namespace, s.files.Namespace), FlagsUnknown: true}
		files := s.volumes(ctx, setup.Namespace)
		configFile, ok := files.MountConfigMap(&configMap)
		if !ok {
			continue
		}
		setup.ConfigFile, setup.Files = configFile, files
		if r, err := revision.FilesIn(&configMap); err == nil {
			setup.Name, setup.Enable, setup.Disable = r.Resource, r.Contents.Enable, r.Contents.Disable
		}
		im, err := a.importConfig(o, setup)
		if err != nil {
			return nil, err
		}
		all = append(all, im)
	}
	return all, nil
}

// importConfig reads files that came without their API server, which the flags describe.
func (a *app) importConfig(o importOptions, setup importer.Setup) (imported, error) {
	var spec *v1alpha1.ControlPlane
	if o.controlPlane != "" {
		ref, err := parseControlPlane(o.controlPlane)
		if err != nil {
			return imported{}, fmt.Errorf("--control-plane: %w", err)
		}
		spec = &v1alpha1.ControlPlane{ControlPlaneRef: ref, Container: o.container, ExistingConfig: v1alpha1.ExistingConfigReplace}
		setup.Name = cmp.Or(setup.Name, ref.Name)
	}
	setup.Name, setup.Release = cmp.Or(o.name, setup.Name, "imported"), ptr.Deref(a.release.value, release.Release{})
	if o.flagsGiven {
		setup.Enable, setup.Disable, setup.FlagsUnknown = o.enable, o.disable, false
	}
	im := newImported(setup.Namespace, setup.Name, spec, importer.Import(setup))
	im.resource.Spec.KubernetesVersion = a.release.String()
	switch {
	case spec != nil || len(im.Problems) > 0:
	case len(render.SecretUses(im.Settings))+len(im.Settings.StaticManifests) > 0:
		im.Notes = append(im.Notes, "kubeconfigs and static manifests need more than a ConfigMap, so it cannot be applied as it is; "+
			"pass --control-plane, or write its files with render --output-dir")
	case setup.Release.IsZero():
		im.Notes = append(im.Notes, "before it can be applied it needs a control plane or a release; pass --control-plane or --kubernetes-version")
	}
	return im, nil
}

// disk is the files of an API server on this machine, or copied to it.
type disk struct {
	// root stands for /, and dir is where relative names start.
	root, dir string
}

func (d disk) locate(name string) string {
	if path.IsAbs(name) {
		return filepath.Join(d.root, path.Clean(name))
	}
	return filepath.Join(d.dir, name)
}

// Read gives the bytes as they are saved, since a server does not understand every encoding that we do.
func (d disk) Read(name string) (importer.File, error) {
	local := d.locate(name)
	file, err := input.ReadFile(local)
	return importer.File{Data: file.Raw, Print: "cat -- " + importer.Quote(local)}, d.advise(err)
}

func (d disk) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(d.locate(dir))
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, d.advise(err)
}

func (d disk) advise(err error) error {
	if os.IsNotExist(err) {
		return fmt.Errorf("%w, and the API server does not start without it; for files copied off a node, --root says where / is", err)
	}
	return err
}
