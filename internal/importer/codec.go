package importer

import (
	"encoding/json"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	apiserverinstall "k8s.io/apiserver/pkg/apis/apiserver/install"

	"clusteradmission.dev/operator/internal/release"
)

// codec is the decoder with which the API server reads every file that has a kind. The functions around it in
// k8s.io/apiserver cannot serve: they read from the disk, exit on a missing file, and are as strict as the newest release.
var codec = func() runtime.Decoder {
	scheme := runtime.NewScheme()
	utilruntime.Must(admissionv1.AddToScheme(scheme))
	scheme.AddUnversionedTypes(metav1.SchemeGroupVersion, &metav1.List{})
	return serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
}()

// serverKinds are those that the server decodes an admission config file as. A file of any other may be the legacy form.
var serverKinds = func() runtime.ObjectTyper {
	scheme := runtime.NewScheme()
	apiserverinstall.Install(scheme)
	return scheme
}()

// document is what the codec makes of a file before it looks at the fields.
type document struct {
	metav1.TypeMeta
	json.RawMessage
	format release.Format
	// repeat is what a strict server says of a key that is set twice in YAML.
	repeat error
}

func (d *document) DeepCopyObject() runtime.Object {
	return &document{RawMessage: slices.Clone(d.RawMessage), format: d.format, repeat: d.repeat}
}

func readDocument(data []byte) (document, error) {
	var doc document
	_, kind, err := codec.Decode(data, nil, &doc)
	if strict, ok := runtime.AsStrictDecodingError(err); ok {
		doc.repeat, err = strict.Errors()[0], nil
	}
	if err == nil {
		doc.format.APIVersion, doc.format.Kind = kind.ToAPIVersionAndKind()
	}
	return doc, err
}
