{{- define "counterfoil.name" -}}
{{ .Release.Name | trunc 40 | trimSuffix "-" }}
{{- end }}

{{/* These two take (list $ component). */}}
{{- define "counterfoil.selector" -}}
app.kubernetes.io/name: counterfoil
app.kubernetes.io/instance: {{ (first .).Release.Name }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "counterfoil.metadata" -}}
name: {{ include "counterfoil.name" (first .) }}-{{ last . }}
labels:
  {{- include "counterfoil.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "counterfoil.peerNamespace" -}}
{{ .Values.fabric.peerNamespace | default .Release.Namespace }}
{{- end }}
