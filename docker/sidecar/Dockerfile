ARG BASE=debian:bookworm-slim
FROM ${BASE}
# The slim base has no folder for manual pages, and Java's package wants one.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update --error-on=any -o Acquire::Languages=none \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-17-jre-headless \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
# The build adds specmatic.jar, from the installed wheel, and jvm.flags.
COPY . /opt/sidecar/
# Debian's JRE holds the compiler's modules, though not its commands. The archive lists the
# classes that one job loads, which halves the time of the first.
RUN cd /tmp && home=/opt/sidecar \
 && java -m jdk.compiler/com.sun.tools.javac.Main -encoding UTF-8 -cp $home/specmatic.jar -d classes $home/*.java \
 && java -m jdk.jartool/sun.tools.jar.Main cf $home/driver.jar -C classes . \
 && java @$home/jvm.flags -XX:ArchiveClassesAtExit=$home/driver.jsa -Xlog:disable \
      -cp $home/driver.jar:$home/specmatic.jar Driver --warm-up \
 && chmod a+r $home/driver.jsa && rm -rf /tmp/*
