# Lading sends its own alerts about runs and data. These are for when it cannot, and for its health.
groups:
  - name: lading
    rules:
      - alert: LadingHasNoCoordinator
        expr: absent(lading_workers)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No coordinator is up and reading the control store, so nothing starts and no alert is sent.
      - alert: LadingHasNoWorker
        expr: max by (namespace) (lading_steps{status="ready"}) > 0 and max by (namespace) (lading_workers) == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Steps are ready and no worker is alive. Look at the workers and at their scaler.
      - alert: LadingAlertsAreUnsent
        expr: max by (namespace) (lading_problems{problem="unsent_alert"}) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Lading cannot deliver its own alerts. See etl.open_problems.
      - alert: LadingRunIsStale
        expr: max by (namespace) (lading_problems{problem="stale_run"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run has gone on for longer than its stale_after.
      - alert: LadingRunFailed
        # A series is born with its first failure, which increase() alone would miss.
        expr: |
          sum by (namespace, pipeline) (
            increase(lading_runs_total{status="failed"}[30m]) > 0
            or (lading_runs_total{status="failed"} unless lading_runs_total{status="failed"} offset 30m)
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: A run of {{ $labels.pipeline }} has failed.
      - alert: LadingLosesWorkers
        expr: sum by (namespace) (increase(lading_leases_expired_total[30m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Workers keep dying or freezing in the middle of steps. Look at their memory limit.
      - alert: LadingDispatchIsSlow
        expr: |
          sum by (namespace) (rate(lading_dispatch_delay_seconds_sum[15m]))
            / sum by (namespace) (rate(lading_dispatch_delay_seconds_count[15m])) > 4
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Steps wait for seconds before a worker takes them, as they do when Kafka is down.
