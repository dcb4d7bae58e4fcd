apiVersion: v2
name: lading
description: Loads SQL Server warehouses exactly once, and accounts for every row.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
