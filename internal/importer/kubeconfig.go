package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/kubeconfig"
	"clusteradmission.dev/operator/internal/render"
)

// kubeconfig returns a reference that stands for the file. One that a Secret already holds whole is used where it is.
// For any other it adds the commands that make such a Secret, so that no credential passes through the output.
func (im *importer) kubeconfig(plugin, name string) *v1alpha1.SecretKeyRef {
	name = "/" + strings.TrimPrefix(name, "/")
	ref := v1alpha1.SecretKeyRef{Name: im.Name + "-" + strings.ToLower(plugin), Key: v1alpha1.KubeconfigKey}
	file, err := im.read(name)
	if err != nil {
		im.problem(name, "the kubeconfig of %s cannot be read: %v", plugin, err)
		if file.Print != "" {
			im.note(name, "to leave its credentials where they are, run the command for its Secret there")
			im.createSecret(ref, kubectl("", "config", "view", "--raw", "--flatten", "--kubeconfig", name))
		}
		return &ref
	}
	config, err := kubeconfig.Parse(file.Data)
	if err != nil {
		im.fatal(name, "%v", err)
		return &ref
	}
	if plugin != render.ImagePolicyWebhook && len(config.AuthInfos) == 0 {
		im.note(name, "it is ignored, because %s reads only the users of a kubeconfig, and it has none", plugin)
		return nil
	}
	switch _, err := kubeconfig.Load(file.Data); {
	case err != nil:
		im.flatten(ref, name, file, config)
		return &ref
	case file.Secret != nil && !file.Derived:
		ref = *file.Secret
	default:
		im.createSecret(ref, file.Print)
	}
	im.Kubeconfigs[ref] = file.Data
	return &ref
}

func (im *importer) createSecret(ref v1alpha1.SecretKeyRef, printCommand string) {
	create := kubectl(im.Namespace, "create", "secret", "generic", ref.Name, "--from-file="+ref.Key+"=/dev/stdin")
	if command := printCommand + " | " + create; !slices.Contains(im.Commands, command) {
		im.Commands = append(im.Commands, command)
	}
}

// flatten adds commands that gather a kubeconfig and the files it names, and embed those. The paths in it hold only
// inside the server's container, so kubectl is told where each file is now.
func (im *importer) flatten(ref v1alpha1.SecretKeyRef, name string, file File, config *clientcmdapi.Config) {
	const edit = `kubectl config --kubeconfig "$dir/kubeconfig"`
	commands := []string{`dir=$(mktemp -d)`, file.Print + ` >"$dir/kubeconfig"`}
	for _, r := range fileReferences(config) {
		if len(*r.data) > 0 {
			im.problem(name, "it has both %s and %s-data; keep one", r.flag, r.flag)
			return
		}
		at := *r.path
		if !path.IsAbs(at) {
			at = path.Join(path.Dir(name), at)
		}
		part, err := im.Files.Read(at)
		if err != nil {
			im.problem(name, "its %s cannot be read: %v", r.flag, err)
			return
		}
		*r.path, *r.data = "", part.Data
		local := fmt.Sprintf(`"$dir/%d"`, len(commands)/2)
		commands = append(commands, part.Print+" >"+local, fmt.Sprintf("%s %s --%s %s -- %s", edit, r.command, r.flag, local, Quote(r.entry)))
	}
	whole, err := clientcmd.Write(*config)
	if err == nil {
		_, err = kubeconfig.Load(whole)
	}
	if err != nil {
		im.problem(name, "it cannot become the Secret %s: %v", ref.Name, err)
		return
	}
	im.Kubeconfigs[ref] = whole
	im.Commands = append(im.Commands, commands...)
	im.createSecret(ref, edit+" view --raw --flatten")
	im.Commands = append(im.Commands, `rm -r "$dir"`)
}

// fileReference is a field of a kubeconfig that names a file, and how kubectl config sets it.
type fileReference struct {
	path                 *string
	data                 *[]byte
	command, entry, flag string
}

func fileReferences(config *clientcmdapi.Config) []fileReference {
	var refs []fileReference
	for _, name := range slices.Sorted(maps.Keys(config.Clusters)) {
		cluster := config.Clusters[name]
		refs = append(refs, fileReference{&cluster.CertificateAuthority, &cluster.CertificateAuthorityData, "set-cluster", name, "certificate-authority"})
	}
	for _, name := range slices.Sorted(maps.Keys(config.AuthInfos)) {
		user := config.AuthInfos[name]
		refs = append(refs,
			fileReference{&user.ClientCertificate, &user.ClientCertificateData, "set-credentials", name, "client-certificate"},
			fileReference{&user.ClientKey, &user.ClientKeyData, "set-credentials", name, "client-key"})
	}
	return slices.DeleteFunc(refs, func(r fileReference) bool { return *r.path == "" })
}

// kubectl writes a command line for a POSIX shell.
func kubectl(namespace string, args ...string) string {
	if namespace != "" {
		args = append(args, "-n", namespace)
	}
	words := []string{"kubectl"}
	for _, arg := range args {
		words = append(words, Quote(arg))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[-A-Za-z0-9_./=:,]+$`)

// Quote makes text one word of a POSIX shell.
func Quote(text string) string {
	return cmp.Or(plainWord.FindString(text), "'"+strings.ReplaceAll(text, "'", `'\''`)+"'")
}
