{{- /*
Every object comes from manifests/, which holds what config/ builds to. The files are read as data and never run as
templates, so the alerts keep their own {{ }}, and no value can break out of its field.
*/ -}}
{{- if not (.Files.Glob "manifests/default/*") }}
  {{- fail "This is the chart's source, with no manifests. Run `make chart`, and install the archive that it writes to dist/." }}
{{- end }}
{{- $wanted := dict "default" true "prometheus" .Values.monitoring.enabled "grafana" .Values.monitoring.dashboard }}
{{- range $path, $_ := .Files.Glob "manifests/*/*.yaml" }}
  {{- $part := base (dir $path) }}
  {{- $object := $.Files.Get $path | fromYaml }}
  {{- if and (get $wanted $part) (ne $object.kind "Namespace") }}
    {{- range prepend ($object.subjects | default list) $object.metadata }}
      {{- if .namespace }}
        {{- $_ := set . "namespace" $.Release.Namespace }}
      {{- end }}
    {{- end }}
    {{- if ne $part "default" }}
      {{- $_ := set $object.metadata "labels" (merge dict $object.metadata.labels ($.Values.monitoring.labels | default dict)) }}
    {{- end }}
    {{- if eq $object.kind "CustomResourceDefinition" }}
      {{- /* Helm never upgrades what is in crds/. As templates they are upgraded, and this keeps them on an uninstall. */}}
      {{- $_ := set $object.metadata.annotations "helm.sh/resource-policy" "keep" }}
    {{- else if eq $object.kind "Deployment" }}
      {{- include "clusteradmission.applyValues" (dict "deployment" $object "values" $.Values) }}
    {{- end }}
---
{{ toYaml $object }}
  {{- end }}
{{- end }}
