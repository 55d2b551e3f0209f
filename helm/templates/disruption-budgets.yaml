{{- range $service := list "gateway" "consumer" "listener" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "counterfoil.metadata" (list $ $service) | nindent 2 }}
spec:
  maxUnavailable: 1
  # Pods that wait for Fabric or Kafka must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "counterfoil.selector" (list $ $service) | nindent 6 }}
{{- end }}
