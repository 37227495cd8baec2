package controlplane

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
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
)

// The flags that say how long the two default tolerations last.
const (
	NotReadyFlag    = "default-not-ready-toleration-seconds"
	UnreachableFlag = "default-unreachable-toleration-seconds"
)

// admissionFlags are the only flags that we edit.
var admissionFlags = []string{EnableFlag, DisableFlag, ConfigFlag}

// Flags is what an API server's command line says about admission.
type Flags struct {
	ConfigFile      string
	Enable, Disable []string
	Gates           map[string]bool
	EmulatedVersion string
	// EarlierConfigFiles are those that a later flag overrides.
	EarlierConfigFiles []string
	// NotReadySeconds and UnreachableSeconds are as they are written, or empty.
	NotReadySeconds, UnreachableSeconds string
}

// ReadFlags reads a command line as kube-apiserver does: plugin lists and gates add up, and the last config file wins.
// It fails on a command line whose admission settings cannot be known from the flags alone.
func ReadFlags(args []string) (Flags, error) {
	var flags Flags
	for _, f := range scan(args, EnableFlag, DisableFlag, ConfigFlag, legacyFlag, openShiftFlag, gatesFlag, emulatedFlag) {
		if err := flags.set(f); err != nil {
			return Flags{}, err
		}
	}
	for _, f := range scan(args, NotReadyFlag) {
		flags.NotReadySeconds = f.value
	}
	for _, f := range scan(args, UnreachableFlag) {
		flags.UnreachableSeconds = f.value
	}
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		isValue := i > 0 && strings.HasPrefix(args[i-1], "-") && !strings.Contains(args[i-1], "=")
		if i > 0 && strings.Contains(name, "$(") && (!isValue || strings.HasPrefix(arg, "-")) {
			return Flags{}, fmt.Errorf("the argument %s could expand to an admission flag; write the flag's name out", name)
		}
	}
	return flags, nil
}

func (flags *Flags) set(f flag) error {
	switch {
	case f.name == legacyFlag:
		return errors.New("--admission-control cannot stand beside the flags that the operator sets; " +
			"replace it with --enable-admission-plugins and --disable-admission-plugins")
	case f.name == openShiftFlag:
		return errors.New("--openshift-config keeps the admission settings in a file that its platform rewrites; " +
			"configure admission through that platform")
	case f.missingValue:
		return fmt.Errorf("--%s has no value; give it one or remove it", f.name)
	case slices.Contains(admissionFlags, f.name) && strings.Contains(f.value, "$("):
		return fmt.Errorf("--%s uses a $(VAR) reference, which the operator cannot resolve; write the value out", f.name)
	case f.name == EnableFlag:
		flags.Enable = append(flags.Enable, splitList(f.value)...)
	case f.name == DisableFlag:
		flags.Disable = append(flags.Disable, splitList(f.value)...)
	case f.name == ConfigFlag:
		if flags.ConfigFile != "" {
			flags.EarlierConfigFiles = append(flags.EarlierConfigFiles, flags.ConfigFile)
		}
		flags.ConfigFile = f.value
	case f.name == gatesFlag:
		flags.setGates(f.value)
	case f.name == emulatedFlag:
		for _, entry := range splitList(f.value) {
			if version := strings.TrimPrefix(strings.TrimSpace(entry), "kube="); !strings.Contains(version, "=") {
				flags.EmulatedVersion = version
			}
		}
	}
	return nil
}

// setGates passes over what it cannot read, such as a $(VAR): a gate that is not seen to be on does not count as on.
func (flags *Flags) setGates(value string) {
	for _, entry := range splitList(value) {
		name, setting, _ := strings.Cut(entry, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(setting))
		if err != nil {
			continue
		}
		if flags.Gates == nil {
			flags.Gates = map[string]bool{}
		}
		flags.Gates[strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(name), "kube:"), ":")] = on
	}
}

// splitList keeps spaces and empty entries, as the server does, so that validation sees what would kill it.
func splitList(value string) []string {
	if value == "" {
		return nil
	}
	return strings.Split(value, ",")
}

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
		name = strings.ReplaceAll(name, "_", "-")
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
