{{- define "lading.login" -}}
{{- $from := last . -}}
{{- range $name, $key := dict (index . 0) $from.usernameKey (index . 1) $from.passwordKey }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef: {name: {{ $from.existingSecret | quote }}, key: {{ $key | quote }}}
{{- end }}
{{- end }}

{{/* Numbers from a values file are floats, which would print as 1e+06. */}}
{{- define "lading.text" -}}
{{- ternary (toString .) (toJson .) (kindIs "string" .) }}
{{- end }}

{{- define "lading.usesIdentity" -}}
{{- regexFind "(?i)authentication *= *ActiveDirectory|integratedSecurity *= *true" .Values.database.url }}
{{- end }}

{{/* The settings that every container has. */}}
{{- define "lading.settings" -}}
{{- $database := .Values.database }}
{{- $kafka := .Values.kafka }}
{{- $url := required "Set database.url to a JDBC URL." $database.url }}
{{- if regexMatch "(?i)[;?&] *password *=" $url }}
{{- fail "database.url holds a password. Put it in the Secret that database.existingSecret names." }}
{{- end }}
{{- $settings := dict
  "LADING_DATABASE_URL" $url
  "LADING_CONTROL_SCHEMA" $database.controlSchema
  "LADING_STAGING_SCHEMA" $database.stagingSchema
  "LADING_KAFKA_BOOTSTRAP_SERVERS" (required "Set kafka.bootstrapServers, as in kafka:9092." $kafka.bootstrapServers) }}
{{- with $kafka.dispatch }}
{{- $_ := set $settings "LADING_DISPATCH" . }}
{{- end }}
{{- with .Values.project.environment }}
{{- $_ := set $settings "LADING_ENV" . }}
{{- end }}
{{- range $name, $value := $kafka.properties }}
{{- $_ := set $settings (printf "LADING_KAFKA_%s" (upper $name | replace "." "_")) (include "lading.text" $value) }}
{{- end }}
{{- range $name, $value := $settings }}
{{- /* Kubernetes would expand $(NAME), and halve $$. */}}
- name: {{ $name | quote }}
  value: {{ ternary (replace "$" "$$" $value) $value (regexMatch "[$][$(]" $value) | quote }}
{{- end }}
{{- if $database.existingSecret }}
{{- include "lading.login" (list "LADING_DATABASE_USER" "LADING_DATABASE_PASSWORD" $database) }}
{{- else if not (include "lading.usesIdentity" .) }}
{{- required "Set database.existingSecret to a Secret with the keys username and password." "" }}
{{- end }}
{{- if $kafka.existingSecret }}
{{- include "lading.login" (list "LADING_KAFKA_SASL_USERNAME" "LADING_KAFKA_SASL_PASSWORD" $kafka) }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
