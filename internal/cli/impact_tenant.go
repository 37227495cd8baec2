package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/internal/workloads"
)

// throughSpecTenant reaches a tenant as the operator does. Whoever wrote that kubeconfig must not make the plugin run a
// command or read a file.
func (a *app) throughSpecTenant(s source) predict {
	return func(ctx context.Context, resource *v1alpha1.ClusterAdmission, change impact.Change) (impact.Report, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		config, err := s.tenantConfig(ctx, resource)
		if err == nil {
			err = a.forwardIfService(ctx, s, resource.Namespace, config)
		}
		if err != nil {
			return impact.Report{}, err
		}
		return predictThrough(ctx, config, change)
	}
}

func (s source) tenantConfig(ctx context.Context, resource *v1alpha1.ClusterAdmission) (*rest.Config, error) {
	var ref v1alpha1.SecretKeyRef
	switch {
	case resource.Spec.Tenant != nil:
		ref = resource.Spec.Tenant.KubeconfigSecretRef
	case resource.Status.Tenant != nil: // The change removes spec.tenant.
		ref = resource.Status.Tenant.KubeconfigSecretRef
	default:
		return nil, errors.New("it has no spec.tenant to reach the tenant with; set that, or pass --tenant-kubeconfig or --workloads")
	}
	ref = ref.Defaulted(v1alpha1.KubeconfigKey)
	secret, err := snapshot.Find[corev1.Secret](ctx, s, resource.Namespace, ref.Name)
	if err != nil {
		return nil, err
	}
	if secret == nil || secret.Data[ref.Key] == nil {
		return nil, fmt.Errorf("spec.tenant.kubeconfigSecretRef: there is no Secret %s with the key %s; create it, or pass --tenant-kubeconfig", ref.Name, ref.Key)
	}
	config, err := tenant.RESTConfig(secret.Data[ref.Key])
	if err != nil {
		return nil, fmt.Errorf("spec.tenant.kubeconfigSecretRef: %w", err)
	}
	return config, nil
}

func throughFile(path string) (predict, error) {
	config, err := usersTenantConfig(path)
	return func(ctx context.Context, _ *v1alpha1.ClusterAdmission, change impact.Change) (impact.Report, error) {
		return predictThrough(ctx, config, change)
	}, err
}

// usersTenantConfig takes the user's own kubeconfig, which may do all that kubectl allows.
func usersTenantConfig(path string) (*rest.Config, error) {
	file, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: path}).Load()
	if err != nil {
		return nil, fmt.Errorf("--tenant-kubeconfig: %w", err)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*file, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("--tenant-kubeconfig: %s needs a current-context that names a cluster", path)
	} else if err != nil {
		return nil, fmt.Errorf("--tenant-kubeconfig: %w", err)
	}
	config.WarningHandlerWithContext = rest.NoWarnings{}
	return config, nil
}

func predictThrough(ctx context.Context, config *rest.Config, change impact.Change) (report impact.Report, err error) {
	err = readTenant(ctx, config, func(reader *workloads.Reader) (err error) {
		report, err = reader.Predict(ctx, change)
		return err
	})
	return report, err
}

// readTenant keeps a connection for as long as read takes. Its error is fit to show.
func readTenant(ctx context.Context, config *rest.Config, read func(*workloads.Reader) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client, err := tenant.HTTPClient(ctx, config)
	if err != nil {
		return fmt.Errorf("the kubeconfig is not usable: %w", err)
	}
	reader, err := workloads.NewReader(config, client)
	if err != nil {
		return fmt.Errorf("the kubeconfig is not usable: %w", err)
	}
	err = read(reader)
	if list, ok := errors.AsType[*workloads.ListError](err); ok {
		return fmt.Errorf("its %s cannot be listed: %s", list.Resource, inOurWords(list.Err))
	}
	return err
}

// inOurWords quotes nothing that a tenant has said.
func inOurWords(err error) string {
	if limit, ok := errors.AsType[impact.LimitError](err); ok {
		return limit.Error()
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the name of the kubeconfig's server does not resolve from here; pass --tenant-kubeconfig with one that does"
	}
	reason, message := tenant.Explain(err)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && reason != v1alpha1.ReasonAccessDenied {
		code := int(status.Status().Code)
		return fmt.Sprintf("the tenant answered %d %s", code, http.StatusText(code))
	}
	return message
}
