# The four values that have to be set are database.url, database.existingSecret, kafka.bootstrapServers and
# auth.existingSecret. The manual's page on deploying explains the rest.

image:
  repository: lading
  tag: ""  # The chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: []  # [{name: ...}]

database:
  url: ""  # jdbc:sqlserver://sql.example.com:1433;databaseName=dw
  existingSecret: ""  # May stay empty where the URL signs in through Entra or Kerberos
  usernameKey: username
  passwordKey: password
  controlSchema: etl
  stagingSchema: staging

kafka:
  bootstrapServers: ""
  dispatch: ""  # Share groups if the broker has them. Or share-group, or consumer-group
  existingSecret: ""  # For SASL over TLS
  usernameKey: username
  passwordKey: password
  properties: {}  # For its clients, as in {sasl.mechanism: PLAIN}

auth:
  existingSecret: ""  # Its keys are settings: LADING_OPERATOR_TOKEN, LADING_VIEWER_TOKEN and so on

# Every pod has the project at /project, and a job applies it after each install and upgrade.
project:
  configMaps: []  # One for each folder: [{name: orders-root}, {name: orders-pipelines, folder: pipelines}]
  image: ""  # Or an image that has cp, and the project at imagePath
  imagePath: /project
  environment: ""  # One of those in lading.yaml

# JDBC drivers for sources other than SQL Server and PostgreSQL, unless the project's or Lading's image has them.
drivers:
  image: ""  # An image that has cp, and the jars at imagePath
  imagePath: /drivers

coordinator:
  replicas: 2
  resources:
    requests: {cpu: 100m, memory: 768Mi}
    limits: {cpu: "2", memory: 768Mi}
  maxUnavailable: 1  # Its disruption budget
  topologySpreadConstraints: []  # Instead of the spread over nodes and zones
  nodeSelector: {}
  tolerations: []
  affinity: {}

worker:
  replicas: 2  # With KEDA, the least that there are while a query that has worked fails
  slots: 8
  allowCommands: false  # Whoever can apply a pipeline can then run any program in these pods
  drainSeconds: 3600  # How long a SQL step may go on in a pod that is told to stop. Loads stop at the end of their chunk
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: "4", memory: 1Gi}
  maxUnavailable: 1
  topologySpreadConstraints: []
  nodeSelector: {}
  tolerations: []
  affinity: {}
  keda:
    enabled: false
    minReplicas: 0
    maxReplicas: 10
    pollingSeconds: 10
    cooldownSeconds: 300
    metadata: {}  # Replaces what is taken from database.url, as in {host: sql01}
    connectionSecret: ""  # A Secret whose key connectionString says how KEDA connects, with its TLS options
    authenticationRef: ""  # A TriggerAuthentication of yours, instead of one on database.existingSecret

job:
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {cpu: "2", memory: 512Mi}

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: false
  from: [{podSelector: {}}]  # Who may reach the page and the metrics. By default, this namespace
  egress: []  # With any rule, pods reach only DNS and what the rules allow

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

serviceAccount:
  create: true
  name: ""
  annotations: {}

# For every pod.
podLabels: {}
podAnnotations: {}
podSecurityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
extraEnv: []
extraEnvFrom: []
extraVolumes: []
extraVolumeMounts: []
