{{- $keda := .Values.worker.keda }}
{{- if $keda.enabled }}
{{- $database := .Values.database }}
{{- $postgres := hasPrefix "jdbc:postgresql" $database.url }}
{{- $name := printf "%s-worker" (include "lading.name" .) }}
{{- $metadata := dict }}
{{- if not $keda.connectionSecret }}
{{- $metadata = include "lading.scalerAddress" . | fromYaml }}
{{- end }}
{{- $_ := set $metadata "query" (printf "SELECT CASE WHEN MAX(step_status) = 'READY' THEN 1 ELSE COUNT(CASE WHEN step_status = 'RUNNING' THEN 1 END) END FROM %s.step_control WHERE step_status IN ('READY', 'RUNNING')" $database.controlSchema) }}
{{- /* The running steps, or 1 if steps are only ready. No more run than there are slots, so aim at half: full workers double. */}}
{{- $_ = set $metadata (ternary "targetQueryValue" "targetValue" $postgres) (divf .Values.worker.slots 2 | toString) }}
{{- range $key, $value := $keda.metadata }}
{{- $_ = set $metadata $key (include "lading.text" $value) }}
{{- end }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "lading.metadata" (list . "worker") | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ $name }}
  minReplicaCount: {{ $keda.minReplicas }}
  maxReplicaCount: {{ $keda.maxReplicas }}
  pollingInterval: {{ $keda.pollingSeconds }}
  cooldownPeriod: {{ $keda.cooldownSeconds }}
  fallback:
    failureThreshold: 3
    replicas: {{ .Values.worker.replicas }}
    behavior: currentReplicasIfHigher
  triggers:
    - type: {{ ternary "postgresql" "mssql" $postgres }}
      metricType: AverageValue
      metadata:
        {{- toYaml $metadata | nindent 8 }}
      authenticationRef:
        name: {{ $keda.authenticationRef | default $name | quote }}
{{- if not $keda.authenticationRef }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "lading.metadata" (list . "worker") | nindent 2 }}
spec:
  secretTargetRef:
{{- if $keda.connectionSecret }}
    - {parameter: {{ ternary "connection" "connectionString" $postgres }}, name: {{ $keda.connectionSecret | quote }}, key: connectionString}
{{- else }}
{{- if include "lading.usesIdentity" . }}
{{- fail "KEDA cannot sign in through Entra or Kerberos as Lading does. Set worker.keda.connectionSecret or worker.keda.authenticationRef." }}
{{- end }}
{{- $secret := required "KEDA needs a login: set database.existingSecret or worker.keda.authenticationRef." $database.existingSecret }}
    - {parameter: {{ ternary "userName" "username" $postgres }}, name: {{ $secret | quote }}, key: {{ $database.usernameKey | quote }}}
    - {parameter: password, name: {{ $secret | quote }}, key: {{ $database.passwordKey | quote }}}
{{- end }}
{{- end }}
{{- end }}
