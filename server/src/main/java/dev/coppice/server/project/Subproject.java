package dev.coppice.server.project;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Symbols;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One package of the workspace: the files of an ecosystem below a manifest. Code without a manifest
 * of its own kind forms one too. Each ecosystem overrides what its tools and frameworks do. The
 * questions about a file are asked only of the package that holds it. For one thread.
 */
public abstract class Subproject {
  /**
   * Where a package lies.
   *
   * @param parent the nearest package of the same ecosystem above it
   * @param sources its own files by path, without those of packages below it
   */
  public record Site(
      Ecosystem ecosystem,
      Inventory inventory,
      Path folder,
      @Nullable Subproject parent,
      List<SourceFile> sources) {}

  protected final Inventory inventory;
  private final Map<Map.Entry<SourceFile, Pattern>, Boolean> held = new ConcurrentHashMap<>();
  protected final Path folder;
  private final Site site;

  protected Subproject(Site site) {
    this.site = site;
    this.inventory = site.inventory;
    this.folder = site.folder;
  }

  public final Path folder() {
    return folder;
  }

  public final Ecosystem ecosystem() {
    return site.ecosystem;
  }

  public final @Nullable Subproject parent() {
    return site.parent;
  }

  public final List<SourceFile> sources() {
    return site.sources;
  }

  /** The names by which others depend on it. Its folder's path is one anyway. */
  public Collection<String> names() {
    return List.of();
  }

  /** The names, or the folders' paths, of what it declares that it depends on. */
  public Collection<String> dependencies() {
    return List.of();
  }

  /** Whether its runner would run a file. */
  public abstract boolean isTest(SourceFile file);

  /** The files that its runner or its build loads before every test. They may lie anywhere. */
  public Collection<Path> preloaded() {
    return List.of();
  }

  /** Other settings that one of its own files of settings takes over. */
  public Collection<Path> inherited(Path settings) {
    return List.of();
  }

  /** Whether a framework finds a file by itself, so that any test of the application may run it. */
  public boolean isDiscovered(SourceFile file) {
    return false;
  }

  /** Whether a person, a tool or a server starts at a file. */
  public boolean isEntryPoint(SourceFile file) {
    return false;
  }

  /** What a file takes in by this ecosystem's custom, though no import says so. */
  public Collection<Path> companions(SourceFile file) {
    return List.of();
  }

  /** Whether code that loads by name needs the full name, which some text then holds. */
  public boolean loadsByFullNames() {
    return false;
  }

  /** Whether a test may run any code of the package without importing it. */
  public boolean usesWholePackage(SourceFile test) {
    return false;
  }

  /** Whether code outside the workspace may import a file. */
  public abstract boolean isPublic(SourceFile file);

  /** Whether that code can then name one of its top-level declarations. */
  public boolean isExported(Decl decl) {
    return !decl.has(Flag.PRIVATE);
  }

  /** Whether the language or a tool uses a top-level declaration that nothing names. */
  public boolean isImplicitlyUsed(Decl decl) {
    return false;
  }

  /** A path from the package's folder, with forward slashes. */
  protected final String relative(SourceFile file) {
    return folder.relativize(file.path()).toString().replace(File.separatorChar, '/');
  }

  protected final boolean isAmongTests(SourceFile file) {
    return Customs.isAmongTests(inventory.snapshot().relative(file.path()));
  }

  /** The text of a file in its folder; empty if there is none. */
  protected final String text(String name) {
    return inventory.text(folder.resolve(name));
  }

  protected final String text(SourceFile file) {
    return inventory.text(file.path());
  }

  /** Whether a file's text has a match. Each of its declarations may ask, and it is read once. */
  protected final boolean holds(SourceFile file, Pattern wanted) {
    return held.computeIfAbsent(
        Map.entry(file, wanted), unused -> wanted.matcher(text(file)).find());
  }

  /** The files in its folder whose names match. */
  protected final List<Path> files(Pattern name) {
    return inventory.in(folder).stream()
        .filter(each -> name.matcher(Inventory.nameOf(each)).matches())
        .toList();
  }

  protected static boolean mentions(SourceFile file, String... names) {
    for (String name : names) {
      if (file.summary().mentions().mayHold(Keys.hash(name))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a file declares a function of this name, at any depth. */
  protected static boolean declaresFunction(SourceFile file, String name) {
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.kind(row).isFunction() && symbols.names().get(row).equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The first group of each match. */
  protected static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(each -> each.group(1)).toList();
  }
}
