package revision

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
)

// Digest is the first ten hex digits of the SHA-256 of a value's JSON.
func Digest[T any](value T) string {
	sum := sha256.Sum256(MustJSON(value))
	return hex.EncodeToString(sum[:5])
}

// MustJSON encodes plain data, which cannot fail.
func MustJSON[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("%T must be plain data: %v", value, err))
	}
	return data
}
