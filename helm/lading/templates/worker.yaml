{{- $drain := int .Values.worker.drainSeconds }}
{{- /* After the drain, a worker takes up to a minute to cancel what is left and hand it on. */}}
{{ include "lading.server" (dict
  "root" .
  "role" "worker"
  "graceSeconds" (add $drain 75)
  "env" (dict "LADING_WORKER_SLOTS" (int .Values.worker.slots) "LADING_ALLOW_COMMANDS" (toString .Values.worker.allowCommands) "LADING_DRAIN" (printf "%ds" $drain))) }}
