package impact

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/internal/explain"
)

// MaxDryRuns is how many distinct pods the API server is asked about. For a tenant with more, the answer is unknown.
const MaxDryRuns = 5000

const digestSize = 4

// Digest identifies a pod. It is short, since a status holds thousands, and a collision only has a pod asked about in vain.
type Digest [digestSize]byte

// Digest identifies the workload with the pod that it makes. Pods that count by themselves share it if only their names differ.
func (w Workload) Digest() Digest {
	name := w.Name
	if w.Kind == podKind {
		name = ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %x", w.Kind, w.Namespace, name, templateOf(w.Pod)))
	return Digest(sum[:])
}

// templateOf is the same for the new pods of one template, whichever ReplicaSet or Job makes them.
func templateOf(pod *corev1.Pod) [sha256.Size]byte {
	template := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(pod.Labels), Annotations: pod.Annotations}, Spec: pod.Spec}
	template.Spec.Hostname = ""
	for _, key := range explain.MakerLabels {
		delete(template.Labels, key)
	}
	return sha256.Sum256(pack(&template))
}

// Digests is a set of them, in the form in which a status stores it: sorted, one after the other.
type Digests []byte

// Len is how many there are.
func (d Digests) Len() int { return len(d) / digestSize }

func (d Digests) search(digest []byte) (offset int, found bool) {
	i, found := sort.Find(d.Len(), func(i int) int { return bytes.Compare(digest, d[i*digestSize:][:digestSize]) })
	return i * digestSize, found
}

// Has reports whether a digest is in the set.
func (d Digests) Has(digest Digest) bool {
	_, found := d.search(digest[:])
	return found
}

// Add puts a digest into the set.
func (d *Digests) Add(digest Digest) {
	if offset, found := d.search(digest[:]); !found {
		*d = slices.Insert(*d, offset, digest[:]...)
	}
}

// Union returns a new set.
func (d Digests) Union(other Digests) Digests {
	union := slices.Clone(d)
	for i := range other.Len() {
		union.Add(Digest(other[i*digestSize:]))
	}
	return union
}
