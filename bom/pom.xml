<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose choice of test libraries would reach whoever imports it. -->
  <groupId>dev.polyhedra</groupId>
  <artifactId>polyhedra-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Polyhedra bill of materials</name>
  <description>The versions of Polyhedra's libraries that belong together.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.polyhedra</groupId>
        <artifactId>polyhedra-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.polyhedra</groupId>
        <artifactId>ir-frontend</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.polyhedra</groupId>
        <artifactId>codegen</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.polyhedra</groupId>
        <artifactId>testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
