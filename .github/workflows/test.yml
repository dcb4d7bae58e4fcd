name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  postgresql:
    name: Checks, and tests on PostgreSQL
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          MAVEN_ARGS: -Dengine=postgresql

  sql-server:
    name: Contract suite on SQL Server ${{ matrix.version }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        version: ["2019", "2022"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      # With -Dengine, the suite fails if it cannot start the server.
      - run: mvn -B -ntp test -Dgroups=contract -Dengine=sqlserver
        env:
          LADING_TEST_SQLSERVER_VERSION: ${{ matrix.version }}
