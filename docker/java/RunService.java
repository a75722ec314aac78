package driftbench;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** `run-service [CLASS [ARGUMENT...]]` compiles the service and runs CLASS, by default Main. */
public final class RunService {
  public static void main(String[] arguments) throws Throwable {
    List<Path> files = Sources.under(Sources.MAIN);
    List<Path> mains = files.stream().filter(file -> file.endsWith("Main.java")).toList();
    if (files.isEmpty() || arguments.length == 0 && mains.size() != 1) {
      System.err.println(Sources.MAIN + " must hold one Main.java; or start with `run-service CLASS`.");
      System.exit(2);
    }
    Path classes = Sources.compileMain();
    if (classes == null) {
      System.exit(1);
    }
    ClassLoader loader = Sources.load(classes);
    String name = arguments.length > 0 ? arguments[0] : Sources.className(Sources.MAIN, mains.get(0));
    var main = loader.loadClass(name).getMethod("main", String[].class);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) Arrays.copyOfRange(arguments, Math.min(1, arguments.length), arguments.length));
    } catch (InvocationTargetException failure) {
      failure.getCause().printStackTrace();
      System.exit(1);
    }
  }
}
