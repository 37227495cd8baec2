package impact

import (
	"cmp"
	"slices"
)

// Effect is how a workload breaks.
type Effect string

const (
	// Refused is a workload whose new pods are admitted now, and would not be.
	Refused Effect = "Refused"
	// Unschedulable is one whose new pods have a node now and would have none, or a DaemonSet that would lose nodes.
	Unschedulable Effect = "Unschedulable"
)

// Report is what a change would do to a tenant.
type Report struct {
	Checked int `json:"checked"`
	// Broken are sorted by namespace, kind and name.
	Broken []Broken `json:"workloads,omitempty"`
	// Unadmitted counts the workloads whose pods are refused without the change too. WhyUnadmitted names one, with the reason.
	Unadmitted    int    `json:"unadmitted,omitempty"`
	WhyUnadmitted string `json:"whyUnadmitted,omitempty"`
	// Unpredicted are the change's, and what could not be told of this tenant. It is sorted.
	Unpredicted []string `json:"unpredicted,omitempty"`
}

// Broken is a workload that a change would break.
type Broken struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Effect    Effect `json:"effect"`
	Plugin    string `json:"plugin"`
	Message   string `json:"message"`
	// Setting is the field of the settings, or the namespace's label or annotation, that does it.
	Setting string `json:"setting"`
	// Fix says which setting would let the workload be.
	Fix string `json:"fix"`
}

// Count says how many workloads break in that way.
func (r Report) Count(effect Effect) (count int) {
	for _, b := range r.Broken {
		if b.Effect == effect {
			count++
		}
	}
	return count
}

// Sort puts the broken workloads in order.
func (r Report) Sort() {
	slices.SortFunc(r.Broken, func(a, b Broken) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
}

// Add lists a workload as broken.
func (r *Report) Add(w Workload, b Broken) {
	b.Kind, b.Namespace, b.Name = ShowText(w.Kind), ShowName(w.Namespace), ShowName(w.Name)
	b.Message, b.Setting, b.Fix = ShowText(b.Message), ShowText(b.Setting), ShowText(b.Fix)
	r.Broken = append(r.Broken, b)
}

// AddUnadmitted counts a workload whose pods are refused without the change.
func (r *Report) AddUnadmitted(w Workload, why string) {
	r.Unadmitted++
	// The least is the same in whatever order they come.
	if text := w.Show() + " (" + ShowText(why) + ")"; r.WhyUnadmitted == "" || text < r.WhyUnadmitted {
		r.WhyUnadmitted = text
	}
}

// AddUnpredicted names something that the prediction could not tell.
func (r *Report) AddUnpredicted(what string) {
	if i, found := slices.BinarySearch(r.Unpredicted, what); !found {
		r.Unpredicted = slices.Insert(r.Unpredicted, i, what)
	}
}
