<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-bench</artifactId>
  <packaging>pom</packaging>
  <name>noalloc bench</name>
  <description>What bench/run runs. Not published.</description>

  <modules>
    <module>cli</module>
    <module>demo</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>classpath-for-the-run-script</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dbenchmarks: the modules that fetch peer libraries, which someone who only installs the jars does not need. -->
    <profile>
      <id>benchmarks</id>
      <activation>
        <property>
          <name>benchmarks</name>
        </property>
      </activation>
      <modules>
        <module>replay</module>
        <module>benchmarks</module>
      </modules>
    </profile>
  </profiles>
</project>
