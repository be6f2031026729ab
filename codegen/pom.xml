<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.polyhedra</groupId>
    <artifactId>polyhedra-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>codegen</artifactId>
  <name>Polyhedra code generator</name>
  <description>Static control parts in, fast code out.</description>

  <dependencies>
    <dependency>
      <groupId>dev.polyhedra</groupId>
      <artifactId>ir-frontend</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.polyhedra</groupId>
      <artifactId>gpu-simulator</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <executions>
              <execution>
                <id>guards</id>
                <phase>process-test-classes</phase>
                <goals><goal>mutationCoverage</goal></goals>
                <configuration>
                  <targetClasses>
                    <param>dev.polyhedra.codegen.lower.guard.*</param>
                  </targetClasses>
                  <targetTests>
                    <param>dev.polyhedra.codegen.lower.guard.*</param>
                  </targetTests>
                  <reportsDirectory>${project.build.directory}/mutation/guards</reportsDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
