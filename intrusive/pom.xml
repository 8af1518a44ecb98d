<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-intrusive</artifactId>
  <name>noalloc intrusive containers</name>
  <description>Lists, trees, maps and queues whose elements embed their own links, so that adding allocates nothing.</description>

  <properties>
    <module.name>dev.noalloc.intrusive</module.name>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- Tests run on the JDK that runs Maven, which is 17 in CI; property-tests covers 25. -->
    <jvm>${java.home}/bin/java</jvm>
  </properties>
</project>
