<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.noalloc</groupId>
    <artifactId>noalloc-bench</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>noalloc-bench-replay</artifactId>
  <name>noalloc trace replay</name>
  <description>Replays allocation traces on a general heap.</description>

  <dependencies>
    <dependency>
      <groupId>dev.noalloc</groupId>
      <artifactId>noalloc-bench-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.12</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil</artifactId>
      <version>8.5.19</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jol</groupId>
      <artifactId>jol-core</artifactId>
      <version>0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For JOL, which measures objects through an agent and Unsafe. -->
          <argLine>${argLine} -Djdk.attach.allowAttachSelf -Djol.skipHotspotSAAttach=true -Djol.magicFieldOffset=true -XX:+EnableDynamicAgentLoading --sun-misc-unsafe-memory-access=allow</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
