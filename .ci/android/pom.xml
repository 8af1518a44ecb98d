<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.noalloc</groupId>
  <artifactId>noalloc-check-android</artifactId>
  <version>1</version>
  <name>noalloc Android check</name>
  <description>For .ci/check-android, which copies it and puts D8's output in target/classes. Not published.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
        <!-- Later versions need Maven 3.9. -->
        <version>1.28</version>
        <configuration>
          <signature>
            <groupId>net.sf.androidscents.signature</groupId>
            <artifactId>android-api-level-24</artifactId>
            <version>7.0_r2</version>
          </signature>
          <ignores>
            <!-- D8's own markers, which its last step removes. -->
            <ignore>com.android.tools.r8.*</ignore>
          </ignores>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
