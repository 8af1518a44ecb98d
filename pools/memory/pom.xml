<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>noalloc-memory</artifactId>
  <name>noalloc memory manager</name>
  <description>Checked off-heap heaps with budgets, fragmentation reports, snapshots and rollback.</description>

  <properties>
    <module.name>dev.noalloc.memory</module.name>
    <!-- The release option hides jdk.internal.misc, which the direct back end calls. -->
    <maven.compiler.release/>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-intrusive</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The plugin needs the release option to make these, so javac makes them. -->
          <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
          <compilerArgs combine.children="append">
            <arg>-Xpkginfo:always</arg>
            <!-- A JDK later than 25 would ask for the release option. -->
            <arg>-Xlint:-options</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-exports=java.base/jdk.internal.misc=dev.noalloc.memory</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For the tests alone: they overrun a pinned block, as native code might, to see the guards catch it. -->
          <argLine>${argLine} --enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
        <executions>
          <execution>
            <id>direct-access</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${argLine} --enable-native-access=ALL-UNNAMED ${direct.access}</argLine>
              <reportNameSuffix>direct-access</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
