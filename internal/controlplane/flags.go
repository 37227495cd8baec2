package controlplane

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// The admission flags.
const (
	EnableFlag  = "enable-admission-plugins"
	DisableFlag = "disable-admission-plugins"
	ConfigFlag  = "admission-control-config-file"
)

const (
	legacyFlag    = "admission-control"
	openShiftFlag = "openshift-config"
	gatesFlag     = "feature-gates"
	emulatedFlag  = "emulated-version"
	minCompatFlag = "min-compatibility-version"
	runtimeFlag   = "runtime-config"
)

// The flags that say how long the two default tolerations last.
const (
	NotReadyFlag    = "default-not-ready-toleration-seconds"
	UnreachableFlag = "default-unreachable-toleration-seconds"
)

// admissionFlags are the only flags that we edit.
var admissionFlags = []string{EnableFlag, DisableFlag, ConfigFlag}

// knownFlags are those that we read.
var knownFlags = append([]string{
	legacyFlag, openShiftFlag, gatesFlag, emulatedFlag, minCompatFlag, runtimeFlag, NotReadyFlag, UnreachableFlag,
}, admissionFlags...)

// Flags is what an API server's command line says about admission.
type Flags struct {
	ConfigFile      string
	Enable, Disable []string
	Gates           map[string]bool
	// NewerGateSyntax says that the gates have a component, as in kube:Name, or an entry of only white space.
	NewerGateSyntax bool
	// RuntimeConfig is keyed as --runtime-config is. PartialRuntimeConfig says that a $(VAR) hides some of it.
	RuntimeConfig        map[string]bool
	PartialRuntimeConfig bool
	// EmulatedVersion and MinCompatibilityVersion are such as 1.34, or a $(VAR) reference, or empty.
	EmulatedVersion, MinCompatibilityVersion string
	// EarlierConfigFiles are those that a later flag overrides.
	EarlierConfigFiles []string
	// NotReadySeconds and UnreachableSeconds are as they are written, or empty.
	NotReadySeconds, UnreachableSeconds string
	// StrayArgument is neither a flag nor a value. It follows one of these flags, or is one with white space before it.
	StrayArgument string
	// Underscored are the names of those flags that are written with underscores.
	Underscored []string
}

// ReadFlags reads a command line as kube-apiserver does: lists and maps add up, and otherwise the last flag wins. It fails
// where the admission settings cannot be known from the flags alone, and where no release could parse a flag that it reads.
func ReadFlags(args []string) (Flags, error) {
	found := scan(args, knownFlags...)
	values := &flagValues{runtimeConfig: map[string]string{}}
	if err := values.checkUnread(args, found); err != nil {
		return Flags{}, err
	}
	for _, f := range found {
		if err := f.check(); err != nil {
			return Flags{}, err
		}
		if err := values.add(f); err != nil {
			return Flags{}, err
		}
		if written, _, _ := strings.Cut(args[f.start], "="); written != "--"+f.name {
			values.Underscored = append(values.Underscored, f.name)
		}
		if f.end < len(args) && args[f.end] != "" && !strings.HasPrefix(args[f.end], "-") && !isReference(args[f.end]) {
			values.StrayArgument = args[f.end]
		}
	}
	return values.read()
}

// isReference reports whether the kubelet may put a variable's value into an argument.
func isReference(text string) bool { return strings.Contains(text, "$(") }

// meantAs finds the name in an argument that was meant as a flag. It is empty for any other.
func meantAs(arg string) string {
	rest, dashed := strings.CutPrefix(strings.TrimSpace(arg), "-")
	if end := strings.IndexAny(rest, "= \t\r\n"); end >= 0 {
		rest = rest[:end]
	}
	if !dashed {
		return ""
	}
	return flagName(strings.TrimLeft(rest, "-"))
}

// checkUnread looks among the arguments that scan passed over for one that stands for a flag of ours.
func (flags *Flags) checkUnread(args []string, found []flag) error {
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		isValue := i > 0 && strings.HasPrefix(args[i-1], "-") && !strings.Contains(args[i-1], "=")
		if i > 0 && isReference(name) && (!isValue || strings.HasPrefix(arg, "-")) {
			return fmt.Errorf("the argument %s could expand to an admission flag; write the flag's name out", name)
		}
		read := slices.ContainsFunc(found, func(f flag) bool { return f.start <= i && i < f.end })
		switch meant := meantAs(arg); {
		case read || !slices.Contains(knownFlags, meant):
		case !strings.HasPrefix(arg, "-"):
			flags.StrayArgument = arg
		default:
			return fmt.Errorf("the argument %.200q stops the API server, which does not take it for a flag; write it as --%s=VALUE, with no space",
				arg, meant)
		}
	}
	return nil
}

func (f flag) check() error {
	switch {
	case f.name == legacyFlag:
		return errors.New("--admission-control cannot stand beside the flags that the operator sets; " +
			"replace it with --enable-admission-plugins and --disable-admission-plugins")
	case f.name == openShiftFlag:
		return errors.New("--openshift-config keeps the admission settings in a file that its platform rewrites; " +
			"configure admission through that platform")
	case f.missingValue:
		return fmt.Errorf("--%s has no value; give it one or remove it", f.name)
	case slices.Contains(admissionFlags, f.name) && isReference(f.value):
		return fmt.Errorf("--%s uses a $(VAR) reference, which the operator cannot resolve; write the value out", f.name)
	}
	return nil
}

// splitList reads a list as the server does, as one line of CSV. It keeps spaces and empty entries, so that validation
// sees what would kill the server. A value that is not CSV, which ReadFlags refuses, has no entries.
func splitList(value string) []string {
	var set pflag.FlagSet
	list := set.StringSlice(EnableFlag, nil, "")
	_ = set.Set(EnableFlag, value)
	return nilIfEmpty(*list)
}

func flagName(written string) string { return strings.ReplaceAll(written, "_", "-") }

// flag is one occurrence of a flag, in args[start:end].
type flag struct {
	name, value  string
	start, end   int
	missingValue bool
}

// scan finds the named flags, all of which take a value. It needs to know nothing of the others, so valueless booleans
// among two-token flags do not confuse it.
func scan(args []string, names ...string) []flag {
	var found []flag
	for i := 0; i < len(args); i++ {
		rest, isFlag := strings.CutPrefix(args[i], "--")
		name, value, hasValue := strings.Cut(rest, "=")
		name = flagName(name)
		if !isFlag || !slices.Contains(names, name) {
			continue
		}
		f := flag{name: name, value: value, start: i}
		switch {
		case hasValue:
		case i+1 < len(args):
			i++
			f.value = args[i]
		default:
			f.missingValue = true
		}
		f.end = i + 1
		found = append(found, f)
	}
	return found
}

// without returns args less the flags that scan found in them.
func without(args []string, flags []flag) []string {
	args = slices.Clone(args)
	for _, f := range slices.Backward(flags) {
		args = slices.Delete(args, f.start, f.end)
	}
	return nilIfEmpty(args)
}

func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}
