package harness

import (
	"bytes"
	"encoding/binary"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// watchEvent is an event of a watch of any kind.
type watchEvent struct {
	Type   watch.EventType              `json:"type"`
	Object metav1.PartialObjectMetadata `json:"object"`
}

// cutJSONEvent takes the first event from a stream. The event is nil until all of it is there.
func cutJSONEvent(stream []byte) (event *watchEvent, rest []byte, err error) {
	line, rest, whole := bytes.Cut(stream, []byte("\n"))
	if !whole {
		return nil, stream, nil
	}
	event = &watchEvent{}
	return event, rest, json.Unmarshal(line, event)
}

// cutProtobufEvent is cutJSONEvent for protobuf, where each event follows its length.
func cutProtobufEvent(stream []byte) (event *watchEvent, rest []byte, err error) {
	const lengthSize, magic = 4, "k8s\x00"
	if len(stream) < lengthSize {
		return nil, stream, nil
	}
	end := lengthSize + int(binary.BigEndian.Uint32(stream))
	if len(stream) < end {
		return nil, stream, nil
	}
	var frame metav1.WatchEvent
	if err := frame.Unmarshal(stream[lengthSize:end]); err != nil {
		return nil, nil, err
	}
	event = &watchEvent{Type: watch.EventType(frame.Type)}
	if event.Type == watch.Error { // Its object is a Status.
		return event, stream[end:], nil
	}
	var envelope runtime.Unknown
	if err := envelope.Unmarshal(bytes.TrimPrefix(frame.Object.Raw, []byte(magic))); err != nil {
		return nil, nil, err
	}
	// Every kind has its metadata in the first field, and the others are skipped.
	return event, stream[end:], event.Object.Unmarshal(envelope.Raw)
}
