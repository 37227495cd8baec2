package vcluster

import (
	"fmt"
	"regexp"
	"strings"
)

// firstIndex is where our flags go in extraArgs. It is fixed, so that they never land on a flag of the owner's when the
// Secret changes before the pod template. The syncer fills the gap with empty arguments, which kube-apiserver passes over.
// Replacing the whole list would put the Secret's contents into the pod template.
const firstIndex = 100

var (
	overlay = regexp.MustCompile(`^--set=` + regexp.QuoteMeta(ExtraArgsField) + `\[\d+\]=(--[a-z-]*admission[a-z-]*=.*)$`)
	// The syncer reads --set as Helm does: a comma ends the value.
	escape   = strings.NewReplacer(`\`, `\\`, `,`, `\,`)
	unescape = strings.NewReplacer(`\\`, `\`, `\,`, `,`)
)

// Overlay returns the syncer's arguments that add flags after the owner's extraArgs.
func Overlay(flags []string) (args []string) {
	for i, flag := range flags {
		args = append(args, fmt.Sprintf("--set=%s[%d]=%s", ExtraArgsField, firstIndex+i, escape.Replace(flag)))
	}
	return args
}

// IsOverlay reports whether an argument of the syncer is one that Overlay makes.
func IsOverlay(arg string) bool { return overlay.MatchString(arg) }

// Flags returns those that the syncer's arguments add.
func Flags(args []string) (flags []string) {
	for _, arg := range args {
		if match := overlay.FindStringSubmatch(arg); match != nil {
			flags = append(flags, unescape.Replace(match[1]))
		}
	}
	return flags
}
