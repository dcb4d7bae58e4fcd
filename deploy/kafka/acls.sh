#!/bin/sh
# Allows a principal the least that Lading needs. Kafka's kafka-acls.sh has to be on the PATH, and takes the options.
#   TRIGGER_TOPICS='erp.exports' acls.sh User:lading --bootstrap-server kafka:9093 --command-config admin.properties
set -eu

[ $# -gt 1 ] || { echo "Usage: acls.sh PRINCIPAL --bootstrap-server HOST:PORT [--command-config FILE]" >&2; exit 2; }
principal=$1
shift
set -- "$@" --add --allow-principal "$principal"

# Create can go once the topics exist. Alter adds partitions for a consumer group. Read and Write imply Describe.
kafka-acls.sh "$@" --resource-pattern-type prefixed --topic lading. --operation Create --operation Alter --operation Read --operation Write

# AlterConfigs sets where a new share group starts. Delete removes the group of a run that had no cluster.
kafka-acls.sh "$@" --resource-pattern-type prefixed --group lading. --operation Read --operation AlterConfigs --operation Delete

for topic in ${TRIGGER_TOPICS:-}; do
  kafka-acls.sh "$@" --topic "$topic" --operation Read
done

if [ -n "${OPENLINEAGE_TOPIC:-}" ]; then
  kafka-acls.sh "$@" --topic "$OPENLINEAGE_TOPIC" --operation Create --operation Write
fi
