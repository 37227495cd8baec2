package controlplane

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestARevisionGoesWhereThereIsRoom(t *testing.T) {
	volumes := []corev1.Volume{
		{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{}}},
		{Name: "claim", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ReadOnly: true}}},
		{Name: "secret", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{}}},
	}
	type mounts = []corev1.VolumeMount
	sealed := corev1.VolumeMount{Name: "host", MountPath: "/etc/kubernetes/", ReadOnly: true}
	for name, test := range map[string]struct {
		mounts       mounts
		proven, want string
	}{
		"no mounts":                 {want: DefaultDir},
		"the owner's, at ours":      {mounts: mounts{{Name: "secret", MountPath: DefaultDir}}, want: FallbackDir},
		"at both":                   {mounts: mounts{{MountPath: DefaultDir}, {MountPath: FallbackDir + "/file"}}, want: RootDir},
		"read-only above":           {mounts: mounts{sealed}, want: RootDir},
		"which has the mount point": {mounts: mounts{sealed}, proven: DefaultDir, want: DefaultDir},
		"a read-only claim":         {mounts: mounts{{Name: "claim", MountPath: "/etc"}}, want: RootDir},
		"writable within that":      {mounts: mounts{{Name: "host", MountPath: "/etc/kubernetes"}, {Name: "claim", MountPath: "/etc"}}, want: DefaultDir},
		"a Secret above":            {mounts: mounts{{Name: "secret", MountPath: "/etc/kubernetes", ReadOnly: true}}, want: DefaultDir},
		"read-only beside":          {mounts: mounts{{Name: "host", MountPath: "/etc/kubernetes/adm", ReadOnly: true}}, want: DefaultDir},
	} {
		if have := (Server{Mounts: test.mounts, Volumes: volumes}).Dir(test.proven); have != test.want {
			t.Errorf("%s: want %s, have %s", name, test.want, have)
		}
	}
}
