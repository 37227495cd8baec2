package controllers

import (
	"context"
	"errors"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/internal/webhook"
)

// A tenant has up to two configurations of each kind from us. They are apart, so that neither's trouble stops the other.
const (
	specWebhooks    = "webhooks"
	projectWebhooks = "project"
)

// maxFailedEdits ends a pass over the namespaces of a tenant that refuses them all.
const maxFailedEdits = 20

// tenantWebhook is an entry of spec.tenant.webhooks, with what was read for it.
type tenantWebhook struct {
	v1alpha1.TenantWebhook
	path     *field.Path
	caBundle []byte
	held     bool
}

func (p *tenantPass) syncConfigurations(ctx context.Context) {
	version, err := p.conn.RegistrationVersion(ctx)
	if !p.ok(ctx, "discover admissionregistration.k8s.io", err) {
		return
	}
	p.syncProject(ctx, version)
	// Removing spec.tenant can be the very mistake that the spec is refused for.
	if p.ca.Spec.Tenant != nil || accepted(p.ca) {
		p.syncWebhooks(ctx, version)
	}
}

func (p *tenantPass) syncProject(ctx context.Context, version schema.GroupVersion) {
	served := p.ca.Status.ServedProjectNodeSelector
	if served != nil && p.hooks == nil {
		p.problem(v1alpha1.ReasonNoWebhookServer, "projectNodeSelector: this tenant needs the operator to serve it, and the operator "+
			"serves no webhooks; start it with --webhook-service or --webhook-url")
	}
	if served == nil || p.hooks == nil {
		p.unregister(ctx, version, projectWebhooks)
		return
	}
	trusted := p.hooks.authority.Load()
	if trusted == nil {
		p.unfinished = true
		return
	}

	// The registration must leave kube-system out from the start, or it could lock the cluster out.
	exempt, err := p.conn.Namespace(ctx, nodeselector.ExemptNamespace)
	if !p.ok(ctx, "get namespace "+nodeselector.ExemptNamespace, err) || !p.edit(ctx, exempt.Name, tenant.NameLabelEdit(exempt)) {
		return
	}
	for _, half := range registration.Types {
		configuration := p.configuration(version, projectWebhooks, half)
		configuration.hooks = []registration.Webhook{
			p.hooks.operator(trusted).Project(half, webhook.ProjectPath(p.ca, half, *trusted), served.FailurePolicy),
		}
		// With only the validating half, every pod would be refused.
		if _, ok := p.apply(ctx, configuration); !ok {
			return
		}
	}
}

func (p *tenantPass) syncWebhooks(ctx context.Context, version schema.GroupVersion) {
	discovered := map[string][]metav1.APIResource{}
	for _, kind := range registration.Types {
		configuration := p.configuration(version, specWebhooks, kind)
		hooks := slices.DeleteFunc(slices.Clone(p.webhooks), func(hook tenantWebhook) bool { return hook.Type != kind })
		for _, hook := range hooks {
			rules, ok := p.resolve(ctx, hook, discovered)
			if hook.held || !ok {
				configuration.held.Insert(hook.Name)
			}
			configuration.hooks = append(configuration.hooks, registration.Build(hook.TenantWebhook, p.ca.Namespace, rules, hook.caBundle))
		}
		dropped, _ := p.apply(ctx, configuration)
		for _, hook := range hooks {
			if name, ok := dropped[hook.Name]; ok {
				p.problem(v1alpha1.ReasonUnsupportedField, "%s: the tenant's API server would drop it, and call the webhook for more "+
					"than was meant; remove it, or upgrade the tenant", hook.path.Child(name))
			}
		}
	}
}

// resolve returns the rules for those of a webhook's kinds that the tenant serves. It reports false if it cannot tell.
func (p *tenantPass) resolve(ctx context.Context, hook tenantWebhook, discovered map[string][]metav1.APIResource) ([]admissionregistrationv1.Rule, bool) {
	var rules []admissionregistrationv1.Rule
	for i, resource := range hook.Resources {
		served, known := discovered[resource.APIVersion]
		if !known {
			var err error
			if served, err = p.conn.Resources(ctx, resource.APIVersion); !p.ok(ctx, "discover "+resource.APIVersion, err) {
				return nil, false
			}
			discovered[resource.APIVersion] = served
		}
		if rule, found := registration.Resolve(resource, served); found {
			rules = append(rules, rule)
			continue
		}
		p.retry = true
		p.problem(v1alpha1.ReasonKindNotFound, "%s: the tenant does not serve %s in %s; install its CRD, or check the spelling",
			hook.path.Child("resources").Index(i), strings.TrimSuffix(resource.Kind+"/"+resource.Subresource, "/"), resource.APIVersion)
	}
	return rules, true
}

// configuration returns one with no webhooks. Its name is this resource's alone, whoever else points at the tenant.
func (p *tenantPass) configuration(version schema.GroupVersion, purpose string, kind v1alpha1.WebhookType) webhookConfiguration {
	return webhookConfiguration{
		version: version,
		kind:    kind,
		name:    strings.Join([]string{purpose, p.ca.Name, p.ca.Namespace, "clusteradmission.dev"}, "."),
		labels:  labels.Set{v1alpha1.ResourceLabel: p.ca.Name},
		held:    sets.New[string](),
	}
}

func (p *tenantPass) apply(ctx context.Context, configuration webhookConfiguration) (dropped map[string]string, ok bool) {
	name := registration.Kind(configuration.kind) + " " + configuration.name
	result, err := configuration.apply(ctx, p.conn.Client())
	if result.wrote {
		p.written = append(p.written, name)
	}
	return result.dropped, p.ok(ctx, "keep "+name, err)
}

// unregister removes the validating configuration first, since it may refuse what the mutating one no longer changes.
func (p *tenantPass) unregister(ctx context.Context, version schema.GroupVersion, purpose string) {
	for _, kind := range slices.Backward(registration.Types) {
		if _, ok := p.apply(ctx, p.configuration(version, purpose, kind)); !ok {
			return
		}
	}
}

func (p *tenantPass) syncSelectors(ctx context.Context) {
	want := map[string]*string{}
	for _, entry := range tenantSpec(p.ca).NamespaceNodeSelectors {
		want[entry.Namespace] = new(entry.NodeSelector.Labels().String())
	}
	p.conn.Follow(sets.KeySet(want).Insert(nodeselector.ExemptNamespace))
	namespaces, err := p.conn.Namespaces()
	listed := p.ok(ctx, "list and watch namespaces", err)
	if listed {
		p.ok(ctx, "list and watch webhook configurations", p.conn.WatchingConfigurations())
	}

	switch {
	case p.ca.Status.ObservedGeneration != p.ca.Generation:
		p.unfinished = true
	case !accepted(p.ca):
		p.problem(v1alpha1.ReasonInvalidSpec, "the spec has not been accepted, so namespaces keep the node selectors that they have; Ready says why")
	case listed:
		p.holdSelectors(namespaces, want)
		p.editSelectors(ctx, namespaces, want)
	}
}

// holdSelectors keeps the selectors that are set until the wanted revision is in force: the API server's present
// podNodeSelector.allowed could refuse every pod with the new ones. A namespace that has none yet does not wait, since
// its entry may be what keeps a new cluster default away from it.
func (p *tenantPass) holdSelectors(namespaces []*tenant.Namespace, want map[string]*string) {
	if status := p.ca.Status; status.ReadyRevision == "" || status.ReadyRevision == status.Revision {
		return
	}
	for _, ns := range namespaces {
		if set := tenant.RecordedSelector(ns, client.ObjectKeyFromObject(p.ca).String()); set != nil && !ptr.Equal(set, want[ns.Name]) {
			want[ns.Name], p.unfinished = set, true
		}
	}
}

func (p *tenantPass) editSelectors(ctx context.Context, namespaces []*tenant.Namespace, want map[string]*string) {
	slices.SortFunc(namespaces, func(a, b *tenant.Namespace) int { return strings.Compare(a.Name, b.Name) })
	owner := client.ObjectKeyFromObject(p.ca).String()
	failed := 0
	for _, ns := range namespaces {
		edit, err := tenant.SelectorEdit(ns, owner, want[ns.Name])
		if errors.Is(err, tenant.ErrTaken) {
			p.problem(v1alpha1.ReasonNamespaceTaken, "spec.tenant.namespaceNodeSelectors: namespace %s: %v; remove it there, or remove "+
				"the namespace's annotation %s", ns.Name, err, v1alpha1.NodeSelectorRecordAnnotation)
		} else if !p.ok(ctx, "record a node selector", err) || !p.edit(ctx, ns.Name, edit) {
			failed++
		}
		if failed == maxFailedEdits || failed > 0 && ctx.Err() != nil {
			return
		}
	}
}

// edit changes a namespace, if there is an edit. One that has gone needs none.
func (p *tenantPass) edit(ctx context.Context, name string, edit *tenant.Edit) bool {
	if edit == nil {
		return true
	}
	// The name is from the tenant's reply, and is shown only if it is one that a namespace can have.
	shown := "a namespace"
	if len(validation.IsDNS1123Label(name)) == 0 {
		shown = "namespace " + name
	}
	err := p.conn.EditNamespace(ctx, name, *edit)
	if err == nil {
		p.written = append(p.written, shown)
	}
	return p.ok(ctx, "patch "+shown, client.IgnoreNotFound(err))
}

// takeBack removes what was set. The served webhook goes even when the rest is kept, since nobody will answer it.
func (p *tenantPass) takeBack(ctx context.Context) {
	version, err := p.conn.RegistrationVersion(ctx)
	if !p.ok(ctx, "discover admissionregistration.k8s.io", err) {
		return
	}
	p.unregister(ctx, version, projectWebhooks)
	if p.keep {
		return
	}
	p.unregister(ctx, version, specWebhooks)
	// The cache may not have seen the last edit yet, and there is no next pass.
	if namespaces, err := p.conn.ListNamespaces(ctx); p.ok(ctx, "list namespaces", err) {
		p.editSelectors(ctx, namespaces, nil)
	}
}
