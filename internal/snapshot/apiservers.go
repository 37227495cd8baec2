package snapshot

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/enroll"
)

// APIServersOf lists those of one kind in a namespace, or in all, with the resource version to watch from.
func APIServersOf(ctx context.Context, live client.Reader, namespace string, kind *controlplane.Kind) (servers []enroll.ControlPlane, resourceVersion string, err error) {
	resourceVersion, err = each(ctx, live, namespace, kind.Holders[0], func(object runtime.Object) {
		if c, is := enroll.Of(kind.From(object.(controlplane.Object))); is {
			servers = append(servers, c)
		}
	})
	return servers, resourceVersion, err
}

// APIServers lists those of every kind that is installed.
func APIServers(ctx context.Context, live client.Reader, namespace string) (all []enroll.ControlPlane, _ error) {
	for _, name := range kinds.Names() {
		for _, kind := range kinds.Named(name) {
			servers, _, err := APIServersOf(ctx, live, namespace, kind)
			if absent(err) {
				continue
			} else if err != nil {
				return nil, err
			}
			all = append(all, servers...)
			break // Another version has the same objects.
		}
	}
	return all, nil
}
