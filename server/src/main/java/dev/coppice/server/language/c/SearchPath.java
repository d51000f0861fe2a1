package dev.coppice.server.language.c;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Library;
import dev.coppice.server.language.c.HeaderScan.Include;
import dev.coppice.worker.facts.Language;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The library folders that a compiler would search, and where includes lead there. Thread-safe. */
final class SearchPath {
  /**
   * One of the folders.
   *
   * @param library its root is the folder's real path
   * @param trusted whether the machine names it, and not only the workspace's database
   * @param ofCpp whether it holds the C++ library
   */
  record Folder(Library library, boolean trusted, boolean ofCpp) {
    Path path() {
      return library.root();
    }
  }

  /** A library's header by its real path. Its scan is null if it cannot be read. */
  record Header(Path path, Library library, @Nullable HeaderScan scan) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Header header && header.path.equals(path);
    }

    @Override
    public int hashCode() {
      return path.hashCode();
    }
  }

  private static final int KEPT_CLOSURES = 1_000;

  private final Disk disk;
  private final List<Folder> folders;
  private final Function<Path, @Nullable HeaderScan> scans;
  private final Map<String, Optional<Header>> bySpecifier = new ConcurrentHashMap<>();
  private final Map<Path, List<Header>> included = new ConcurrentHashMap<>();
  private final Cache<List<Header>, List<Header>> closures =
      CacheBuilder.newBuilder().maximumSize(KEPT_CLOSURES).build();
  private final Supplier<List<Header>> standard = Suppliers.memoize(this::findStandard);

  SearchPath(Disk disk, List<Folder> folders, Function<Path, @Nullable HeaderScan> scans) {
    this.disk = disk;
    this.folders = folders;
    this.scans = scans;
  }

  List<Folder> folders() {
    return folders;
  }

  /** The innermost folder that holds a file. */
  @Nullable Folder folderOf(Path file) {
    return folders.stream()
        .filter(folder -> file.startsWith(folder.path()))
        .max(Comparator.comparingInt(folder -> folder.path().getNameCount()))
        .orElse(null);
  }

  @Nullable Header find(String specifier) {
    return bySpecifier
        .computeIfAbsent(specifier, unused -> Optional.ofNullable(find(specifier, 0)))
        .orElse(null);
  }

  /** Where an include in a library's header leads. */
  @Nullable Header find(Header from, Include include) {
    if (include.next()) {
      return find(include.specifier(), folders.indexOf(folderOf(from.path)) + 1);
    }
    Header beside =
        include.quoted()
            ? at(
                new Folder(from.library, false, false),
                from.path.resolve(".."),
                include.specifier())
            : null;
    return beside != null ? beside : find(include.specifier());
  }

  Header header(Path path, Library library) {
    return new Header(path, library, scans.apply(path));
  }

  /** Some headers and all that they include, in the order in which a compiler would meet them. */
  List<Header> closure(List<Header> start) {
    return closures.asMap().computeIfAbsent(start, this::findClosure);
  }

  private List<Header> findClosure(List<Header> start) {
    Set<Header> seen = new LinkedHashSet<>();
    Deque<Iterator<Header>> open = new ArrayDeque<>(List.of(start.iterator()));
    while (!open.isEmpty()) {
      if (!open.element().hasNext()) {
        open.pop();
        continue;
      }
      Header next = open.element().next();
      if (seen.add(next)) {
        open.push(included.computeIfAbsent(next.path, unused -> includedBy(next)).iterator());
      }
    }
    return List.copyOf(seen);
  }

  /** All that the headers of the standard libraries reach. */
  List<Header> standard() {
    return standard.get();
  }

  private List<Header> findStandard() {
    List<String> names = new ArrayList<>();
    folders.stream()
        .filter(Folder::ofCpp)
        .limit(1)
        .flatMap(main -> disk.list(main.path(), "").stream())
        .map(file -> String.valueOf(file.getFileName()))
        .filter(name -> !name.contains("."))
        .forEach(names::add);
    names.addAll(StandardHeaders.names());
    return closure(names.stream().map(this::find).filter(Objects::nonNull).toList());
  }

  private List<Header> includedBy(Header from) {
    List<Include> includes = from.scan == null ? List.of() : from.scan.includes;
    return includes.stream().map(each -> find(from, each)).filter(Objects::nonNull).toList();
  }

  private @Nullable Header find(String specifier, int firstFolder) {
    for (Folder folder : folders.subList(firstFolder, folders.size())) {
      Header found = at(folder, folder.path(), specifier);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Header at(Folder folder, Path base, String specifier) {
    Path written;
    try {
      written = base.resolve(specifier).normalize();
    } catch (InvalidPathException e) {
      return null;
    }
    Path real =
        written.startsWith(folder.path()) && disk.isFile(written) ? disk.real(written) : null;
    if (real == null) {
      return null;
    }
    Library library = libraryOf(real);
    if (library == null && (folder.trusted || real.startsWith(folder.path()))) {
      // Package managers fill the machine's folders with links to where they keep the files.
      Path root = real.startsWith(folder.path()) ? folder.path() : real.resolve("..").normalize();
      library = isHeaderName(real, false) ? new Library(root.toString(), root, Language.CPP) : null;
    }
    return library == null ? null : header(real, library);
  }

  /** The library that may show a file, given by its real path. */
  @Nullable Library libraryOf(Path real) {
    return folders.stream()
        .map(Folder::library)
        .filter(each -> real.startsWith(each.root()) && isHeaderName(real, each.endless()))
        .max(Comparator.comparingInt(each -> each.root().getNameCount()))
        .orElse(null);
  }

  private static boolean isHeaderName(Path file, boolean endless) {
    String name = String.valueOf(file.getFileName());
    Language language = Language.ofFileName(name);
    return language == null ? endless && !name.contains(".") : language.isKin(Language.CPP);
  }
}
