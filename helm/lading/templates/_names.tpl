{{/* A Service's name starts with a letter, and KEDA's for the autoscaler adds 16 characters. A role is passed as (list $ "worker"). */}}
{{- define "lading.name" -}}
{{- $name := ternary .Release.Name (printf "%s-lading" .Release.Name) (contains "lading" .Release.Name) }}
{{- regexReplaceAll "^\\d" $name "r${0}" | replace "." "-" | trunc 47 | trimSuffix "-" }}
{{- end }}

{{- define "lading.releaseSelector" -}}
app.kubernetes.io/name: lading
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "lading.selector" -}}
{{ include "lading.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "lading.metadata" -}}
{{- $ := first . -}}
name: {{ include "lading.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "lading.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "lading.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (ternary (include "lading.name" .) "default" .Values.serviceAccount.create) | quote }}
{{- end }}
