package driftbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles a workspace's sources in this process, and loads the result. */
final class Sources {
  static final Path MAIN = Path.of("src/main/java");
  static final Path TEST = Path.of("src/test/java");

  /** The loader is null unless all of it compiled. */
  record Compilation(ClassLoader loader, Set<Path> filesWithErrors) {}

  static List<Path> under(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (var paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(".java")).sorted().toList();
    }
  }

  static String className(Path root, Path file) {
    String name = root.relativize(file).toString();
    return name.substring(0, name.length() - ".java".length()).replace(File.separatorChar, '.');
  }

  /** Prints each error as javac does. `root` holds further sources that the files may name. */
  static Compilation compile(List<Path> files, Path root) throws IOException {
    Path classes = Files.createTempDirectory("classes");
    // Inline concatenation spares the JVM from making a method handle for each "+".
    var options = List.of("-d", classes.toString(), "-sourcepath", root.toString(), "-proc:none",
        "-g", "-parameters", "-Xlint:none", "-Xmaxerrs", "20", "-XDstringConcat=inline");
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    var manager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8);
    var sources = manager.getJavaFileObjectsFromPaths(files);
    boolean compiled = javac.getTask(null, manager, diagnostics, options, null, sources).call();
    Set<Path> filesWithErrors = new HashSet<>();
    for (var diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        System.err.println(diagnostic);
        var source = diagnostic.getSource();
        filesWithErrors.add(source == null ? root : Path.of(source.getName()));
      }
    }
    return new Compilation(compiled ? load(classes, root) : null, filesWithErrors);
  }

  /** The parent is asked first, so no class of the workspace can stand in for a library's. */
  private static ClassLoader load(Path classes, Path root) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path folder : List.of(classes, root.resolveSibling("resources"), MAIN.resolveSibling("resources"))) {
      urls.add(folder.toUri().toURL());
    }
    var loader = new URLClassLoader(urls.toArray(new URL[0]), Sources.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    return loader;
  }
}
