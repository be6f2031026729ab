<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.polyhedra</groupId>
    <artifactId>polyhedra-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gpu-simulator</artifactId>
  <name>Polyhedra GPU simulator</name>
  <description>Runs PTX without a GPU, for tests. It is no part of the product.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <finalName>gpu-simulator</finalName>
  </build>
</project>
