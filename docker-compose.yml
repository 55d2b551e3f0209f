# The whole system on one machine, with the demo directory. See docs/operate/install.md.
name: counterfoil

x-checks:
  often: &often { interval: 5s, timeout: 5s, retries: 6, start_period: 3m }
  # Fabric's images and ours have bash, and neither curl nor wget.
  http: &http-check
    <<: *often
    test:
      - CMD
      - bash
      - -c
      - >-
        exec 3<>/dev/tcp/127.0.0.1/$$HEALTH_PORT &&
        printf 'GET %s HTTP/1.0\r\n\r\n' "$${HEALTH_PATH:-/healthz}" >&3 &&
        head -n 1 <&3 | grep -q ' 200 '
  tcp: &tcp-check
    <<: *often
    test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/$$HEALTH_PORT"]

x-server: &server
  restart: unless-stopped
  logging: { driver: local }

x-set-up: &set-up
  build: { context: ., target: set-up }
  volumes: [fabric:/fabric, passwords:/passwords]
  environment:
    COUNTERFOIL_COMPOSE_LAYOUT: |
      folders: { fabric: /fabric, passwords: /passwords, ledgers: /var/hyperledger }
      bind: 0.0.0.0
      orderer: { address: "orderer:7050", adminPort: 7053, operationsPort: 9443 }
      peers:
        org1: { address: "peer-org1:7051", chaincodePort: 7052, operationsPort: 9444, chaincode: "chaincode-org1:9991" }
        org2: { address: "peer-org2:9051", chaincodePort: 9052, operationsPort: 9445, chaincode: "chaincode-org2:9992" }

# A node's settings hold paths and package ids that exist only once `prepare` has run. The first
# word of its command names the file that they are in.
x-prepared: &prepared
  <<: *server
  entrypoint: [sh, -c, '. "/fabric/settings/$$0.sh" && exec "$$@"']
  depends_on:
    prepare: { condition: service_completed_successfully }

x-peer: &peer
  <<: *prepared
  image: ghcr.io/hyperledger/fabric-peer:3.1.5
  healthcheck: *http-check

x-counterfoil: &counterfoil
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

x-chaincode: &chaincode
  <<: [*prepared, *counterfoil]
  volumes: [fabric:/fabric:ro]
  healthcheck: *tcp-check

x-service: &service
  <<: [*server, *counterfoil]
  volumes: [fabric:/fabric:ro, passwords:/passwords:ro, data:/data]
  healthcheck: *http-check
  depends_on:
    channel: { condition: service_completed_successfully }
    kafka: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-tracing: &tracing
  COUNTERFOIL_TRACE_ENDPOINT: http://jaeger:14268/api/traces

x-settings: &settings
  <<: *tracing
  COUNTERFOIL_FABRIC_PROFILE: /fabric/profile.json
  COUNTERFOIL_KAFKA_BROKERS: kafka:9092
  COUNTERFOIL_DATABASE_URL: postgres://counterfoil@postgres:5432/counterfoil
  COUNTERFOIL_DATABASE_PASSWORD_FILE: /passwords/postgres
  COUNTERFOIL_TRACE_SAMPLE: ${COUNTERFOIL_TRACE_SAMPLE:-1}
  COUNTERFOIL_BLOCK_SIZE: 100
  COUNTERFOIL_BLOCK_BYTES: ${COUNTERFOIL_BLOCK_BYTES:-16384}
  HEALTH_PATH: /readyz

services:
  gateway:
    <<: *service
    command: [gateway, --demo]
    environment:
      <<: *settings
      # The bytes of slow clients wait in files, and /tmp is memory.
      TMPDIR: /data
      COUNTERFOIL_PORT: 8080
      COUNTERFOIL_OPS_PORT: 9100
      HEALTH_PORT: 8080
    expose: [8080, 9100]
    ports: ["127.0.0.1:${COUNTERFOIL_PORT:-8080}:8080"]

  consumer:
    <<: *service
    command: [consumer]
    environment: { <<: *settings, COUNTERFOIL_OPS_PORT: 9101, HEALTH_PORT: 9101 }
    expose: [9101]

  listener:
    <<: *service
    command: [listener]
    environment: { <<: *settings, COUNTERFOIL_OPS_PORT: 9102, HEALTH_PORT: 9102 }
    expose: [9102]

  prepare:
    <<: *set-up
    command: [compose, prepare]

  channel:
    <<: *set-up
    command: [compose, channel]
    depends_on:
      orderer: { condition: service_healthy }
      peer-org1: { condition: service_healthy }
      peer-org2: { condition: service_healthy }
      chaincode-org1: { condition: service_healthy }
      chaincode-org2: { condition: service_healthy }

  orderer:
    <<: *prepared
    image: ghcr.io/hyperledger/fabric-orderer:3.1.5
    command: [orderer, orderer, start]
    environment: { HEALTH_PORT: 9443 }
    expose: [7050, 7053, 9443]
    volumes: [./network:/opt/counterfoil/network:ro, fabric:/fabric:ro, orderer:/var/hyperledger]
    healthcheck: *http-check

  peer-org1:
    <<: *peer
    command: [peer-org1, peer, node, start]
    environment: { HEALTH_PORT: 9444 }
    expose: [7051, 7052, 9444]
    volumes: [./network:/opt/counterfoil/network:ro, fabric:/fabric:ro, peer-org1:/var/hyperledger]

  peer-org2:
    <<: *peer
    command: [peer-org2, peer, node, start]
    environment: { HEALTH_PORT: 9445 }
    expose: [9051, 9052, 9445]
    volumes: [./network:/opt/counterfoil/network:ro, fabric:/fabric:ro, peer-org2:/var/hyperledger]

  chaincode-org1:
    <<: *chaincode
    command: [chaincode-org1, counterfoil, chaincode]
    environment: { <<: *tracing, HEALTH_PORT: 9991 }
    expose: [9991]

  chaincode-org2:
    <<: *chaincode
    command: [chaincode-org2, counterfoil, chaincode]
    environment: { <<: *tracing, HEALTH_PORT: 9992 }
    expose: [9992]

  kafka:
    <<: *server
    image: apache/kafka:4.1.2
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: CLIENT://0.0.0.0:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: CLIENT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: CLIENT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 1000
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      HEALTH_PORT: 9092
    expose: [9092, 9093]
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck: *tcp-check

  postgres:
    <<: *server
    image: postgres:15.14-trixie
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=2GB, -c, jit=off]
    shm_size: 256m
    environment:
      POSTGRES_USER: counterfoil
      POSTGRES_DB: counterfoil
      POSTGRES_PASSWORD_FILE: /passwords/postgres
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8
    expose: [5432]
    volumes: [passwords:/passwords:ro, postgres:/var/lib/postgresql/data]
    depends_on:
      prepare: { condition: service_completed_successfully }
    healthcheck:
      <<: *often
      # Over TCP: the server that the image runs while it initialises has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=counterfoil]

  prometheus:
    <<: *server
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.size=2GB
      - --web.listen-address=0.0.0.0:9090
    expose: [9090]
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes: [./ops/prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  jaeger:
    <<: *server
    image: jaegertracing/jaeger:2.20.0
    # Its built-in settings keep traces in memory, and take jaeger-client's Thrift on port 14268.
    command: [--set=extensions.jaeger_storage.backends.some_storage.memory.max_traces=20000]
    expose: [13133, 14268, 16686]
    ports: ["127.0.0.1:${JAEGER_PORT:-16686}:16686"]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:13133/status"]

  grafana:
    <<: *server
    image: grafana/grafana:12.2.0
    environment:
      # No accounts, so no password: whoever reaches the port may look, and change nothing.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    expose: [3000]
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./ops/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./ops/grafana/dashboards:/var/lib/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  data:
  fabric:
  grafana:
  kafka:
  orderer:
  passwords:
  peer-org1:
  peer-org2:
  postgres:
  prometheus:
