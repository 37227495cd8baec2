package render

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// report gathers refusals and warnings.
type report struct {
	errs     field.ErrorList
	warnings []v1alpha1.Warning
}

func (r *report) add(errs ...*field.Error) { r.errs = append(r.errs, errs...) }

func (r *report) invalid(path *field.Path, value any, format string, args ...any) {
	r.add(field.Invalid(path, value, fmt.Sprintf(format, args...)))
}

// check refuses a value for each message from one of apimachinery's Is functions.
func (r *report) check(path *field.Path, value string, messages []string) {
	for _, message := range messages {
		r.add(field.Invalid(path, value, message))
	}
}

// fits refuses a string that is longer than the CRD allows.
func (r *report) fits(path *field.Path, value string, limit int) bool {
	fits := utf8.RuneCountInString(value) <= limit
	if !fits {
		r.add(field.TooLong(path, "", limit))
	}
	return fits
}

// bounded returns the list, or refuses one that is longer than the CRD allows and returns nothing to look at.
func bounded[T any](r *renderer, path *field.Path, list []T, limit int) []T {
	if len(list) > limit {
		r.add(field.TooMany(path, len(list), limit))
		return nil
	}
	return list
}

// oneOf refuses a value outside an enumeration.
func oneOf[T ~string](r *renderer, path *field.Path, value T, allowed ...T) {
	if !slices.Contains(allowed, value) {
		r.add(field.NotSupported(path, value, allowed))
	}
}

func (r *report) warn(reason string, path *field.Path, format string, args ...any) {
	warning := v1alpha1.Warning{Reason: reason, Message: fmt.Sprintf(format, args...)}
	if path != nil {
		warning.Field = path.String()
	}
	r.warnings = append(r.warnings, warning)
}

// summarizedWarnings keeps the first few of each reason, since they all go into a status.
func (r *report) summarizedWarnings() []v1alpha1.Warning {
	const perReason = 20
	total, seen := map[string]int{}, map[string]int{}
	for _, warning := range r.warnings {
		total[warning.Reason]++
	}
	var kept []v1alpha1.Warning
	for _, warning := range r.warnings {
		seen[warning.Reason]++
		if more := total[warning.Reason] - perReason; seen[warning.Reason] == perReason && more > 0 {
			warning.Message += fmt.Sprintf(" (and %d more like this)", more)
		}
		if seen[warning.Reason] <= perReason {
			kept = append(kept, warning)
		}
	}
	return kept
}

// sortedSet returns a sorted copy without duplicates.
func sortedSet[T cmp.Ordered](list []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(list)))
}
