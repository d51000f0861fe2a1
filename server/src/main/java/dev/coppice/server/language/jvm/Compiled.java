package dev.coppice.server.language.jvm;

import com.google.common.base.Suppliers;
import dev.coppice.server.archive.Archive;
import dev.coppice.server.archive.Unpacked;
import dev.coppice.server.archive.Zip;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.workspace.Contents;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A jar or a JDK. Its class files say which types exist. A type is shown by its source where that
 * is installed, and else by a stub. Nothing is opened until it is asked for.
 */
final class Compiled implements Root {
  private static final String CLASS = ".class";
  private static final Pattern LOCAL_CLASS = Pattern.compile("\\$\\d");

  /** What is open of one version of the files. */
  private final class Opened {
    final Archive classes = opener.get();
    final boolean hasKotlin =
        classes.names("META-INF").stream().anyMatch(name -> name.endsWith(".kotlin_module"));
    final Supplier<Unpacked> stubs =
        Suppliers.memoize(
            () -> new Unpacked(cache, label, classes.version(), "stubs " + Reply.Stub.FORMAT));
    final Map<String, Optional<Kind>> publicKinds = new ConcurrentHashMap<>();
    private Optional<SourcesArchive> sources = Optional.empty();
    private boolean looked;

    synchronized @Nullable SourcesArchive sources() {
      if (!looked) {
        sources = sourcesFile.get().map(file -> new SourcesArchive(file, label, cache));
        looked = true;
      }
      return sources.orElse(null);
    }

    synchronized boolean isCurrent() {
      return classes.version().isCurrent() && (sources.isEmpty() || sources.get().isCurrent());
    }
  }

  private final String label;
  private final Supplier<Archive> opener;
  private final Supplier<Optional<Path>> sourcesFile;
  private final Path cache;
  private volatile @Nullable Opened opened;

  Compiled(
      String label, Supplier<Archive> opener, Supplier<Optional<Path>> sourcesFile, Path cache) {
    this.label = label;
    this.opener = opener;
    this.sourcesFile = sourcesFile;
    this.cache = cache;
  }

  @Override
  public Set<String> packages() {
    return open().classes.folders();
  }

  @Override
  public Collection<String> typeNames(String folder) {
    return open().classes.names(folder).stream()
        .filter(name -> name.endsWith(CLASS) && name.indexOf('$') < 0 && name.indexOf('-') < 0)
        .map(name -> name.substring(0, name.length() - CLASS.length()))
        .toList();
  }

  @Override
  public boolean hasType(String folder, String name) {
    if (hasClass(folder, name)) {
      return true;
    }
    // Kotlin's built-in types and type aliases have no class files.
    SourcesArchive kotlin = kotlinSources(folder);
    return kotlin != null && kotlin.mayHaveKotlinType(folder, name);
  }

  @Override
  public @Nullable Kind publicKind(String folder, String name) {
    Opened files = open();
    return files
        .publicKinds
        .computeIfAbsent(
            folder + "/" + name,
            unused -> {
              try {
                return ClassHeader.publicKind(files.classes.read(folder, name + CLASS));
              } catch (IOException e) {
                return Optional.empty();
              }
            })
        .orElse(null);
  }

  @Override
  public @Nullable SourceFile type(String folder, String name, Asker asker) {
    Opened files = open();
    SourcesArchive sources = files.sources();
    SourceFile source = sources == null ? null : sources.type(folder, name, files.hasKotlin, asker);
    if (source != null || !hasClass(folder, name)) {
      return source;
    }
    String entry = (folder.isEmpty() ? "" : folder + "/") + name;
    try {
      Unpacked stubs = files.stubs.get();
      Path stub = stubs.file(entry + ".java", () -> stub(files.classes, folder, name, asker));
      return ClassPath.declaring(
          asker
              .snapshot()
              .environment()
              .files(JvmProjects.unpackedLibrary(stubs.folder()), List.of(stub), asker.budget()),
          folder,
          name);
    } catch (IOException e) {
      asker.budget().note(entry + CLASS + " of " + label + " is left out: " + Contents.reason(e));
      return null;
    }
  }

  @Override
  public List<SourceFile> kotlinFiles(String folder, @Nullable String name, Asker asker) {
    SourcesArchive kotlin = kotlinSources(folder);
    return kotlin == null ? List.of() : kotlin.kotlinFiles(folder, name, asker);
  }

  @Override
  public Collection<String> kotlinNames(String folder) {
    SourcesArchive kotlin = kotlinSources(folder);
    return kotlin == null ? List.of() : kotlin.kotlinNames(folder);
  }

  /** Whether the library with this root folder is made of its files. */
  boolean owns(Path libraryRoot) {
    if (!String.valueOf(libraryRoot.getFileName()).startsWith(Unpacked.prefix(label))) {
      return false;
    }
    SourcesArchive sources = open().sources();
    return libraryRoot.equals(open().stubs.get().folder())
        || (sources != null && libraryRoot.equals(sources.folder()));
  }

  @Override
  public void refresh() {
    Opened known = opened;
    if (known != null && !known.isCurrent()) {
      opened = null;
    }
  }

  /** What cannot be read of it, for the user; empty if nothing is wrong. */
  String damage() {
    Archive classes = open().classes;
    return classes.damage().isEmpty()
        ? ""
        : classes.version().path() + " (" + classes.damage() + ")";
  }

  private boolean hasClass(String folder, String name) {
    List<String> names = open().classes.names(folder);
    return !names.isEmpty() && Collections.binarySearch(names, name + CLASS) >= 0;
  }

  private @Nullable SourcesArchive kotlinSources(String folder) {
    Opened files = open();
    return files.hasKotlin && files.classes.folders().contains(folder) ? files.sources() : null;
  }

  private Opened open() {
    Opened known = opened;
    return known != null ? known : openOnce();
  }

  private synchronized Opened openOnce() {
    Opened known = opened;
    if (known == null) {
      known = new Opened();
      opened = known;
    }
    return known;
  }

  /** Class files are not trusted, so a worker reads them. */
  private static byte[] stub(Archive classes, String folder, String name, Asker asker)
      throws IOException {
    StringJoiner request = new StringJoiner("\n");
    request.add(Base64.getEncoder().encodeToString(classes.read(folder, name + CLASS)));
    String memberPrefix = name + "$";
    for (String each : classes.names(folder)) {
      if (each.startsWith(memberPrefix)
          && each.endsWith(CLASS)
          && !LOCAL_CLASS.matcher(each).find(name.length())) {
        request.add(Base64.getEncoder().encodeToString(classes.read(folder, each)));
        if (request.length() > 4 * Zip.MOST_ENTRY_BYTES) {
          throw new IOException("its member types are too large");
        }
      }
    }
    Reply reply =
        asker.snapshot().sources().parse(Request.Job.STUB, Language.JAVA, request.toString());
    if (reply instanceof Reply.Stub stub) {
      return Contents.utf8(stub.source());
    }
    throw new IOException(((Reply.Failure) reply).reason());
  }
}
