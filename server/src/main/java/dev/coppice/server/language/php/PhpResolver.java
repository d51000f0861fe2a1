package dev.coppice.server.language.php;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PhpForms;
import dev.coppice.worker.facts.Symbols;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds PHP's classes, functions and constants by the namespaces that their files declare, wherever
 * those lie. Composer's PSR-4 only chooses among namesakes.
 */
public final class PhpResolver implements Resolver {
  private final Snapshot layout;
  private final Composer composer;
  private final Map<String, List<SourceFile>> declaring = new HashMap<>();
  private final Map<String, List<SourceFile>> byFileName = new HashMap<>();
  private final Set<String> namespaces = new HashSet<>();

  public PhpResolver(Snapshot layout) {
    this.layout = layout;
    this.composer = new Composer(layout);
    for (SourceFile file : layout.files(Set.of(Language.PHP))) {
      add(file);
    }
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String name = wanted.specifier();
    return switch (wanted.form()) {
      case PhpForms.BESIDE ->
          Objects.requireNonNullElse(
              PathProbe.below(layout, List.of(from.folder()), name, wanted),
              new Resolution.Unresolved("no such file", !name.contains("vendor/")));
      case PhpForms.SOUGHT, PhpForms.ENDING -> sought(from, wanted);
      default -> named(from, wanted);
    };
  }

  @Override
  public List<Problem> problems() {
    return composer.problems();
  }

  /** The file that declares a fully qualified name of one of the {@link PhpForms}. */
  @Nullable SourceFile find(int form, String name, SourceFile from) {
    List<SourceFile> files = declaring.get(keyOf(form, name));
    if (files == null || files.size() == 1) {
      return files == null ? null : files.get(0);
    }
    List<Path> autoloaded = composer.pathsOf(name);
    List<SourceFile> best = new ArrayList<>(files);
    Preference.keep(best, file -> file.id() == from.id());
    Preference.keep(best, file -> autoloaded.contains(file.path()));
    Preference.keep(best, file -> layout.standing(file).compareTo(layout.standing(from)) <= 0);
    return Nearness.nearest(best, from);
  }

  boolean isNamespace(String name) {
    return namespaces.contains(name.toLowerCase(Locale.ROOT));
  }

  String packageOf(String name) {
    return composer.packageOf(name);
  }

  private Resolution named(SourceFile from, Import wanted) {
    String name = wanted.specifier();
    boolean documented = wanted.form() == PhpForms.DOCUMENTED;
    SourceFile file = find(documented ? PhpForms.CLASS : wanted.form(), name, from);
    if (file != null) {
      return new Resolution.Files(
          new int[] {file.id()}, documented ? EdgeKind.TYPE : wanted.kind());
    }
    String outer = name.substring(0, Math.max(0, name.lastIndexOf('\\')));
    boolean own = isNamespace(outer);
    if (documented || isNamespace(name) || (wanted.implicit() && (own || outer.isEmpty()))) {
      return Resolution.NOTHING;
    }
    return own
        ? new Resolution.Unresolved("no file of namespace " + outer + " declares it", false)
        : new Resolution.External(packageOf(name));
  }

  /** The include path and the entry script are not known, so the folders above stand for them. */
  private Resolution sought(SourceFile from, Import wanted) {
    String path = wanted.specifier();
    if (wanted.form() == PhpForms.ENDING && path.startsWith("/")) {
      path = path.substring(1);
    }
    Resolution found = PathProbe.below(layout, PathProbe.upwards(layout, from), path, wanted);
    if (found != null) {
      return found;
    }
    List<SourceFile> alike = new ArrayList<>();
    String fileName = path.substring(path.lastIndexOf('/') + 1);
    for (SourceFile file : byFileName.getOrDefault(fileName, List.of())) {
      if (layout.relative(file.path()).endsWith("/" + path)) {
        alike.add(file);
      }
    }
    return alike.size() == 1
        ? Resolution.of(alike.get(0), wanted)
        : new Resolution.Unresolved("its folder is known only when it runs", false);
  }

  private void add(SourceFile file) {
    byFileName
        .computeIfAbsent(String.valueOf(file.path().getFileName()), unused -> new ArrayList<>(1))
        .add(file);
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      int container = symbols.container(row);
      int form = formOf(symbols.kind(row));
      if (form >= 0 && (container < 0 || symbols.kind(container) == Kind.NAMESPACE)) {
        String dotted =
            container < 0 ? file.summary().packageName() : symbols.names().get(container);
        String outer = dotted.replace('.', '\\');
        String name = (outer.isEmpty() ? "" : outer + "\\") + symbols.names().get(row);
        declaring.computeIfAbsent(keyOf(form, name), unused -> new ArrayList<>(1)).add(file);
        while (!outer.isEmpty() && namespaces.add(outer.toLowerCase(Locale.ROOT))) {
          outer = outer.substring(0, Math.max(0, outer.lastIndexOf('\\')));
        }
      }
    }
  }

  private static int formOf(Kind kind) {
    return switch (kind) {
      case FUNCTION -> PhpForms.FUNCTION;
      case CONSTANT -> PhpForms.CONSTANT;
      default -> kind.isClassLike() ? PhpForms.CLASS : -1;
    };
  }

  /** Only constants are told apart by case. */
  private static String keyOf(int form, String name) {
    return form + (form == PhpForms.CONSTANT ? name : name.toLowerCase(Locale.ROOT));
  }
}
