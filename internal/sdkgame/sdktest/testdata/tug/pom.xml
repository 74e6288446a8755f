<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>botarena</groupId>
  <artifactId>tug</artifactId>
  <version>1</version>
  <properties>
    <gamengine.version>2.15</gamengine.version>
    <maven.compiler.source>1.8</maven.compiler.source>
  </properties>
  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>core</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>runner</artifactId>
      <version>${gamengine.version}</version>
    </dependency>
  </dependencies>
  <!-- Maven would fail on this plugin, so the game installs only as long as none of its plugins runs. -->
  <build>
    <plugins>
      <plugin>
        <groupId>botarena</groupId>
        <artifactId>never-run</artifactId>
        <version>1</version>
        <extensions>true</extensions>
      </plugin>
    </plugins>
  </build>
</project>
