{{- range $peer := .Values.chaincode.peers }}
{{- $component := list $ (printf "chaincode-%s" $peer.name) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "counterfoil.metadata" $component | nindent 2 }}
spec:
  # A peer holds one connection to its chaincode, so a second replica would idle.
  replicas: 1
  selector:
    matchLabels:
      {{- include "counterfoil.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "counterfoil.selector" $component | nindent 8 }}
    spec:
      {{- include "counterfoil.pod" $ | nindent 6 }}
      affinity:
        # Each read of the world state is a round trip to the peer.
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              namespaces: [{{ include "counterfoil.peerNamespace" $ | quote }}]
              labelSelector:
                matchLabels: {{ toJson $peer.peerLabels }}
      containers:
        - name: chaincode
          {{- include "counterfoil.container" $ | nindent 10 }}
          args: [chaincode]
          env:
            - { name: CHAINCODE_ID, value: {{ $peer.packageId | quote }} }
            - { name: CHAINCODE_SERVER_ADDRESS, value: "0.0.0.0:9999" }
            - { name: CHAINCODE_TLS_KEY, value: /etc/counterfoil/tls/tls.key }
            - { name: CHAINCODE_TLS_CERT, value: /etc/counterfoil/tls/tls.crt }
            - { name: CHAINCODE_TLS_CLIENT_CA, value: /etc/counterfoil/tls/ca.crt }
            {{- with $.Values.settings.TRACE_ENDPOINT }}
            - { name: COUNTERFOIL_TRACE_ENDPOINT, value: {{ replace "$" "$$" . | quote }} }
            {{- end }}
            {{- with $.Values.secretSettings.TRACE_ENDPOINT }}
            - name: COUNTERFOIL_TRACE_ENDPOINT
              valueFrom:
                secretKeyRef: { name: {{ .secret | quote }}, key: {{ .key | quote }} }
            {{- end }}
          ports:
            - { name: grpc, containerPort: 9999 }
          readinessProbe:
            tcpSocket: { port: grpc }
            periodSeconds: 2
          livenessProbe:
            tcpSocket: { port: grpc }
            initialDelaySeconds: 30
          resources: {{ toJson $.Values.chaincode.resources }}
          volumeMounts:
            - { name: tls, mountPath: /etc/counterfoil/tls, readOnly: true }
      volumes:
        - name: tls
          secret: { secretName: {{ $peer.tlsSecret | quote }} }
---
apiVersion: v1
kind: Service
metadata:
  {{- include "counterfoil.metadata" $component | nindent 2 }}
spec:
  selector:
    {{- include "counterfoil.selector" $component | nindent 4 }}
  ports:
    - { name: grpc, port: 9999, targetPort: grpc }
{{- end }}
