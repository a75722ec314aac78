# Makes the commands run-tests and run-service in $PREFIX/bin, from Java 17 and Debian's jars.
set -eu
home=$PREFIX/lib/runtime
libraries=
for name in jackson-core jackson-databind jackson-annotations junit4 hamcrest; do
  ls "/usr/share/java/$name.jar" >/dev/null
  libraries=$libraries:/usr/share/java/$name.jar
done
mkdir -p "$PREFIX/bin" "$home/scratch/src/test/java"
cd "$home/scratch"

# Debian's JRE holds the compiler's modules, though not its commands.
java -m jdk.compiler/com.sun.tools.javac.Main -XDstringConcat=inline -cp "${libraries#:}" -d classes \
  "$RUNTIME/Sources.java" "$RUNTIME/RunService.java" "$RUNTIME/RunTests.java"
java -m jdk.jartool/sun.tools.jar.Main cf "$home/runtime.jar" -C classes .
cp "$RUNTIME/jvm.flags" "$home"

# The archive holds, ready to map, every class that compiling and running this test loads.
cp "$RUNTIME/WarmUpTest.java" src/test/java
java "@$home/jvm.flags" "-XX:ArchiveClassesAtExit=$home/runtime.jsa" -cp "$home/runtime.jar$libraries" \
  "-Djava.io.tmpdir=$PWD" driftbench.RunTests src/test/java/WarmUpTest.java
chmod a+r "$home/runtime.jsa"
cd "$home" && rm -r scratch

write_command() {
  cat >"$PREFIX/bin/$1" <<END
#!/bin/sh
exec java "@$home/jvm.flags" "-XX:SharedArchiveFile=$home/runtime.jsa" -Djava.io.tmpdir="\${TMPDIR:-/tmp}" \\
  -cp "$home/runtime.jar$libraries\${CLASSPATH:+:\$CLASSPATH}" driftbench.$2 "\$@"
END
  chmod a+rx "$PREFIX/bin/$1"
}
write_command run-tests RunTests
write_command run-service RunService
