<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.memwarden</groupId>
    <artifactId>memwarden</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>poisoning-detectors</artifactId>
  <name>Memwarden poisoning detectors</name>
  <description>Detectors of poisoned memory, found through ServiceLoader.</description>

  <dependencies>
    <dependency>
      <groupId>dev.memwarden</groupId>
      <artifactId>memory-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
    <dependency>
      <groupId>dev.memwarden</groupId>
      <artifactId>memory-engine</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
