package dev.coppice.server.index;

import java.util.Set;

/**
 * A file's role in its project, told by the usual names of files and folders. Results are ranked in
 * this order.
 */
public enum Standing {
  SOURCE,
  TEST,
  /** Generated or vendored. */
  FOREIGN;

  private static final Set<String> TEST_FOLDERS =
      Set.of("test", "tests", "Tests", "__tests__", "spec", "testdata", "androidTest", "e2e");
  private static final Set<String> FOREIGN_FOLDERS =
      Set.of("vendor", "_vendor", "third_party", "third-party", "generated", "__generated__");
  private static final String[] TEST_ENDINGS = {
    "_test", "_tests", "_unittest", "_spec", "-test", ".test", ".spec", "Test", "Tests"
  };

  /** Takes a path below its workspace folder, with forward slashes. */
  static Standing of(String path, boolean generated) {
    boolean test = false;
    int start = 0;
    for (int slash; (slash = path.indexOf('/', start)) >= 0; start = slash + 1) {
      String folder = path.substring(start, slash);
      generated |= FOREIGN_FOLDERS.contains(folder);
      test |= TEST_FOLDERS.contains(folder) || folder.endsWith(".Tests");
    }
    if (generated) {
      return FOREIGN;
    }
    return test || isNamedAsTest(path.substring(start)) ? TEST : SOURCE;
  }

  /** Takes a file's name. */
  public static boolean isNamedAsTest(String name) {
    String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    boolean test = stem.startsWith("test_") || stem.equals("tests") || stem.equals("conftest");
    for (String ending : TEST_ENDINGS) {
      test |= stem.endsWith(ending);
    }
    return test;
  }
}
