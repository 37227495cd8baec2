// Package tenant holds one connection to each tenant cluster.
//
// A tenant is not trusted to answer, to answer briefly, or to say anything that is fit to show: every request has a
// deadline, every reply a size limit, and errors reach a status only through Explain.
package tenant

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/release"
)

var namespaces = corev1.SchemeGroupVersion.WithResource("namespaces")

// Connection is a client for one tenant cluster, with a cache of the namespaces that it follows.
type Connection struct {
	discovery rest.Interface
	dynamic   dynamic.Interface
	metadata  metadata.Interface

	namespaces     atomic.Pointer[following]
	configurations []*feed
	changed        func()
	// policies is nil while they are not watched.
	policies      []*feed
	watchPolicies func() ([]*feed, context.CancelFunc)
	stopPolicies  context.CancelFunc
	// onClose calls a function when the connection is closed, unless unlink comes first.
	onClose func(func()) (unlink func() bool)

	// Close stops the watches and closes the sockets.
	Close context.CancelFunc
}

// Open starts watching a tenant, and returns without waiting for it. It fails only on a kubeconfig that cannot be used,
// with an error that does not quote it. The connection lasts until ctx ends or it is closed.
//
// It calls changed when the tenant needs another look: when a followed namespace changes, or a webhook configuration
// labelled with the resource's name, and when a watch breaks or starts again.
func Open(ctx context.Context, file []byte, resource string, changed func()) (*Connection, error) {
	config, err := RESTConfig(file)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	c, err := dial(ctx, config)
	if err != nil {
		cancel()
		return nil, errors.New("the kubeconfig's current context is not usable")
	}
	c.Close, c.changed = cancel, changed
	c.onClose = func(f func()) func() bool { return context.AfterFunc(ctx, f) }

	ours := v1alpha1.ResourceLabel + "=" + resource
	c.watchPolicies = func() ([]*feed, context.CancelFunc) { return c.policyFeeds(ctx, ours) }
	for _, kind := range registration.Types {
		configurations := c.driftFeed(ours)
		configurations.client = func(ctx context.Context) (metadata.ResourceInterface, error) {
			served, err := c.RegistrationVersion(ctx)
			return c.metadata.Resource(served.WithResource(registration.Resource(kind))), err
		}
		configurations.start(ctx, registration.Resource(kind))
		c.configurations = append(c.configurations, configurations)
	}
	return c, nil
}

// driftFeed keeps nothing, and tells of every change.
func (c *Connection) driftFeed(selector string) *feed {
	return &feed{selector: selector, changed: c.changed, keep: func(*Namespace) *Namespace { return nil }, matters: func(*Namespace) bool { return true }}
}

func dial(ctx context.Context, config *rest.Config) (*Connection, error) {
	httpClient, err := HTTPClient(ctx, config)
	if err != nil {
		return nil, err
	}
	discoveryClient, discoveryErr := discovery.NewDiscoveryClientForConfigAndClient(config, httpClient)
	dynamicClient, dynamicErr := dynamic.NewForConfigAndClient(config, httpClient)
	metadataClient, metadataErr := metadata.NewForConfigAndClient(config, httpClient)
	return &Connection{discovery: discoveryClient.RESTClient(), dynamic: dynamicClient, metadata: metadataClient},
		errors.Join(discoveryErr, dynamicErr, metadataErr)
}

// WatchingConfigurations returns nil while drift in webhook configurations would be noticed, and otherwise why not.
func (c *Connection) WatchingConfigurations() error {
	for _, feed := range c.configurations {
		if err := feed.state(); err != nil {
			return err
		}
	}
	return nil
}

// Release asks the tenant which release it runs.
func (c *Connection) Release(ctx context.Context) (release.Release, error) {
	var info version.Info
	if err := c.get(ctx, &info, "version"); err != nil {
		return release.Release{}, err
	}
	return release.Parse(info.GitVersion)
}

// Resources asks the tenant what it serves at an apiVersion. Nothing is cached, so a new kind is seen at once.
func (c *Connection) Resources(ctx context.Context, apiVersion string) ([]metav1.APIResource, error) {
	root := "apis"
	if !strings.Contains(apiVersion, "/") {
		root = "api"
	}
	var list metav1.APIResourceList
	if err := c.get(ctx, &list, root, apiVersion); err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	return list.APIResources, nil
}

// RegistrationVersion returns the newest version of admissionregistration.k8s.io that has webhook configurations.
func (c *Connection) RegistrationVersion(ctx context.Context) (schema.GroupVersion, error) {
	served := admissionregistrationv1.SchemeGroupVersion
	var group metav1.APIGroup
	if err := c.get(ctx, &group, "apis", served.Group); err != nil {
		return served, err
	}
	if !slices.ContainsFunc(group.Versions, func(v metav1.GroupVersionForDiscovery) bool { return v.Version == served.Version }) {
		served.Version = "v1beta1"
	}
	return served, nil
}

// Client returns the client for whole objects.
func (c *Connection) Client() dynamic.Interface { return c.dynamic }

func (c *Connection) get(ctx context.Context, into any, path ...string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := c.discovery.Get().AbsPath(path...).SetHeader("Accept", "application/json").DoRaw(ctx)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}
