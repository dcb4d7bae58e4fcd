apiVersion: v1
kind: Service
metadata:
  {{- include "lading.metadata" (list . "coordinator") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "lading.selector" (list . "coordinator") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
---
# For Prometheus to find the workers.
apiVersion: v1
kind: Service
metadata:
  {{- include "lading.metadata" (list . "worker") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "lading.selector" (list . "worker") | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
