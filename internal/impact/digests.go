package impact

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"sort"
)

// MaxDryRuns is how many distinct pods the API server is asked about. For a tenant with more, the answer is unknown.
const MaxDryRuns = 5000

const digestSize = 4

// Digest identifies a pod. It is short, since a status holds thousands, and a collision only has a pod asked about in vain.
type Digest [digestSize]byte

// Digest identifies the pod that the workload makes. Workloads that make the same pod in one namespace share it.
func (w Workload) Digest() Digest {
	pod := *w.Pod
	pod.Namespace, pod.Name, pod.GenerateName = w.Namespace, "", ""
	data, _ := pod.Marshal() // Every pod can be encoded.
	sum := sha256.Sum256(data)
	return Digest(sum[:])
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
