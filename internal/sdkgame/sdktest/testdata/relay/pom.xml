<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>botarena</groupId>
  <artifactId>relay</artifactId>
  <version>1</version>
  <properties>
    <gamengine.version>4.2.1</gamengine.version>
    <maven.compiler.source>11</maven.compiler.source>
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
</project>
