package registration

import (
	"testing"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestAWebhookWhosePluginIsOffDrawsAWarning(t *testing.T) {
	tenant := &v1alpha1.TenantSpec{Webhooks: []v1alpha1.TenantWebhook{{Type: v1alpha1.WebhookValidating}, {Type: v1alpha1.WebhookMutating}}}
	if have := WithoutPlugin(tenant, []string{"ValidatingAdmissionWebhook"}); len(have) != 1 || have[0].Field != "spec.tenant.webhooks[1]" {
		t.Errorf("have %+v", have)
	}
}
