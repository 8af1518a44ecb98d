<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-pools</artifactId>
  <name>noalloc object pools</name>
  <description>Object pools with generational handles, which refuse a second release or a stale handle.</description>

  <properties>
    <module.name>dev.noalloc.pools</module.name>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- Tests run on the JDK that runs Maven, which is 17 in CI; property-tests covers 25. -->
    <jvm>${java.home}/bin/java</jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-intrusive</artifactId>
    </dependency>
  </dependencies>
</project>
