package dev.coppice.server.language.jvm;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The libraries that a file can see: the JDK, and then its project's generated sources and
 * dependencies. The project is resolved only once the JDK has no answer, and never for a package
 * below {@code java}. Package names have dots, and the unnamed one is empty. For one thread.
 */
public final class ClassPath {
  private final Jdk jdk;
  private final List<Root> first;
  private final Supplier<Roots> rest;
  private final boolean hasJdk;
  private final Root.Asker asker;
  private final BiConsumer<SourceFile, ClassPath> onFound;
  private final Map<String, Optional<SourceFile>> types = new HashMap<>();

  ClassPath(
      Jdk jdk, Supplier<Roots> rest, Root.Asker asker, BiConsumer<SourceFile, ClassPath> onFound) {
    this.jdk = jdk;
    this.first = jdk.roots();
    this.hasJdk = !first.isEmpty();
    this.rest = Suppliers.memoize(rest::get);
    this.asker = asker;
    this.onFound = onFound;
  }

  /** Whether a JDK is installed. */
  public boolean hasJdk() {
    return hasJdk;
  }

  /** Whether a manifest was read, and all that it asks for is installed. */
  public boolean isComplete() {
    return hasJdk && rest.get().complete();
  }

  /** The file that declares a top-level type, read now if need be. */
  public @Nullable SourceFile type(String packageName, String name) {
    return types
        .computeIfAbsent(packageName + " " + name, unused -> find(folder(packageName), name))
        .orElse(null);
  }

  /** Whether there may be such a top-level type. This parses nothing. */
  public boolean hasType(String packageName, String name) {
    String folder = folder(packageName);
    return Iterables.any(roots(folder), root -> root.hasType(folder, name));
  }

  /** Whether there is such a package, or one below it. */
  public boolean hasPackage(String name) {
    String folder = folder(name);
    return jdk.hasPackage(folder) || (!isReserved(folder) && rest.get().hasPackage(folder));
  }

  /** The names of a package's top-level types, whatever their visibility. */
  public SortedSet<String> typeNames(String packageName) {
    String folder = folder(packageName);
    SortedSet<String> names = new TreeSet<>();
    roots(folder).forEach(root -> names.addAll(root.typeNames(folder)));
    return names;
  }

  /** All packages that hold something. */
  public SortedSet<String> packages() {
    SortedSet<String> names = new TreeSet<>();
    for (Root root : Iterables.concat(first, rest.get().all())) {
      root.packages().forEach(folder -> names.add(folder.replace('/', '.')));
    }
    return names;
  }

  /** What sort a top-level type is, or null unless it is public. This parses nothing. */
  public @Nullable Kind publicKind(String packageName, String name) {
    String folder = folder(packageName);
    Root root = Iterables.find(roots(folder), each -> each.hasType(folder, name), null);
    return root == null ? null : root.publicKind(folder, name);
  }

  /** The same object for all class paths with the same entries. */
  public Object version() {
    return rest.get();
  }

  /** The simple names of the packages right below one. */
  public SortedSet<String> subpackages(String packageName) {
    String prefix = packageName.isEmpty() ? "" : folder(packageName) + "/";
    SortedSet<String> names = new TreeSet<>();
    for (Root root : isReserved(prefix) ? first : Iterables.concat(first, rest.get().all())) {
      for (String each : root.packages()) {
        if (each.startsWith(prefix) && each.length() > prefix.length()) {
          int end = each.indexOf('/', prefix.length());
          String name = each.substring(prefix.length(), end < 0 ? each.length() : end);
          if (!name.isEmpty()
              && !names.contains(name)
              && name.chars().allMatch(Character::isJavaIdentifierPart)
              && !root.typeNames(each).isEmpty()) {
            names.add(name);
          }
        }
      }
    }
    return names;
  }

  /** All Kotlin sources of a package. A jar without a sources jar has none. */
  public List<SourceFile> kotlinFiles(String packageName) {
    return kotlinFiles(packageName, null);
  }

  /** The Kotlin sources of a package that may declare a name, which are far fewer to parse. */
  public List<SourceFile> kotlinFiles(String packageName, @Nullable String name) {
    String folder = folder(packageName);
    List<SourceFile> files = new ArrayList<>();
    roots(folder).forEach(root -> files.addAll(root.kotlinFiles(folder, name, asker)));
    files.forEach(file -> onFound.accept(file, this));
    return files;
  }

  /** All that a package's Kotlin sources may declare, and some more words. This parses nothing. */
  public SortedSet<String> kotlinNames(String packageName) {
    String folder = folder(packageName);
    SortedSet<String> names = new TreeSet<>();
    roots(folder).forEach(root -> names.addAll(root.kotlinNames(folder)));
    return names;
  }

  /** Of some files, the first that declares a top-level type. */
  static @Nullable SourceFile declaring(List<SourceFile> files, String folder, String name) {
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      for (int row = 0; row < symbols.count(); row++) {
        if (symbols.container(row) < 0
            && symbols.kind(row).isType()
            && symbols.names().get(row).equals(name)
            && folder(file.summary().packageName()).equals(folder)) {
          return file;
        }
      }
    }
    return null;
  }

  private Optional<SourceFile> find(String folder, String name) {
    for (Root root : roots(folder)) {
      SourceFile file = root.hasType(folder, name) ? root.type(folder, name, asker) : null;
      if (file != null) {
        onFound.accept(file, this);
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  /** Those that may hold a package, in their order. The project is resolved when it is reached. */
  private Iterable<Root> roots(String folder) {
    return isReserved(folder)
        ? first
        : Iterables.concat(first, () -> rest.get().holding(folder).iterator());
  }

  private boolean isReserved(String folder) {
    return hasJdk && (folder.equals("java") || folder.startsWith("java/"));
  }

  private static String folder(String packageName) {
    return packageName.replace('.', '/');
  }
}
