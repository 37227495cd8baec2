package controlplane

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

func TestReadFlags(t *testing.T) {
	for name, test := range map[string]struct {
		args string
		want Flags
	}{
		"one token":          {"x --enable-admission-plugins=A,B", Flags{Enable: []string{"A", "B"}}},
		"two tokens":         {"x --profiling --disable-admission-plugins A --v 2", Flags{Disable: []string{"A"}}},
		"underscores":        {"x --enable_admission_plugins=A", Flags{Enable: []string{"A"}, Underscored: []string{EnableFlag}}},
		"lists add up":       {"x --enable-admission-plugins=A --enable-admission-plugins B", Flags{Enable: []string{"A", "B"}}},
		"a trailing comma":   {"x --enable-admission-plugins=A,", Flags{Enable: []string{"A", ""}}},
		"the last file wins": {"x --admission-control-config-file=/a --admission-control-config-file /b", Flags{ConfigFile: "/b", EarlierConfigFiles: []string{"/a"}}},
		"toleration seconds": {"x --default-not-ready-toleration-seconds=60 --default-unreachable-toleration-seconds $(S)", Flags{NotReadySeconds: "60", UnreachableSeconds: "$(S)"}},
		"variables in other": {"x --advertise-address=$(IP) --etcd-servers $(ETCD)", Flags{}},
		"gates":              {"x --feature-gates=A=true,B=true --feature-gates B=false,$(MORE)", Flags{Gates: map[string]bool{"A": true, "B": false}}},
		"a component's":      {"x --feature-gates=kube:A=true,other:B=true,$(MORE)", Flags{Gates: map[string]bool{"A": true}, NewerGateSyntax: true}},
		"emulation":          {"x --emulated-version=other=1.2,kube=1.35", Flags{EmulatedVersion: "1.35"}},
		"compatibility":      {"x --min-compatibility-version=v1.35.0 --emulated-version=$(V)", Flags{EmulatedVersion: "$(V)", MinCompatibilityVersion: "1.35"}},
		"a final newline":    {"x --enable-admission-plugins=A,B\n", Flags{Enable: []string{"A", "B"}}},
		"a second line":      {"x --disable-admission-plugins=A\nB", Flags{Disable: []string{"A"}}},
		"quotes":             {`x --enable-admission-plugins="A","B,C"`, Flags{Enable: []string{"A", "B,C"}}},
		"APIs":               {"x --runtime-config=a/v1,b/v1=0,api/legacy=a --runtime-config api/all=true\n", Flags{RuntimeConfig: map[string]bool{"a/v1": true, "b/v1": false, "api/all": true}}},
		"hidden APIs":        {"x --runtime-config=$(APIS)", Flags{PartialRuntimeConfig: true}},
		"a list, split":      {"x --enable-admission-plugins=A B", Flags{Enable: []string{"A"}, StrayArgument: "B"}},
		"an indented flag":   {"x \t--feature-gates=A=true", Flags{StrayArgument: "\t--feature-gates=A=true"}},
		"a blank gate":       {"x --feature-gates=\n", Flags{NewerGateSyntax: true, Gates: map[string]bool{}}},
		"a flag as a value":  {"x --admission-control-config-file -feature-gates", Flags{ConfigFile: "-feature-gates"}},
	} {
		have, err := ReadFlags(strings.Split(test.args, " "))
		if diff := cmp.Diff(test.want, have); err != nil || diff != "" {
			t.Errorf("%s: error %v, -want +have:\n%s", name, err, diff)
		}
	}
}

func TestReadFlagsRefusesWhatItCannotKnow(t *testing.T) {
	for args, want := range map[string]string{
		"x --admission-control=A":                 "--admission-control cannot",
		"x --openshift-config /c":                 "--openshift-config",
		"x --enable-admission-plugins=A,$(MORE)":  "--enable-admission-plugins uses a $(VAR)",
		"x --admission-control-config-file $(IT)": "--admission-control-config-file uses a $(VAR)",
		"x --v=2 $(EXTRA)":                        "$(EXTRA) could expand",
		"x --disable-admission-plugins":           "has no value",
	} {
		if _, err := ReadFlags(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want an error with %q, have %v", args, want, err)
		}
	}
}

func TestReadFlagsRefusesWhatStopsTheServer(t *testing.T) {
	for arg, want := range map[string]string{
		"--enable-admission-plugins NodeRestriction": `"--enable-admission-plugins NodeRestriction" stops`,
		"--admission_control_config_file /a":         "write it as --admission-control-config-file=VALUE",
		`--feature-gates="A=true`:                    "Name=true",
		`--feature-gates="kube:A=true`:               "Name=true",
		`--runtime-config="batch/v1"`:                "group/version",
		"-runtime-config=api/all=true":               "does not take it for a flag",
		`--enable-admission-plugins="A`:              "names with commas",
		"--disable-admission-plugins=\n":             "names with commas",
		"--feature-gates=A":                          "Name=true",
		"--feature-gates=A=true,kube:B=true":         "before every gate or before none",
		"--runtime-config=batch":                     "group/version",
		"--runtime-config=batch/v1=on":               "true or false",
		"--runtime-config=api/all":                   "true or false",
		"--emulated-version=1.33.1":                  "no patch number",
		"--min-compatibility-version=1.35,1.36":      "one release",
		"--default-not-ready-toleration-seconds=60s": "whole number",
	} {
		if _, err := ReadFlags([]string{"x", arg}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want an error with %q, have %v", arg, want, err)
		}
	}
}

// FuzzReadFlags compares the reader with the server's own flag library, and checks that an edit can be undone.
func FuzzReadFlags(f *testing.F) {
	f.Add("--enable-admission-plugins=A,B\n--profiling\n--disable_admission_plugins\nC\n--v\n2")
	f.Add("--admission-control-config-file\n/a\n--v=2\n--admission-control-config-file=/b\n--enable-admission-plugins=")
	f.Add("--enable-admission-plugins=\"B\",C\r\n--disable-admission-plugins\n\"D,E\"")
	f.Fuzz(func(t *testing.T, lines string) {
		args := append([]string{"kube-apiserver"}, strings.Split(lines, "\n")...)
		have, err := ReadFlags(args)

		server := pflag.NewFlagSet("", pflag.ContinueOnError)
		server.Usage = func() {}
		server.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
			return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
		})
		enable, disable, config := server.StringSlice(EnableFlag, nil, ""), server.StringSlice(DisableFlag, nil, ""), server.String(ConfigFlag, "", "")
		server.Bool("profiling", true, "")
		server.Int("v", 0, "")
		if err != nil || server.Parse(args[1:]) != nil || server.NArg() > 0 || slices.Contains(args, "--") {
			return
		}
		if !slices.Equal(*enable, have.Enable) || !slices.Equal(*disable, have.Disable) || *config != have.ConfigFile {
			t.Fatalf("read %+v; the server reads %q, %q and %q", have, *enable, *disable, *config)
		}

		edited, record := EditArgs(args, Mount{ConfigFile: "/f", Enable: []string{"A", "Ours"}}.Flags(), admissionFlags...)
		if diff := cmp.Diff(args, record.Undo(edited)); diff != "" {
			t.Fatalf("-before +after the undo:\n%s", diff)
		}
	})
}
