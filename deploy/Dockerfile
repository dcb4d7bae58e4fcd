# First build its files: mvn package -DskipTests
FROM eclipse-temurin:17-jre

# Lading writes only to /tmp, so the root file system can be read-only.
RUN useradd --uid 10001 --user-group --home-dir /tmp --no-create-home --shell /usr/sbin/nologin lading
COPY target/image /opt/lading
RUN ln -s /opt/lading/bin/lading /usr/local/bin/lading

USER 10001:10001
WORKDIR /project
ENV LADING_HTTP_HOST=0.0.0.0
EXPOSE 8080
ENTRYPOINT ["/opt/lading/bin/lading"]
CMD ["--help"]
