package driftbench;

import com.fasterxml.jackson.core.JsonFactory;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/**
 * Runs JUnit on the given files, and reports the test ids once it has finished. Java cannot open a
 * descriptor by number, so the report goes to standard output and all else to standard error.
 */
public final class RunTests {
  private static final int FRAMES = 5;
  private static final int CAUSES = 5;
  private static final List<String> PASSED = new ArrayList<>();
  private static final List<String> NOT_PASSED = new ArrayList<>();

  public static void main(String[] arguments) throws IOException {
    PrintStream report = System.out;
    System.setOut(System.err);
    List<Path> tests = new ArrayList<>(Arrays.stream(arguments).map(Path::of).toList());
    ClassLoader loader = compile(tests);
    for (Path file : tests) {
      run(file, loader);
    }
    System.err.println(PASSED.size() + " passed, " + NOT_PASSED.size() + " did not");
    report(report);
    // A thread that the code left running must not hold the result back.
    Runtime.getRuntime().halt(NOT_PASSED.isEmpty() && tests.size() == arguments.length ? 0 : 1);
  }

  /** Takes out of `tests` those that cannot be compiled, so that one file does not stop the rest. */
  private static ClassLoader compile(List<Path> tests) throws IOException {
    Path main = Sources.compileMain();
    List<Path> shared = Sources.under(Sources.TEST).stream().filter(file -> !file.toString().endsWith("Test.java")).toList();
    while (main != null && !tests.isEmpty()) {
      List<Path> files = new ArrayList<>(shared);
      files.addAll(tests);
      Path classes = Files.createTempDirectory("classes");
      Set<Path> broken = Sources.compile(files, Sources.TEST, main, classes);
      if (broken.isEmpty() && !Sources.clash(main, classes)) {
        return Sources.load(classes, main, Sources.TEST.resolveSibling("resources"));
      }
      if (broken.isEmpty() || !tests.containsAll(broken)) {
        break;
      }
      tests.removeAll(broken);
    }
    if (!tests.isEmpty()) {
      System.err.println("The code does not compile.");
      tests.clear();
    }
    return null;
  }

  private static void run(Path file, ClassLoader loader) {
    String name = Sources.className(Sources.TEST, file);
    var recorder = new Recorder(file, name, loader);
    var junit = new JUnitCore();
    junit.addListener(recorder);
    try {
      junit.run(loader.loadClass(name));
    } catch (ClassNotFoundException absent) {
      System.err.println(file + " must declare the class " + name);
    }
    for (Description test : recorder.seen) {
      boolean passed = !recorder.classFailed && !recorder.notPassed.contains(test);
      (passed ? PASSED : NOT_PASSED).add(recorder.id(test));
    }
  }

  private static void report(PrintStream out) throws IOException {
    var json = new JsonFactory().createGenerator(out);
    json.writeStartObject();
    json.writeFieldName("passed");
    json.writeArray(PASSED.toArray(new String[0]), 0, PASSED.size());
    json.writeFieldName("not_passed");
    json.writeArray(NOT_PASSED.toArray(new String[0]), 0, NOT_PASSED.size());
    json.writeEndObject();
    json.flush();
    out.println();
    out.flush();
  }

  private static final class Recorder extends RunListener {
    final List<Description> seen = new ArrayList<>();
    final Set<Description> notPassed = new HashSet<>();
    boolean classFailed;
    private final Path file;
    private final String className;
    private final ClassLoader loader;

    Recorder(Path file, String className, ClassLoader loader) {
      this.file = file;
      this.className = className;
      this.loader = loader;
    }

    String id(Description test) {
      String owner = test.getClassName().equals(className) ? "" : "::" + test.getClassName().replace(className + "$", "");
      return file + owner + (test.getMethodName() == null ? "" : "::" + test.getMethodName());
    }

    @Override
    public void testFinished(Description test) {
      seen.add(test);
    }

    @Override
    public void testIgnored(Description test) {
      seen.add(test);
      notPassed.add(test);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
      notPassed.add(failure.getDescription());
    }

    @Override
    public void testFailure(Failure failure) {
      notPassed.add(failure.getDescription());
      classFailed |= failure.getDescription().getMethodName() == null;
      System.err.println("FAILED " + id(failure.getDescription()));
      Throwable error = failure.getException();
      for (int depth = 0; error != null && depth < CAUSES; depth++, error = error.getCause()) {
        System.err.println((depth == 0 ? "" : "Caused by: ") + error);
        Arrays.stream(error.getStackTrace()).filter(this::isOwn).limit(FRAMES)
            .forEach(frame -> System.err.println("    at " + frame));
      }
      System.err.println();
    }

    private boolean isOwn(StackTraceElement frame) {
      try {
        return loader.loadClass(frame.getClassName()).getClassLoader() == loader;
      } catch (ClassNotFoundException generated) {
        return false;
      }
    }
  }
}
