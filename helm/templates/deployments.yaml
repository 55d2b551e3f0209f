{{- range $service := list "gateway" "consumer" "listener" }}
{{- $values := get $.Values $service }}
{{- $component := list $ $service }}
{{- $isGateway := eq $service "gateway" }}
{{- $claim := and $isGateway $.Values.documents.existingClaim }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "counterfoil.metadata" $component | nindent 2 }}
spec:
  {{- if not ($values.autoscaling).enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "counterfoil.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "counterfoil.selector" $component | nindent 8 }}
    spec:
      {{- include "counterfoil.pod" $ | nindent 6 }}
      terminationGracePeriodSeconds: 35
      affinity:
        # Peers and application servers are the two big users of CPU.
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                namespaces: [{{ include "counterfoil.peerNamespace" $ | quote }}]
                labelSelector:
                  matchLabels: {{ include "counterfoil.peerLabels" $ }}
            # As a spread constraint, this would turn off the one below on nodes that have no zone.
            - weight: 20
              podAffinityTerm:
                topologyKey: topology.kubernetes.io/zone
                labelSelector:
                  matchLabels:
                    {{- include "counterfoil.selector" $component | nindent 20 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "counterfoil.selector" $component | nindent 14 }}
      containers:
        - name: {{ $service }}
          {{- include "counterfoil.container" $ | nindent 10 }}
          args: [{{ $service }}]
          env:
            {{- include "counterfoil.env" $ | trim | nindent 12 }}
          ports:
            - { name: ops, containerPort: 9100 }
            {{- if $isGateway }}
            - { name: http, containerPort: 8080 }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            {{- if $isGateway }}
            # Only what a 202 needs, so that gateways keep accepting while Fabric is down.
            httpGet: { path: "/readyz?for=accept", port: http }
            {{- else }}
            httpGet: { path: /readyz, port: ops }
            {{- end }}
            timeoutSeconds: 5
          {{- if $isGateway }}
          lifecycle:
            # Gives the Service time to stop sending calls here.
            preStop:
              exec: { command: [sleep, "5"] }
          {{- end }}
          resources: {{ toJson $values.resources }}
          volumeMounts:
            {{- include "counterfoil.mounts" $ | nindent 12 }}
            - { name: tmp, mountPath: /tmp }
            {{- if $claim }}
            - { name: data, mountPath: /data }
            {{- end }}
      volumes:
        {{- include "counterfoil.volumes" $ | nindent 8 }}
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
        {{- if $claim }}
        - name: data
          persistentVolumeClaim: { claimName: {{ $claim | quote }} }
        {{- end }}
{{- end }}
