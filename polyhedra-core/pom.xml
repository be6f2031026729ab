<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.polyhedra</groupId>
    <artifactId>polyhedra-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyhedra-core</artifactId>
  <name>Polyhedra core</name>
  <description>Exact integer sets and maps, dependences, scheduling and loop generation.</description>

  <dependencies>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>55.2.0</version>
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
                <id>solver</id>
                <phase>process-test-classes</phase>
                <goals><goal>mutationCoverage</goal></goals>
                <configuration>
                  <targetClasses>
                    <param>dev.polyhedra.core.arith.*</param>
                    <param>dev.polyhedra.core.solver.*</param>
                  </targetClasses>
                  <targetTests>
                    <param>dev.polyhedra.core.arith.RowTest</param>
                    <param>dev.polyhedra.core.solver.EliminatorTest</param>
                    <param>dev.polyhedra.core.solver.EnumerationTest</param>
                  </targetTests>
                  <reportsDirectory>${project.build.directory}/mutation/solver</reportsDirectory>
                </configuration>
              </execution>
              <execution>
                <id>dependences</id>
                <phase>process-test-classes</phase>
                <goals><goal>mutationCoverage</goal></goals>
                <configuration>
                  <targetClasses>
                    <param>dev.polyhedra.core.dependence.*</param>
                    <param>dev.polyhedra.core.legality.*</param>
                  </targetClasses>
                  <targetTests>
                    <param>dev.polyhedra.core.dependence.*</param>
                    <param>dev.polyhedra.core.legality.*</param>
                    <param>dev.polyhedra.core.tasks.FlowTaskTest</param>
                    <param>dev.polyhedra.core.transform.ScopTest</param>
                  </targetTests>
                  <reportsDirectory>${project.build.directory}/mutation/dependences</reportsDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
