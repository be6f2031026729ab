<?xml version="1.0" encoding="UTF-8"?>
<!-- Every mode is given, so that the archive does not depend on the builder's umask. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats><format>tar.gz</format></formats>

  <files>
    <file>
      <source>${project.basedir}/../bin/polyhedra</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../cli/target/polyhedra.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/src/assembly/libraries.md</source>
      <outputDirectory>third-party</outputDirectory>
      <destName>README.md</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <!-- The folders of those files, which would otherwise get the umask of whoever unpacks them. -->
    <fileSet>
      <directory>${project.basedir}/src/assembly</directory>
      <outputDirectory>bin</outputDirectory>
      <excludes><exclude>*.*</exclude></excludes>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/src/assembly</directory>
      <outputDirectory>lib</outputDirectory>
      <excludes><exclude>*.*</exclude></excludes>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/generated</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CONTRIBUTING.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes><exclude>**/target/**</exclude></excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>third-party/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>**/LICENSE*</include>
          <include>**/NOTICE*</include>
        </includes>
      </unpackOptions>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
