<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-assets</artifactId>
  <name>noalloc asset manager</name>
  <description>An asset manager that loads in stack order, and so cannot fragment.</description>

  <properties>
    <module.name>dev.noalloc.assets</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-intrusive</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-memory</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- For the checks in .ci, which put their class paths together themselves. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>outside-dependencies</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.noalloc</excludeGroupIds>
              <outputFile>${project.build.directory}/outside-dependencies</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
