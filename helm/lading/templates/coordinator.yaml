{{- $tokens := required "Set auth.existingSecret to a Secret with the key LADING_OPERATOR_TOKEN." .Values.auth.existingSecret }}
{{- /* The pause lets the Service forget the pod before it stops answering. */}}
{{ include "lading.server" (dict
  "root" .
  "role" "coordinator"
  "graceSeconds" 60
  "preStop" (list "sleep" "5")
  "envFrom" (list (dict "secretRef" (dict "name" $tokens)))) }}
