<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-collections</artifactId>
  <name>noalloc native collections and jobs</name>
  <description>Typed off-heap collections, and jobs that refuse races over them.</description>

  <properties>
    <module.name>dev.noalloc.collections</module.name>
    <typed.sources>${project.build.directory}/generated-sources/typed</typed.sources>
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
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Runs the templates during the build. The jar does not use it. -->
      <groupId>org.freemarker</groupId>
      <artifactId>freemarker</artifactId>
      <version>2.3.35</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava-testlib</artifactId>
      <version>33.8.0-jre</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.noalloc</groupId>
                  <artifactId>noalloc-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- Again, because on the direct back end the elements are reached by another path. -->
            <id>direct-access</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${direct.access}</argLine>
              <reportNameSuffix>direct-access</reportNameSuffix>
              <excludes>
                <exclude>**/processor/**</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>generate-typed-classes</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>java</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-classpath</argument>
                <classpath>
                  <dependency>org.freemarker:freemarker</dependency>
                </classpath>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>src/build/Generate.java</argument>
                <argument>src/main/templates</argument>
                <argument>${typed.sources}/dev/noalloc/collections</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${typed.sources}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

</project>
