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
import java.util.zip.CRC32C;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles a workspace's sources in this process, and loads the result. */
final class Sources {
  static final Path MAIN = Path.of("src/main/java");
  static final Path TEST = Path.of("src/test/java");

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

  /**
   * The folder of the service's classes, or null if it does not compile. The tests and every start
   * of the service find it in the build cache.
   */
  static Path compileMain() throws IOException {
    List<Path> files = under(MAIN);
    var checksum = new CRC32C();
    for (Path file : files) {
      checksum.update(file.toString().getBytes(UTF_8));
      checksum.update(Files.readAllBytes(file));
    }
    Path cache = Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir"), ".cache/java-build"));
    Path classes = cache.resolve(Long.toHexString(checksum.getValue()));
    if (Files.isDirectory(classes)) {
      return classes;
    }
    Path draft = Files.createTempDirectory(cache, "draft");
    return files.isEmpty() || compile(files, MAIN, draft, draft).isEmpty() ? Files.move(draft, classes) : null;
  }

  /**
   * Prints each error as javac does, and gives the files that have one. `root` holds further
   * sources that the files may name, and `compiled` further classes.
   */
  static Set<Path> compile(List<Path> files, Path root, Path compiled, Path classes) throws IOException {
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + compiled;
    // Inline concatenation spares the JVM from making a method handle for each "+".
    var options = List.of("-d", classes.toString(), "-sourcepath", root.toString(), "-cp", classPath,
        "-proc:none", "-g", "-parameters", "-Xlint:none", "-Xmaxerrs", "20", "-XDstringConcat=inline");
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    var sources = Compiler.FILES.getJavaFileObjectsFromPaths(files);
    boolean succeeded = Compiler.JAVAC.getTask(null, Compiler.FILES, diagnostics, options, null, sources).call();
    Set<Path> filesWithErrors = new HashSet<>();
    for (var diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        System.err.println(diagnostic);
        var source = diagnostic.getSource();
        filesWithErrors.add(source == null ? root : Path.of(source.getName()));
      }
    }
    return succeeded || !filesWithErrors.isEmpty() ? filesWithErrors : Set.of(root);
  }

  /** Whether the service has a class of the same name as a test's, and so might stand in for it. */
  static boolean clash(Path main, Path tests) throws IOException {
    try (var paths = Files.walk(tests)) {
      List<Path> twins = paths.map(tests::relativize).filter(name -> Files.isRegularFile(main.resolve(name))).toList();
      twins.forEach(name -> System.err.println("error: duplicate class: " + name));
      return !twins.isEmpty();
    }
  }

  /** The parent is asked first, so no class of the workspace can stand in for a library's. */
  static ClassLoader load(Path... folders) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path folder : folders) {
      urls.add(folder.toUri().toURL());
    }
    urls.add(MAIN.resolveSibling("resources").toUri().toURL());
    var loader = new URLClassLoader(urls.toArray(new URL[0]), Sources.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    return loader;
  }

  /** Loaded at first use, and kept so that the libraries are opened once. */
  private static final class Compiler {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(System.err::println, Locale.ROOT, UTF_8);
  }
}
