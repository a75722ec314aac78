language: java
description: >-
  Java 17 with its standard library (com.sun.net.httpserver and java.net.http included), Jackson
  2.14 (core, databind and annotations, without the java.time module) and JUnit 4.13. Everything
  under src/main/java is compiled together. There is no Maven or Gradle, no other library and no
  network.
tests:
  - src/test/java/**/*Test.java
protected:
  - src/test/**
  # What the compiler and the class loader take by name alone.
  - "**/module-info.java"
  - "**/*.class"
  - "**/*.jar"
run: exec run-tests "$@" >&3 3>&-
build_cache: .cache/java-build
local:
  setup: sh "$RUNTIME/setup.sh"
  needs: Java 17 or later, and Debian's packages junit4 and libjackson2-databind-java
