package kubeconfig

import (
	"fmt"
	"strings"
	"testing"
)

// "czNjcmV0" is "s3cret" in base64.
const good = `clusters: [{name: c, cluster: {server: "https://tenant.example"}}]
users: [{name: u, user: {token: s3cret}}]
contexts: [{name: x, context: {cluster: c, user: u}}]
current-context: x
`

func with(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }

func checkError(t *testing.T, text string, err error, want string) {
	t.Helper()
	got := fmt.Sprint(err)
	if (err == nil) != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "s3cret") || strings.Contains(got, "czNjcmV0") {
		t.Errorf("got %v, want %q, for:\n%s", err, want, text)
	}
}

func TestLoad(t *testing.T) {
	for text, want := range map[string]string{
		good: "",
		"\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"): "",
		"users: [{name: u, user: {token: s3cret}}]":       "",

		"":                  "no clusters and no users",
		"czNjcmV0":          "does not parse",
		"users: {s3cret: [": "correct the YAML at line 1",
		"users: [{name: s3cret}, {name: s3cret}]": "the same name",
		"kind: s3cret":              "kind Config",
		"users: [{name: [s3cret]}]": "does not parse",

		with("token: s3cret", "exec: {command: s3cret}"):                         "uses exec,",
		with("token: s3cret", "auth-provider: {name: s3cret}"):                   "uses auth-provider,",
		with("token: s3cret", "tokenFile: /s3cret"):                              "uses tokenFile,",
		with("token: s3cret", "client-certificate: /s3cret, client-key: /b"):     "uses client-certificate, client-key,",
		with("server:", "proxy-url: s3cret, server:"):                            "uses proxy-url,",
		with("server:", "certificate-authority: /s3cret, server:"):               "uses certificate-authority,",
		with("users: [", "users: [{name: unused, user: {tokenFile: /s3cret}}, "): "uses tokenFile,",
	} {
		_, err := Load([]byte(text))
		checkError(t, text, err, want)
	}
}

func TestRESTConfig(t *testing.T) {
	for text, want := range map[string]string{
		good: "",
		with("current-context: x", "current-context: s3cret"):                  "current-context",
		with("cluster: c,", "cluster: s3cret,"):                                "one of its clusters",
		with("user: u}", "user: s3cret}"):                                      "a user that it does not have",
		with("token: s3cret", "token: s3cret, username: s3cret"):               "one way to authenticate",
		with("https://tenant.example", "https://s3cret example"):               "must be a URL",
		with("https://", "htps://"):                                            "must be a URL",
		with("tenant.example", "tenant.example:64430443"):                      "must be a URL",
		with("token: s3cret", `token: "s3cret\r\n"`):                           `user "u" has a newline in its token`,
		with("token: s3cret", `token: "s3cret\0"`):                             "a control character in its token",
		with("token: s3cret", `token: s3cret, as: a, as-groups: ["s3cret\n"]`): "a newline in its as-groups",
		with("server:", "certificate-authority-data: czNjcmV0, server:"):       "certificates are not usable",
	} {
		config, err := Load([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		connection, err := RESTConfig(config)
		checkError(t, text, err, want)
		if err == nil && (connection.Host != "https://tenant.example" || connection.BearerToken != "s3cret") {
			t.Errorf("got %v", connection)
		}
	}
}

func TestATokenThatIsNeverSentDoesNoHarm(t *testing.T) {
	config, err := Load([]byte(strings.Replace(with("https:", "http:"), "token: s3cret", `token: "s3cret\n"`, 1)))
	if err == nil {
		_, err = RESTConfig(config)
	}
	if err != nil {
		t.Error(err)
	}
}
