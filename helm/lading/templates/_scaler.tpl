{{/* The KEDA trigger's metadata that says where the control store is, from its JDBC URL. */}}
{{- define "lading.scalerAddress" -}}
{{- $url := .Values.database.url }}
{{- $rest := regexReplaceAll "^jdbc:\\w+://" $url "" }}
{{- $options := dict }}
{{- range regexFindAll "[;?&][^;?&=]+=(\\{[^}]*\\}|[^;&]*)" $rest -1 }}
{{- $pair := splitn "=" 2 (substr 1 -1 .) }}
{{- $_ := set $options (trim $pair._0 | lower) (trim $pair._1 | trimPrefix "{" | trimSuffix "}") }}
{{- end }}
{{- $server := regexFind "^[^;/?,]*" $rest }}
{{- $port := regexFind ":\\d+$" $server | trimPrefix ":" | default $options.portnumber | default $options.port }}
{{- $host := regexReplaceAll "(\\\\[^:]*)?(:\\d+)?$" $server "" | default $options.servername | default "" | trimAll "[]" }}
{{- /* KEDA connects from its own namespace, where a Service's bare name means nothing. */}}
{{- if regexMatch "^[a-z][a-z0-9-]*$" $host }}
{{- $host = printf "%s.%s.svc" $host .Release.Namespace }}
{{- end -}}
host: {{ $host | quote }}
{{- if hasPrefix "jdbc:postgresql" $url }}
port: {{ $port | default "5432" | quote }}
dbName: {{ regexFind "/[^?]*" $rest | trimPrefix "/" | quote }}
sslmode: {{ $options.sslmode | default (ternary "verify-full" "prefer" (eq ($options.ssl | default "") "true")) | quote }}
{{- else }}
{{- $keda := .Values.worker.keda }}
{{- if and (or (contains "\\" $server) $options.instancename) (not (or $port $keda.metadata.port $keda.authenticationRef)) }}
{{- fail "KEDA cannot look up a named instance. Give its port in database.url or in worker.keda.metadata.port." }}
{{- end }}
port: {{ $port | default "1433" | quote }}
{{- with $options.databasename | default $options.database }}
database: {{ . | quote }}
{{- end }}
{{- end }}
{{- end }}
