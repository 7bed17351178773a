<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>inlay-matrix</artifactId>
  <packaging>pom</packaging>
  <description>Tests of the built jar on every supported Hive, HDFS, YARN and S3. bin/matrix runs them.</description>

  <modules>
    <!-- The harness is built here again, so that nothing needs to be installed. -->
    <module>../../sandbox/server</module>
    <module>../../sandbox</module>
    <module>../harness</module>
    <module>programs</module>
    <module>tests</module>
  </modules>

  <properties>
    <animal.sniffer.skip>true</animal.sniffer.skip>
    <inlay.jar>${project.basedir}/../../../bundle/target/inlay.jar</inlay.jar>
  </properties>
</project>
