{{- if .Values.monitor.enabled }}
{{- range $service := list "gateway" "consumer" "listener" }}
---
# Each pod is scraped on its own: through the Service, counters would jump between pods.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "counterfoil.metadata" (list $ $service) | nindent 2 }}
    {{- with $.Values.monitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  jobLabel: app.kubernetes.io/component
  selector:
    matchLabels:
      {{- include "counterfoil.selector" (list $ $service) | nindent 6 }}
  podMetricsEndpoints:
    - { port: ops, interval: {{ $.Values.monitor.interval }} }
{{- end }}
{{- end }}
