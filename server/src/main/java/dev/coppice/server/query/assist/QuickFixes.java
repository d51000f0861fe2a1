package dev.coppice.server.query.assist;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.PathImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.edit.TextEdit;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Imports for a name that nothing declares, and other paths for an import that leads nowhere. */
public final class QuickFixes {
  private static final int FEW_FIXES = 5;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Edits to the cursor's file. */
  public record Fix(String title, List<TextEdit> edits) {}

  private QuickFixes() {}

  /** The fixes for what a cursor is on, best first. */
  public static List<Fix> at(Cursor cursor) {
    Unit unit = cursor.unit();
    Binder binder = cursor.binder();
    int line = unit.lines().lineOf(cursor.offset());
    List<Import> broken = new ArrayList<>(unit.imports());
    broken.removeIf(
        each ->
            each.implicit()
                || each.range().line() != line
                || !(binder.edges().resolve(unit.file(), each) instanceof Resolution.Unresolved));
    boolean unbound = Unimported.isUnbound(binder, unit, cursor.reference());
    Rewrite file =
        unit.file().isLibrary() || (broken.isEmpty() && !unbound)
            ? null
            : Rewrite.of(unit, binder.snapshot().sources().text(unit.file().path()));
    if (file == null) {
      return List.of();
    }
    return (broken.isEmpty()
            ? imports(binder, file, cursor.reference())
            : paths(binder, file, broken.get(0)))
        .limit(FEW_FIXES)
        .toList();
  }

  private static Stream<Fix> imports(Binder binder, Rewrite file, int reference) {
    Site site = Site.of(file.unit(), reference);
    return new Unimported(binder, site, file, PATIENCE)
        .named(site.name()).stream()
            .filter(offer -> !offer.edits().isEmpty())
            .map(
                offer ->
                    new Fix(
                        "Import " + site.name() + " from " + offer.importable().module(),
                        offer.edits()));
  }

  /**
   * The files with the name that the import ends in, then those with nearly that; nearest first.
   */
  private static Stream<Fix> paths(Binder binder, Rewrite file, Import broken) {
    Snapshot snapshot = binder.snapshot();
    SourceFile from = file.file();
    List<String> written = segments(broken.specifier(), from.language());
    if (written.isEmpty()) {
      return Stream.of();
    }
    String name = written.get(written.size() - 1);
    Predicate<String> misspelt = SymbolSearch.misspeltAs(name);
    Map<SourceFile, Integer> fits = new HashMap<>();
    for (SourceFile each : snapshot.files()) {
      Language language = each.language();
      boolean byFolder =
          language.namesItsFolder(each.stem()) || language.has(Feature.FOLDER_PACKAGES);
      String own =
          bare(
              byFolder && !name.equals(each.stem())
                  ? String.valueOf(each.folder().getFileName())
                  : String.valueOf(each.path().getFileName()));
      if (each.id() != from.id() && (own.equalsIgnoreCase(name) || misspelt.test(own))) {
        boolean sameFolder =
            written.size() > 1 && each.folder().endsWith(written.get(written.size() - 2));
        boolean sameEnding = broken.specifier().endsWith(each.path().getFileName().toString());
        if (language.isKin(from.language()) || sameEnding) {
          fits.put(
              each,
              (own.equalsIgnoreCase(name) ? 0 : 4) + (sameEnding ? 0 : 2) + (sameFolder ? 0 : 1));
        }
      }
    }
    ImportRules rules = Languages.imports(binder, from.language());
    return fits.keySet().stream()
        .sorted(
            Comparator.<SourceFile, Integer>comparing(fits::get)
                .thenComparingInt(each -> -Nearness.shared(each.path(), from.path()))
                .thenComparing(Snapshot.BY_PATH))
        .flatMap(
            target ->
                rules.spellings(file, broken, target.path()).stream()
                    .filter(
                        spelling ->
                            leadsTo(binder, from, PathImports.saying(broken, spelling), target))
                    .limit(1))
        .distinct()
        .map(
            spelling ->
                new Fix("Change to " + spelling, List.of(new TextEdit(broken.range(), spelling))));
  }

  private static boolean leadsTo(Binder binder, SourceFile from, Import wanted, SourceFile target) {
    return binder.edges().resolve(from, wanted) instanceof Resolution.Files files
        && Arrays.stream(files.ids()).anyMatch(id -> id == target.id());
  }

  private static List<String> segments(String specifier, Language language) {
    boolean isPath = language.has(Feature.PATH_IMPORTS) || specifier.contains("/");
    return Splitter.on(isPath ? '/' : '.')
        .splitToStream(specifier.replaceFirst("\\?.*", ""))
        .filter(each -> each.matches("[^:*<>|\"\\p{Cntrl}]*\\w[^:*<>|\"\\p{Cntrl}]*"))
        .map(QuickFixes::bare)
        .toList();
  }

  /** A name without a source file's ending, and without a partial's underscore. */
  private static String bare(String name) {
    int end = Language.ofFileName(name) == null ? name.length() : name.lastIndexOf('.');
    return name.substring(
        name.startsWith("_") ? 1 : 0, name.startsWith(".d.", end - 2) ? end - 2 : end);
  }
}
