{{- /* Changes .deployment as .values ask. It prints nothing. */ -}}
{{- define "clusteradmission.applyValues" }}
  {{- $values := .values }}
  {{- $template := .deployment.spec.template }}
  {{- $manager := first $template.spec.containers }}
  {{- $_ := set .deployment.spec "replicas" $values.replicas }}

  {{- range $key, $_ := $values.podLabels }}
    {{- if hasKey $template.metadata.labels $key }}
      {{- fail (printf "podLabels: the Services find the pods by %s, so it cannot be changed; use another key" $key) }}
    {{- end }}
  {{- end }}
  {{- $_ := merge $template.metadata.labels ($values.podLabels | default dict) }}
  {{- with $values.podAnnotations }}
    {{- $_ := set $template.metadata "annotations" . }}
  {{- end }}

  {{- $_ := unset $template.spec "nodeSelector" }}
  {{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" }}
    {{- with get $values $field }}
      {{- $_ := set $template.spec $field . }}
    {{- end }}
  {{- end }}

  {{- $version := regexFind "(:[^:/@]+)?(@.+)?$" $manager.image }}
  {{- $repository := $values.image.repository | default (trimSuffix $version $manager.image) }}
  {{- with $values.image.tag }}{{ $version = print ":" . }}{{ end }}
  {{- with $values.image.digest }}{{ $version = print "@" . }}{{ end }}
  {{- $_ := set $manager "image" (print $repository $version) }}
  {{- $_ := set $manager "imagePullPolicy" ($values.image.pullPolicy | default $manager.imagePullPolicy) }}
  {{- $_ := set $manager "resources" ($values.resources | default dict) }}

  {{- /* A flag that the Deployment already has keeps its place. A number from a file is a float, which toJson prints whole. */}}
  {{- $given := dict }}
  {{- range $name, $value := $values.flags }}
    {{- $_ := set $given (print "--" $name) (printf "--%s=%s" $name (kindIs "string" $value | ternary $value (toJson $value))) }}
  {{- end }}
  {{- $args := list }}
  {{- range $arg := $manager.args }}
    {{- $args = append $args (get $given (first (splitList "=" $arg)) | default $arg) }}
  {{- end }}
  {{- $_ := set $manager "args" (concat $args (values $given | sortAlpha) | uniq) }}
{{- end }}
