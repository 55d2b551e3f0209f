apiVersion: 1
providers:
  - name: Counterfoil
    folder: Counterfoil
    type: file
    options:
      path: /var/lib/grafana/dashboards
