<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>java-host</artifactId>
  <version>1</version>
  <description>A host that embeds Memwarden. Copy this folder anywhere after "mvn install" in the checkout.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <memwarden.version>1.0.0</memwarden.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.memwarden</groupId>
      <artifactId>memory-engine</artifactId>
      <version>${memwarden.version}</version>
    </dependency>
    <!-- Found through ServiceLoader. Without them, writes are not screened for poisoning. -->
    <dependency>
      <groupId>dev.memwarden</groupId>
      <artifactId>poisoning-detectors</artifactId>
      <version>${memwarden.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Only for the two adapters. -->
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-core</artifactId>
      <version>1.19.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <mainClass>example.Host</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
