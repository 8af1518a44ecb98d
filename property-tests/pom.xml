<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-property-tests</artifactId>
  <description>Model tests and the allocation gate. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-intrusive</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-pools</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-memory</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-assets</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-collections</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.noalloc</groupId>
              <artifactId>noalloc-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>allocation</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <!-- Interpreted, so that escape analysis cannot hide an allocation. -->
            <id>allocation-gate</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>allocation</groups>
              <argLine>-Xint</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
