<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lading</groupId>
    <artifactId>lading</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lading-worker</artifactId>
  <description>Reserves steps and runs them: loads through the engine, users' SQL, exports, commands, packages and jobs.</description>

  <dependencies>
    <dependency>
      <groupId>io.lading</groupId>
      <artifactId>lading-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lading</groupId>
      <artifactId>lading-sources</artifactId>
    </dependency>
  </dependencies>
</project>
