<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.polyhedra</groupId>
    <artifactId>polyhedra-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>distribution</artifactId>
  <name>Polyhedra distribution</name>
  <description>The archive that users unpack, and its tests in real builds.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <release>polyhedra-${project.version}</release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.polyhedra</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>dev.polyhedra.distribution.GeneratedFiles</mainClass>
              <arguments>
                <argument>${project.build.directory}/generated</argument>
                <argument>${project.version}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>src/assembly/release.xml</descriptor></descriptors>
              <finalName>${release}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The tests unpack the archive, so they come after it. They share one copy, in one JVM. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
            <configuration>
              <forkCount>1</forkCount>
              <systemPropertyVariables>
                <release>${release}</release>
                <junit.jupiter.execution.parallel.enabled>true</junit.jupiter.execution.parallel.enabled>
                <junit.jupiter.execution.parallel.mode.default>concurrent</junit.jupiter.execution.parallel.mode.default>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
