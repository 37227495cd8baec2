package controlplane

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const apiServer = "kube-apiserver"

var (
	// launchers run the rest of their arguments as they are.
	launchers = []string{"kube-log-runner", "go-runner", "tini", "dumb-init", "env"}
	shells    = []string{"sh", "bash", "ash", "dash", "zsh", "ksh", "busybox"}
)

// findContainer returns the API server's container, provided that flags added to it reach the server.
func findContainer(pod *corev1.PodSpec, name string) (*corev1.Container, error) {
	if name == "" {
		var err error
		if name, err = guessContainer(pod); err != nil {
			return nil, err
		}
	}
	container := ContainerNamed(pod, name)
	if container == nil {
		return nil, adviseOnContainer(pod, fmt.Sprintf("it has no container %q", name))
	}
	argv := program(container)
	switch {
	case runsShell(argv):
		return nil, cmp.Or(Embedded([]corev1.Container{*container}), wrapped(container))
	case !takesFlags(container):
		return nil, adviseOnContainer(pod, fmt.Sprintf("container %s neither runs kube-apiserver nor has --etcd-servers", name))
	case slices.Contains(argv, "--"):
		return nil, fmt.Errorf("container %s has the argument --, after which the server reads no flags; remove it", name)
	}
	return container, nil
}

func guessContainer(pod *corev1.PodSpec) (string, error) {
	switch found := containersThat(pod, runsAPIServer); len(found) {
	case 0:
		return "", adviseOnContainer(pod, "no container runs kube-apiserver under that name")
	case 1:
		return found[0].Name, nil
	}
	return "", adviseOnContainer(pod, "several containers run kube-apiserver")
}

// adviseOnContainer suggests only a container that would be accepted, so that no advice leads to another refusal.
func adviseOnContainer(pod *corev1.PodSpec, problem string) error {
	if found := containersThat(pod, takesFlags); len(found) > 0 {
		return fmt.Errorf("%s; set spec.controlPlane.container to the API server's, one of: %s", problem, names(found))
	}
	if err := Embedded(pod.Containers); err != nil {
		return err
	}
	if found := containersThat(pod, wrapsAPIServer); len(found) > 0 {
		return wrapped(&found[0])
	}
	return fmt.Errorf("%s, and no container has the flag --etcd-servers, by which an API server is known under another name; "+
		"if this is the right control plane, %s, and pass the flags which that prints yourself", problem, withoutControlPlane)
}

func wrapped(c *corev1.Container) error {
	return fmt.Errorf("container %s starts through a shell wrapper (%s), whose script the operator cannot edit safely; "+
		"run kube-apiserver directly, with its flags in command or args", c.Name, program(c)[0])
}

func containersThat(pod *corev1.PodSpec, match func(*corev1.Container) bool) []corev1.Container {
	return slices.DeleteFunc(slices.Clone(pod.Containers), func(c corev1.Container) bool { return !match(&c) })
}

// takesFlags reports whether a container's arguments are those of an API server, under whatever name.
func takesFlags(c *corev1.Container) bool {
	argv := program(c)
	return !runsShell(argv) && (runsAPIServer(c) || len(scan(argv, "etcd-servers")) > 0)
}

// program is the container's command line less any launcher. It starts with a flag, or is empty, where the image's
// entrypoint is the program.
func program(c *corev1.Container) []string {
	argv := slices.Concat(c.Command, c.Args)
	for len(argv) > 0 && slices.Contains(launchers, path.Base(argv[0])) {
		next := slices.IndexFunc(argv[1:], func(arg string) bool {
			base := path.Base(arg)
			return base == apiServer || base == "hyperkube" || slices.Contains(shells, base) || slices.Contains(launchers, base)
		})
		if next < 0 {
			break
		}
		argv = argv[1+next:]
	}
	return argv
}

func runsAPIServer(c *corev1.Container) bool {
	argv := program(c)
	if len(c.Command) == 0 && (len(argv) == 0 || strings.HasPrefix(argv[0], "--")) {
		return isAPIServerImage(c.Image)
	}
	if len(argv) > 1 && path.Base(argv[0]) == "hyperkube" {
		argv = argv[1:]
	}
	return path.Base(argv[0]) == apiServer || path.Base(argv[0]) == "apiserver"
}

func wrapsAPIServer(c *corev1.Container) bool {
	argv := program(c)
	return runsShell(argv) &&
		(isAPIServerImage(c.Image) || strings.HasSuffix(c.Name, "apiserver") || strings.Contains(strings.Join(argv, " "), apiServer+" "))
}

func runsShell(argv []string) bool {
	return len(argv) > 0 && (slices.Contains(shells, path.Base(argv[0])) || argv[0] == "-c" ||
		!strings.HasPrefix(argv[0], "-") && strings.HasSuffix(argv[0], ".sh"))
}

// isAPIServerImage knows upstream's image, also under its older names with the architecture.
func isAPIServerImage(image string) bool {
	return slices.Contains([]string{apiServer, apiServer + "-amd64", apiServer + "-arm64"}, imageName(image))
}

func names(containers []corev1.Container) string {
	var list []string
	for _, c := range containers {
		list = append(list, c.Name)
	}
	return strings.Join(list, ", ")
}
