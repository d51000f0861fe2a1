package dev.coppice.server.query.rename;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.Occurrence.Part;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.bind.rename.WordIndex;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Renames;
import dev.coppice.server.query.navigation.Scans;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Finds every place where a name stands, and what the facts say of it. Serves one rename. */
final class Search {
  /** The places of a name: those that facts account for, and the others. */
  record Places(List<Occurrence> occurrences, List<Word> words) {}

  /** Files that configure frameworks and tools, and name code by its qualified name. */
  private static final Set<String> CONFIGURATION =
      Set.of(
          "xml",
          "yml",
          "yaml",
          "properties",
          "toml",
          "cfg",
          "ini",
          "conf",
          "neon",
          "factories",
          "imports",
          "gradle",
          "pro",
          "MF",
          "json",
          "config",
          "csproj",
          "props",
          "targets");

  private static final class Outside {
    final Map<Language, List<Path>> files = new ConcurrentHashMap<>();
  }

  private final Binder binder;
  private final Language language;
  private final Map<SourceFile, SourceText> texts = new ConcurrentHashMap<>();
  private final Map<Path, String> otherTexts = new HashMap<>();
  private final Map<Language, RenameRules> rules = new EnumMap<>(Language.class);

  Search(Binder binder, Language language) {
    this.binder = binder;
    this.language = language;
  }

  Binder binder() {
    return binder;
  }

  RenameRules rules(Unit unit) {
    return rules(unit.file().language());
  }

  RenameRules rules(Decl decl) {
    return rules(decl.unit());
  }

  RenameRules rules(Language of) {
    return rules.computeIfAbsent(of.family(), family -> Renames.of(binder, family, texts));
  }

  SourceText text(SourceFile file) {
    return RenameRules.text(binder.snapshot(), texts, file);
  }

  /** A searched file's text as it was then. */
  String textRead(Path path) {
    SourceFile file = binder.snapshot().file(path);
    return file == null || otherTexts.containsKey(path)
        ? otherTexts.getOrDefault(path, "")
        : text(file).text();
  }

  /** The files of the language and its kin that may hold a name. */
  List<SourceFile> holding(String name) {
    List<SourceFile> files =
        WordIndex.holding(binder, language, name, rules(language).ignoresCase());
    files.sort(Snapshot.BY_PATH);
    return files;
  }

  /**
   * Binds a name in some files.
   *
   * @throws Refusal if one has changed since it was indexed
   */
  Places in(List<SourceFile> files, String name) {
    boolean ignoreCase = rules(language).ignoresCase();
    boolean splits = rules(language).hasShorthands();
    Places all = new Places(new ArrayList<>(), new ArrayList<>());
    for (Places each :
        Scans.over(
            binder, files, (own, unit) -> List.of(in(own, unit, name, ignoreCase, splits)))) {
      all.occurrences.addAll(each.occurrences);
      all.words.addAll(each.words);
    }
    return all;
  }

  /** A name in the templates and the configuration, where those are not of the language's kin. */
  List<Word> outside(String name) {
    Snapshot snapshot = binder.snapshot();
    List<Path> files =
        snapshot
            .layoutMemo()
            .get(Outside.class, Outside::new)
            .files
            .computeIfAbsent(language, key -> outsideFiles())
            .stream()
            .filter(file -> WordIndex.holds(snapshot, file, name))
            .toList();
    List<Word> words = new ArrayList<>();
    for (Path file : files) {
      String read =
          otherTexts.computeIfAbsent(
              file, key -> Objects.requireNonNullElse(snapshot.sources().text(file), ""));
      SourceText text = new SourceText(read, null);
      text.find(name, false).forEach(at -> words.add(new Word(file, null, text, at, name)));
    }
    return words;
  }

  private List<Path> outsideFiles() {
    Snapshot snapshot = binder.snapshot();
    Set<Path> files = new TreeSet<>(snapshot.otherFiles());
    files.addAll(snapshot.projectFiles());
    snapshot.files().stream()
        .filter(file -> !language.isKin(file.language()))
        .forEach(file -> files.add(file.path()));
    Set<String> templates = rules(language).templateEndings();
    files.removeIf(
        file ->
            !templates.contains(Word.endingOf(file))
                && !isConfiguration(file)
                && !seesLanguage(file));
    return List.copyOf(files);
  }

  /** Whether a file that is not bound can name the language's declarations, as Scala can Java's. */
  boolean seesLanguage(Path file) {
    Language own = Language.ofFileName(String.valueOf(file.getFileName()));
    return own != null && !own.isKin(language) && own.sees(language);
  }

  private static boolean isConfiguration(Path file) {
    Path folder = file.getParent();
    return CONFIGURATION.contains(Word.endingOf(file))
        || (folder != null && folder.endsWith("META-INF/services"));
  }

  private Places in(Binder own, Unit unit, String name, boolean ignoreCase, boolean splits) {
    SourceText text = text(unit.file());
    int[] starts = unit.lines().starts();
    if (!unit.isLost() && starts[starts.length - 1] != text.text().length()) {
      throw new Refusal(
          binder.snapshot().relative(unit.file().path()) + " has changed since it was read");
    }
    SortedMap<Integer, Occurrence> byOffset = new TreeMap<>();
    IntFunction<Occurrence> at =
        offset -> byOffset.computeIfAbsent(offset, key -> empty(unit, offset, name, Part.WHOLE));
    for (Decl decl : unit.named(name)) {
      boolean isWritten = !decl.has(Flag.GENERATED) || text.text().startsWith(name, decl.nameAt());
      if (isWritten && decl.kind() != Kind.EXTENSION && decl.kind() != Kind.NARROWING) {
        at.apply(decl.nameAt()).declared().add(decl);
      }
    }
    for (int expr : unit.references(name)) {
      at.apply(unit.exprs().offset(expr))
          .references()
          .add(new Occurrence.Reference(expr, own.bind(unit, expr)));
    }
    Places places = new Places(new ArrayList<>(), new ArrayList<>());
    for (Occurrence each : byOffset.values()) {
      places.occurrences.addAll(splits ? split(each) : List.of(each));
    }
    for (int offset : text.find(name, ignoreCase)) {
      if (!byOffset.containsKey(offset)) {
        places.words.add(new Word(unit.file().path(), unit, text, offset, name));
      }
    }
    return places;
  }

  /** A shorthand's key and value; any other occurrence whole. */
  private static List<Occurrence> split(Occurrence whole) {
    if (whole.declared().size() + whole.references().size() < 2) {
      return List.of(whole);
    }
    Occurrence key = empty(whole.unit(), whole.offset(), whole.name(), Part.KEY);
    Occurrence value = empty(whole.unit(), whole.offset(), whole.name(), Part.VALUE);
    for (Decl decl : whole.declared()) {
      if (decl.kind() == Kind.ALIAS || decl.scope().kind().isClassLike()) {
        return List.of(whole);
      }
      (RenameRules.isMember(decl) ? key : value).declared().add(decl);
    }
    for (Occurrence.Reference each : whole.references()) {
      (whole.unit().exprs().is(each.expr(), Op.NAME) ? value : key).references().add(each);
    }
    return isEmpty(key) || isEmpty(value) ? List.of(whole) : List.of(key, value);
  }

  private static Occurrence empty(Unit unit, int offset, String name, Part part) {
    return new Occurrence(unit, offset, name, part, new ArrayList<>(1), new ArrayList<>(1));
  }

  private static boolean isEmpty(Occurrence each) {
    return each.declared().isEmpty() && each.references().isEmpty();
  }
}
