package dev.coppice.server.query.report;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import java.util.List;
import java.util.stream.Collectors;

/** What answers call a declaration. */
public final class Names {
  private static final int MOST_LISTED = 5;

  private Names() {}

  /** With its package; for a file, its path. */
  public static String full(Snapshot snapshot, Decl decl) {
    return decl.isFile() ? snapshot.relative(decl.file().path()) : decl.qualifiedName();
  }

  /** Without its package. Empty for a file. */
  static String inFile(Decl decl) {
    return after(decl.file().summary().packageName(), decl.qualifiedName());
  }

  /** As it stands below its file's path: without the type that the file is named after. */
  static String belowPath(Decl decl) {
    String name = inFile(decl);
    int dot = name.indexOf('.');
    String stem = decl.file().stem().replace(".", "").replace("-", "").replace("_", "");
    return dot > 0 && name.substring(0, dot).equalsIgnoreCase(stem)
        ? name.substring(dot + 1)
        : name;
  }

  /** What follows a qualifier in a dotted name. */
  static String after(String qualifier, String name) {
    if (name.equals(qualifier)) {
      return "";
    }
    return name.startsWith(qualifier + ".") ? name.substring(qualifier.length() + 1) : name;
  }

  /** The first few of some names, and how many more there are. */
  static String some(List<String> names) {
    String first = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    int more = names.size() - MOST_LISTED;
    return more > 0 ? first + " and " + Words.number(more) + " more" : first;
  }

  static String of(List<Decl> decls) {
    return some(decls.stream().map(Names::inFile).distinct().toList());
  }
}
