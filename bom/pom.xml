<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of test libraries would reach every user. -->
  <groupId>dev.noalloc</groupId>
  <artifactId>noalloc-bom</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <name>noalloc BOM</name>
  <description>The versions of noalloc's artifacts.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-intrusive</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-pools</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-memory</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-assets</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-collections</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.noalloc</groupId>
        <artifactId>noalloc-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <!-- So that "mvn spotless:apply" passes over this module. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
