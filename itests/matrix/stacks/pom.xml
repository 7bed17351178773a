<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: Inlay's managed versions would replace each Hive's own. -->
  <groupId>dev.inlay</groupId>
  <artifactId>inlay-stacks</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Each module writes the class path of one installation to target/classpath.txt.</description>

  <modules>
    <module>hadoop</module>
    <module>hive-3.1.3</module>
    <module>hive-4.0.1</module>
    <module>hive-4.1.0</module>
    <module>hive-4.2.0</module>
    <module>spark</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
