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
      - uses: actions/checkout@v4
        with: {repository: OpenLineage/OpenLineage, ref: 8f02abfb7a252783b95df79f443edb13959bf52c, path: target/openlineage, sparse-checkout: spec}
      - uses: actions/checkout@v4
        with: {repository: apache/parquet-testing, ref: 1a2a75127be06fc0123f03ebd36c966f7beda27d, path: target/parquet-testing, sparse-checkout: data}
      - run: .ci/run
        env:
          MAVEN_ARGS: >-
            -Dengine=postgresql
            -Dopenlineage.spec=${{ github.workspace }}/target/openlineage/spec
            -Dparquet.testing=${{ github.workspace }}/target/parquet-testing/data

  sql-server:
    name: SQL Server ${{ matrix.version }}, READ_COMMITTED_SNAPSHOT ${{ matrix.rcsi }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        version: ["2019", "2022", "2025"]
        rcsi: ["ON", "OFF"]
    env:
      LADING_TEST_SQLSERVER_VERSION: ${{ matrix.version }}
      LADING_TEST_SQLSERVER_RCSI: ${{ matrix.rcsi }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      # With -Dengine, the tests fail if they cannot start the server.
      - name: The self-test
        run: mvn -B -ntp test -pl cli -am -Dengine=sqlserver -Dtest=RealSqlServerTest -Dsurefire.failIfNoSpecifiedTests=false
      - name: The rest of the contract suite
        if: ${{ !cancelled() }}
        run: mvn -B -ntp test -Dengine=sqlserver -Dgroups=contract -DexcludedGroups=selftest
