<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z',UTC} %-5level %logger{0}: %replace(%msg){'\p{Cc}',' '}%n</pattern>
    </encoder>
  </appender>
  <logger name="io.lading" level="${LADING_LOG_LEVEL:-WARN}"/>
  <!-- What libraries log, Lading reports in its own words. -->
  <root level="${LADING_LIBRARY_LOG_LEVEL:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
