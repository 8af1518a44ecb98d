<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-processor</artifactId>
  <name>noalloc struct processor</name>
  <!-- Its tests are in collections/core, since what it generates needs that module. -->
  <description>Checks @Struct records at compile time and generates their views.</description>

  <properties>
    <module.name>dev.noalloc.processor</module.name>
  </properties>

</project>
