<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-bench</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>noalloc-bench-demo</artifactId>
  <name>noalloc demo</name>
  <description>The demo, the examples, and the test of the samples in the docs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-bench-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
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
      <artifactId>noalloc-assets</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-collections</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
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
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For a sample in the docs. -->
          <argLine>--add-modules=jdk.incubator.vector</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For a sample in the manual. A build that skips the tests, as bench/run does, fetches no peer library. -->
    <profile>
      <id>samples</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.badlogicgames.gdx</groupId>
          <artifactId>gdx</artifactId>
          <version>${gdx.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
