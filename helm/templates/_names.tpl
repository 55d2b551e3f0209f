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

{{/* The default is not in values.yaml, because Helm would add it to the labels that a user gives. */}}
{{- define "counterfoil.peerLabels" -}}
{{ .Values.fabric.peerLabels | default (dict "app.kubernetes.io/name" "fabric-peer") | toJson }}
{{- end }}
