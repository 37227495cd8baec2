package tenant

import (
	"context"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
)

// PolicyKind is one of the two kinds that a policy is kept as.
type PolicyKind struct {
	Kind     string
	Resource schema.GroupVersionResource
}

// PolicyKinds are the policy, and then its binding.
var PolicyKinds = []PolicyKind{
	{"ValidatingAdmissionPolicy", admissionv1.SchemeGroupVersion.WithResource("validatingadmissionpolicies")},
	{"ValidatingAdmissionPolicyBinding", admissionv1.SchemeGroupVersion.WithResource("validatingadmissionpolicybindings")},
}

// WatchPolicies starts or ends the watch of the resource's policies, which a tenant without any need not allow. It returns nil
// while their drift would be noticed, and otherwise why not. Calls must not overlap.
func (c *Connection) WatchPolicies(watch bool) error {
	switch {
	case !watch && c.policies != nil:
		c.stopPolicies()
		c.policies = nil
	case watch && c.policies == nil:
		c.policies, c.stopPolicies = c.watchPolicies()
	}
	for _, feed := range c.policies {
		if err := feed.state(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Connection) policyFeeds(ctx context.Context, selector string) (feeds []*feed, stop context.CancelFunc) {
	ctx, stop = context.WithCancel(ctx)
	for _, kind := range PolicyKinds {
		f := c.driftFeed(selector)
		f.client = func(context.Context) (metadata.ResourceInterface, error) {
			return c.metadata.Resource(kind.Resource), nil
		}
		f.start(ctx, kind.Resource.Resource)
		feeds = append(feeds, f)
	}
	return feeds, stop
}
