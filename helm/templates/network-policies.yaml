{{- $policy := .Values.networkPolicy }}
{{- $isTraced := or .Values.settings.TRACE_ENDPOINT .Values.secretSettings.TRACE_ENDPOINT }}
{{- if $policy.enabled }}
{{- range $service := list "gateway" "consumer" "listener" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "counterfoil.metadata" (list $ $service) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "counterfoil.selector" (list $ $service) | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: ops }]
      from: {{ toJson $policy.scrapers }}
    {{- if eq $service "gateway" }}
    - ports: [{ port: http }]
      from: {{ toJson $policy.clients }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- range $peer := .Values.chaincode.peers }}
{{- $component := list $ (printf "chaincode-%s" $peer.name) }}
---
# Only its own peer may call a chaincode, and it calls nobody but a collector of traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "counterfoil.metadata" $component | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "counterfoil.selector" $component | nindent 6 }}
  policyTypes: [Ingress{{ if not $isTraced }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: grpc }]
      from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: {{ include "counterfoil.peerNamespace" $ | quote }}
          podSelector:
            matchLabels: {{ toJson $peer.peerLabels }}
{{- end }}
{{- end }}
