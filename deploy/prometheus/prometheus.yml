global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: lading
    dns_sd_configs:
      - {names: [coordinator, worker], type: A, port: 8080, refresh_interval: 15s}
