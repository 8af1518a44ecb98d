<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-bench</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>noalloc-bench-cli</artifactId>
  <name>noalloc bench command line</name>
  <description>The entry point of bench/run, and what its commands share.</description>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-memory</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
    </dependency>
  </dependencies>
</project>
