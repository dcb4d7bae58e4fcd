# A trial cluster that runs the example. Its ports are on loopback only, and its passwords are for a trial: set your own
# in the environment. Starting it accepts Microsoft's licence for SQL Server Developer.
#
#   mvn package -DskipTests
#   docker compose -f deploy/compose.yaml up --build --scale worker=4
name: lading

x-lading: &lading
  image: lading:local
  pull_policy: never
  read_only: true
  # Kafka's compression libraries are unpacked there, and loaded.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  volumes: ["${LADING_PROJECT:-../examples/orders}:/project:ro"]
  environment: &settings
    # Encrypted, but the trial server's certificate is self-signed.
    LADING_DATABASE_URL: jdbc:sqlserver://sqlserver:1433;databaseName=dw;trustServerCertificate=true
    LADING_DATABASE_USER: lading
    LADING_DATABASE_PASSWORD: &password ${LADING_PASSWORD:-Trial-only-etl-1}
    LADING_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
    LADING_LOG_FORMAT: text
  depends_on: &applied
    apply: {condition: service_completed_successfully}
    kafka: {condition: service_healthy}

x-server: &server
  <<: *lading
  restart: unless-stopped
  healthcheck:
    # With bash alone, which the image is sure to have.
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health/ready HTTP/1.0\r\n\r\n' >&3 && grep -q '^yes' <&3
    interval: 5s
    start_period: 2m

services:
  sqlserver:
    image: &sqlserver mcr.microsoft.com/mssql/server:2022-latest
    platform: linux/amd64
    environment:
      ACCEPT_EULA: "Y"
      MSSQL_SA_PASSWORD: &sa-password ${MSSQL_SA_PASSWORD:-Trial-only-sa-1}
      SQLCMDPASSWORD: *sa-password
    ports: ["127.0.0.1:1433:1433"]
    volumes: ["sqlserver:/var/opt/mssql"]
    healthcheck:
      # The server answers before its databases have recovered.
      test: [CMD, /opt/mssql-tools18/bin/sqlcmd, -C, -b, -U, sa, -Q, "IF DB_ID('dw') IS NOT NULL EXEC ('USE dw')"]
      interval: 5s
      start_period: 2m

  grants:
    image: *sqlserver
    platform: linux/amd64
    entrypoint: [/opt/mssql-tools18/bin/sqlcmd, -C, -b, -S, sqlserver, -U, sa, -i, /sql/trial.sql]
    environment:
      SQLCMDPASSWORD: *sa-password
      LADING_PASSWORD: *password
    volumes: ["./sql-server:/sql:ro"]
    depends_on:
      sqlserver: {condition: service_healthy}

  kafka:
    image: apache/kafka:4.2.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 15s
      timeout: 30s
      start_period: 2m

  apply:
    <<: *lading
    build: .
    pull_policy: build
    command: [apply]
    depends_on:
      grants: {condition: service_completed_successfully}

  coordinator:
    <<: *server
    command: [coordinator]
    environment:
      <<: *settings
      LADING_OPERATOR_TOKEN: ${LADING_OPERATOR_TOKEN:-trial-only-operator}
    ports: ["127.0.0.1:8080:8080"]
    stop_grace_period: 1m

  worker:
    <<: *server
    command: [worker]
    deploy: {replicas: 2}
    # A minute to drain, and another to hand on what is left.
    stop_grace_period: 2m15s

  run:
    <<: *lading
    command: [run]
    depends_on:
      <<: *applied
      coordinator: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro"]

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/lading/dashboard.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/dashboard.json:/etc/lading/dashboard.json:ro
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/lading.yaml:ro

volumes:
  sqlserver:
