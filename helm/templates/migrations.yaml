{{- if .Values.migrations.enabled }}
# Runs before any pod is replaced, so that a failed migration leaves the old release serving.
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "counterfoil.metadata" (list $ "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "counterfoil.selector" (list $ "migrate") | nindent 8 }}
    spec:
      {{- include "counterfoil.pod" $ | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "counterfoil.container" $ | nindent 10 }}
          args: [migrate]
          env:
            {{- include "counterfoil.env" $ | trim | nindent 12 }}
          resources: {{ toJson .Values.listener.resources }}
          volumeMounts:
            {{- include "counterfoil.mounts" $ | nindent 12 }}
      volumes:
        {{- include "counterfoil.volumes" $ | nindent 8 }}
{{- end }}
