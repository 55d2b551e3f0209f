# For docker-compose.yml. Dashboards and alerts go by these job names.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: gateway
    static_configs: [{ targets: ["gateway:9100"] }]
  - job_name: consumer
    static_configs: [{ targets: ["consumer:9101"] }]
  - job_name: listener
    static_configs: [{ targets: ["listener:9102"] }]
  - job_name: peer
    static_configs: [{ targets: ["peer-org1:9444", "peer-org2:9445"] }]
  - job_name: orderer
    static_configs: [{ targets: ["orderer:9443"] }]
