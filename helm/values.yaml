image:
  # Build it from the Dockerfile, and push it where your cluster can pull.
  repository: counterfoil
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

kafka:
  brokers: [kafka:9092]

database:
  # A Secret that holds the PostgreSQL URL.
  url: { secret: counterfoil-database, key: url }

fabric:
  # A Secret with the connection profile and each file that it names. It is mounted as a folder,
  # so a renewed certificate reaches running pods.
  secret: counterfoil-fabric
  profileKey: profile.json
  # `network` or `gateway`. BFT ordering needs `gateway`.
  client: network
  # 1 holds back the ledger's switch to format 2. See docs/operate/upgrading.md.
  ledgerFormat: 2
  # The channel's MaxMessageCount and PreferredMaxBytes, from which listeners work out the block
  # fill ratio. With BFT ordering, give AbsoluteMaxBytes.
  blockSize: 100
  blockBytes: 32768
  # How to recognise the peers' pods, which the three services keep away from.
  # Default: { app.kubernetes.io/name: fabric-peer }
  peerLabels: {}
  # Default: the release's namespace.
  peerNamespace: ""

# Any other setting of docs/operate/settings.md, without its prefix: { BATCH_SIZE: 100 }
settings: {}
# Settings that come from a Secret: { KAFKA_PASSWORD: { secret: kafka, key: password } }
secretSettings: {}
# Secrets to mount at /etc/counterfoil/files/<name>, for settings that name a file.
secretFiles: []

documents:
  # A ReadWriteMany claim for supporting documents. Without it, give S3 settings, or uploads fail.
  existingClaim: ""

gateway:
  replicas: 2
  service: { type: ClusterIP, port: 8080 }
  resources:
    requests: { cpu: 500m, memory: 256Mi }
    limits: { memory: 640Mi }
  autoscaling: { enabled: true, maxReplicas: 8, cpuPercent: 70 }

consumer:
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 640Mi }
  # A consumer beyond the number of Kafka partitions gets no work.
  autoscaling: { enabled: true, maxReplicas: 4, cpuPercent: 70 }

listener:
  # One at a time stores a block, so a second gives availability and no speed.
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 640Mi }

chaincode:
  # One chaincode runs beside each of these peers, as <release>-chaincode-<name>:9999.
  #   - name: peer0
  #     packageId: counterfoil:<hash>
  #     peerLabels: { app.kubernetes.io/instance: peer0 }
  #     tlsSecret: chaincode-peer0-tls   # tls.key, tls.crt, and ca.crt of the peer's client certificate
  peers: []
  resources:
    requests: { cpu: 500m, memory: 256Mi }
    limits: { memory: 640Mi }

migrations:
  enabled: true

networkPolicy:
  enabled: true
  # Who may call the gateway, and who may scrape, as NetworkPolicy peers. Empty: anyone.
  clients: []
  scrapers: []
  # Egress rules for the three services, besides DNS. Empty: egress is not limited.
  egress: []

monitor:
  # Needs the Prometheus Operator's PodMonitor resource.
  enabled: false
  interval: 15s
  labels: {}
