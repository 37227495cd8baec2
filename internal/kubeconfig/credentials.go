package kubeconfig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

var plainName = regexp.MustCompile(`^[-\w.:@*\[\]]{1,253}$`)

// describeUser names a user, unless the name could be more than a name, as a URL with a password in it is.
func describeUser(name string) string {
	if plainName.MatchString(name) {
		return fmt.Sprintf("the kubeconfig's user %q", name)
	}
	return "a user of the kubeconfig"
}

// checkHeaders refuses a value that no HTTP header can hold. The token is apart, since it is not always sent.
func checkHeaders(name, token string, user *clientcmdapi.AuthInfo) error {
	fields := map[string][]string{"token": {token}}
	if user.Impersonate != "" {
		fields["as"], fields["as-uid"], fields["as-groups"] = []string{user.Impersonate}, []string{user.ImpersonateUID}, user.ImpersonateGroups
		fields["as-user-extra"] = slices.Concat(slices.Collect(maps.Values(user.ImpersonateUserExtra))...)
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		switch text := strings.Join(fields[field], ""); {
		case strings.ContainsAny(text, "\r\n"):
			return fmt.Errorf("%s has a newline in its %s, so every call fails before it is sent; write it on one line, and with |- in place of |", describeUser(name), field)
		case strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }):
			return fmt.Errorf("%s has a control character in its %s, so every call fails before it is sent; remove it", describeUser(name), field)
		}
	}
	return nil
}

// Doubts lists the credentials of a user that are not sent, or not as they were meant. A backend may do without them.
func Doubts(name string, user *clientcmdapi.AuthInfo) (doubts []string) {
	doubt := func(present bool, text string) {
		if present {
			doubts = append(doubts, describeUser(name)+" "+text)
		}
	}
	doubt(strings.HasPrefix(strings.ToLower(user.Token), "bearer "), "has a token that starts with Bearer, a word that the API server adds itself; remove it")
	doubt(user.Password != "" && user.Username == "", "has a password and no username, so it is never sent; add the username")
	doubt(user.Username != "" && strings.ContainsAny(user.Username+user.Password, "\r\n"),
		"has a newline in its username or password, which is sent as part of it; write it on one line, and with |- in place of |")
	doubt(len(user.ClientKeyData) > 0 && len(user.ClientCertificateData) == 0, "has a client key and no certificate, so it is never used; add client-certificate-data")
	return doubts
}

var entryPath = regexp.MustCompile(`^(users|clusters|contexts)\[\d+\](\.(user|cluster|context)\b)?`)

// UnknownKeys says which entries of a kubeconfig have a key that Kubernetes passes over, such as a token that is
// misspelt or not indented. It does not name the key, which could be the token itself.
func UnknownKeys(data []byte) (doubts []string) {
	data, _ = yaml.YAMLToJSON(data) // Load reports a file that does not parse.
	unknown, _ := kjson.UnmarshalStrict(data, &clientcmdv1.Config{}, kjson.DisallowUnknownFields)
	for _, err := range unknown {
		if entry := entryPath.FindString(strings.TrimPrefix(err.Error(), `unknown field "`)); entry != "" {
			doubts = append(doubts, "the kubeconfig's "+entry+" has a key that Kubernetes ignores; check its spelling and indentation")
		}
	}
	return slices.Compact(doubts)
}
