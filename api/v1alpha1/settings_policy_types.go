package v1alpha1

import admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

// Policy is a rule in CEL that requests to the tenant must pass.
type Policy struct {
	// Name is a DNS label. Profiles and the resource merge their policies by it.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Resources are what the rule is about, in any version.
	// +required
	// +listType=atomic
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	Resources []PolicyResource `json:"resources"`

	// Operations are among CREATE, UPDATE, DELETE and CONNECT. The default is CREATE and UPDATE.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:items:Enum=CREATE;UPDATE;DELETE;CONNECT
	Operations []admissionregistrationv1.OperationType `json:"operations,omitempty"`

	// ExemptNamespaces are left alone.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1024
	// +kubebuilder:validation:items:MaxLength=63
	ExemptNamespaces []string `json:"exemptNamespaces,omitempty"`

	// Expression is true for a request that passes. It has the variables of a ValidatingAdmissionPolicy, such as object,
	// oldObject, request and namespaceObject. An error in evaluating it counts as false.
	// +required
	// +kubebuilder:validation:MaxLength=32768
	Expression string `json:"expression"`

	// Message is one line for whoever does not pass. The default quotes the expression.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Message string `json:"message,omitempty"`

	// Action is Deny, the default, Warn or Audit.
	// +optional
	// +kubebuilder:validation:Enum=Deny;Warn;Audit
	Action admissionregistrationv1.ValidationAction `json:"action,omitempty"`
}

// PolicyResource is a resource as RBAC names it.
type PolicyResource struct {
	// APIGroup is empty for the core group, or * for any.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	APIGroup string `json:"apiGroup,omitempty"`

	// Resource is the plural in lower case, such as pods or pods/exec, or * for any.
	// +required
	// +kubebuilder:validation:MaxLength=253
	Resource string `json:"resource"`
}

// PolicyForm says how a tenant has its policies.
type PolicyForm string

// The forms.
const (
	// PoliciesStatic are files of the revision, beyond the reach of the tenant's administrator.
	PoliciesStatic PolicyForm = "Static"
	// PoliciesInTenant are ValidatingAdmissionPolicies and bindings that the operator keeps in the tenant.
	PoliciesInTenant PolicyForm = "InTenant"
)
