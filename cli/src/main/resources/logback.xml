<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <charset>UTF-8</charset>
      <layout class="io.lading.cli.output.LogLines"/>
    </encoder>
  </appender>
  <logger name="io.lading" level="${LADING_LOG_LEVEL:-WARN}"/>
  <!-- What libraries log, Lading reports in its own words. -->
  <root level="${LADING_LIBRARY_LOG_LEVEL:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
