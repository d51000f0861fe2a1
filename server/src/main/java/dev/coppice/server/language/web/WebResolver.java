package dev.coppice.server.language.web;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the URLs of pages and stylesheets as a browser would, with the workspace as the site. */
public final class WebResolver implements Resolver {
  private static final Pattern REMOTE =
      Pattern.compile("(?:[a-zA-Z][\\w+.-]*:)?//([^/?#]*).*", Pattern.DOTALL);
  private static final Pattern NO_FILE =
      Pattern.compile("|#.*|[a-zA-Z][\\w+.-]*:.*", Pattern.DOTALL);
  private static final Pattern TEMPLATE = Pattern.compile("[{<]|^[%@]\\w+[%.]");
  private static final Pattern SOURCE = Pattern.compile("\\.(tsx?|mts|jsx)$");

  /** Below a project, the folders that servers and bundlers commonly serve as the site's root. */
  private static final List<String> SERVED = List.of("", "public", "static");

  private final Snapshot layout;

  public WebResolver(Snapshot layout) {
    this.layout = layout;
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String url = wanted.specifier();
    if (TEMPLATE.matcher(url).find()) {
      return new Resolution.Unresolved("a template fills this address in");
    }
    String base = wanted.within();
    if (!url.startsWith("/") && !NO_FILE.matcher(url).matches()) {
      url = base.substring(0, base.lastIndexOf('/') + 1) + url;
    }
    Matcher remote = REMOTE.matcher(url);
    if (remote.matches()) {
      return new Resolution.External(remote.group(1));
    }
    try {
      return NO_FILE.matcher(url).matches()
          ? Resolution.NOTHING
          : local(from, wanted, PathProbe.pathOfUrl(url));
    } catch (InvalidPathException e) {
      return new Resolution.Unresolved("no file can have this name");
    }
  }

  private Resolution local(SourceFile from, Import wanted, String path) {
    List<Path> candidates = new ArrayList<>();
    if (path.startsWith("/")) {
      // Which folder is served is not written anywhere, so the nearest that has the file counts.
      for (Path folder = from.folder();
          folder != null && layout.rootOf(folder) != null;
          folder = folder.getParent()) {
        for (String served : SERVED) {
          candidates.add(folder.resolve(served).resolve("." + path).normalize());
        }
      }
    } else {
      candidates.add(from.folder().resolve(path).normalize());
      candidates.add(from.folder().resolve(path + ".css").normalize()); // As bundlers allow.
    }
    for (Path candidate : candidates) {
      SourceFile file = layout.file(candidate);
      if (file != null) {
        return Resolution.of(file, wanted);
      }
    }
    for (Path candidate : candidates) {
      Path real = layout.disk().real(candidate);
      if (real != null) {
        SourceFile linked = layout.file(real);
        return linked == null ? new Resolution.Unindexed(real) : Resolution.of(linked, wanted);
      }
    }
    return missing(from, path, candidates);
  }

  private static Resolution missing(SourceFile from, String path, List<Path> candidates) {
    boolean inSheet = from.language() != Language.HTML;
    boolean bare = !path.startsWith(".") && !path.startsWith("/");
    if (inSheet
        && bare
        && (path.startsWith("~") || path.startsWith("@") || !path.endsWith(".css"))) {
      return packageOf(path.startsWith("~") ? path.substring(1) : path);
    }
    // A page's address is relative to where it is served, which may not be where it lies. But
    // only a bundler serves a source file, and from where that lies.
    boolean sure = inSheet ? path.startsWith(".") : SOURCE.matcher(path).find();
    return new Resolution.Unresolved("no such file", sure, candidates.subList(0, 1));
  }

  static Resolution packageOf(String path) {
    String[] parts = path.split("/", -1);
    boolean scoped = parts[0].startsWith("@") && parts.length > 1;
    return new Resolution.External(scoped ? parts[0] + "/" + parts[1] : parts[0]);
  }
}
