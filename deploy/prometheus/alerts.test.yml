rule_files: [alerts.yml]

tests:
  - name: an idle cluster with no workers is quiet
    interval: 1m
    input_series:
      - {series: lading_workers, values: 0x60}
      - {series: 'lading_steps{status="ready"}', values: 0x60}
      - {series: 'lading_problems{problem="unsent_alert"}', values: 0x60}
      - {series: 'lading_problems{problem="stale_run"}', values: 0x60}
      - {series: 'lading_runs_total{pipeline="orders",status="failed"}', values: 1x60}
      - {series: lading_leases_expired_total, values: 9x60}
      - {series: lading_dispatch_delay_seconds_sum, values: 0+0.01x60}
      - {series: lading_dispatch_delay_seconds_count, values: 0+1x60}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 1h, exp_samples: []}

  - name: each kind of trouble fires
    interval: 1m
    input_series:
      - {series: lading_workers, values: 0x60}
      - {series: 'lading_steps{status="ready"}', values: 1x60}
      - {series: 'lading_problems{problem="unsent_alert"}', values: 1x60}
      - {series: 'lading_problems{problem="stale_run"}', values: 1x60}
      - {series: 'lading_runs_total{pipeline="first",status="failed"}', values: _x50 1x10}
      - {series: 'lading_runs_total{pipeline="again",status="failed"}', values: 1x50 2x10}
      - {series: lading_leases_expired_total, values: 0+1x60}
      - {series: lading_dispatch_delay_seconds_sum, values: 0+5x60}
      - {series: lading_dispatch_delay_seconds_count, values: 0+1x60}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="LadingHasNoWorker"}', value: 1}
          - {labels: '{alertname="LadingAlertsAreUnsent"}', value: 1}
          - {labels: '{alertname="LadingRunIsStale"}', value: 1}
          - {labels: '{alertname="LadingRunFailed"}', value: 2}
          - {labels: '{alertname="LadingLosesWorkers"}', value: 1}
          - {labels: '{alertname="LadingDispatchIsSlow"}', value: 1}
      - expr: count by (alertname) (ALERTS{alertname="LadingHasNoCoordinator",alertstate="firing"})
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="LadingHasNoCoordinator"}', value: 1}
