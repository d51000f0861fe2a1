package dev.coppice.server.language.web;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.PathImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells the URLs of pages and stylesheets, and what Sass loads. */
public class WebImports extends PathImports {
  /** A path with an ending, so a file and no route, and then any query or fragment. */
  private static final String FILE =
      "([^\\s\"'()<>?#{}$]{1,500}\\.\\w{1,8}(?:[?#][^\\s\"'()<>]*+)?)";

  private static final Pattern IN_SHEET =
      Pattern.compile("\\burl\\(\\s*+[\"']?" + FILE + "[\"']?\\s*\\)");
  private static final Pattern IN_PAGE =
      Pattern.compile("\\s(?:src|href|poster)\\s*=\\s*+[\"']" + FILE + "[\"']");
  private static final Pattern SASS_FILE = Pattern.compile("_?(.*?)(\\.import)?\\.(s[ac]ss|css)");

  public WebImports(Binder binder) {
    super(binder);
  }

  @Override
  protected List<String> spellings(Redirect redirect) {
    String written = redirect.written();
    String path = written.strip().split("[?#]", 2)[0];
    String tail = written.strip().substring(path.length());
    Path goal = styled(redirect.goal(), redirect.target(), path);
    List<String> found = new ArrayList<>();
    if (!isDotted(path)) {
      found.add(path);
    }
    Path base = redirect.folder();
    String within = redirect.source().within();
    if (redirect.source().is(ScriptForm.URL) && !within.isEmpty()) {
      base =
          Objects.requireNonNullElse(PathProbe.join(base, within.replaceFirst("[^/]*$", "")), base);
    }
    String beside =
        isDotted(path) && !path.startsWith("..") ? dotted(base, goal) : relative(base, goal);
    Path place = styled(redirect.target(), redirect.target(), path);
    if (!isDotted(path) && !place.equals(PathProbe.join(redirect.from().folder(), path))) {
      found.addAll(byAnalogy(path, place, redirect.moved(), goal));
    }
    // In a component, only a leading dot tells the bundler that it is a file.
    found.add(redirect.from().language().isComponent() ? dotted(base, goal) : beside);
    found.add(dotted(base, redirect.goal()));
    boolean encodes = redirect.source().is(ScriptForm.URL) && !path.contains(" ");
    return found.stream().map(each -> (encodes ? each.replace(" ", "%20") : each) + tail).toList();
  }

  @Override
  protected boolean mayHaveOtherPaths(SourceFile file) {
    return isPage(file) || file.language().family() == Language.CSS;
  }

  @Override
  protected List<Import> otherPaths(Rewrite file) {
    List<Import> found = new ArrayList<>();
    if (isPage(file.file()) || file.file().language().family() == Language.CSS) {
      found.addAll(matches(file, IN_SHEET, ScriptForm.URL));
    }
    if (isPage(file.file())) {
      found.addAll(matches(file, IN_PAGE, ScriptForm.URL));
    }
    return found;
  }

  /** Sass's load paths and the place where a page is served are not known. */
  @Override
  protected void rebase(Move move, Rewrite file, Import each) {
    if (!each.implicit() && each.within().isEmpty()) {
      super.rebase(move, file, each);
    }
  }

  private static boolean isPage(SourceFile file) {
    return file.language() == Language.HTML || file.language().isComponent();
  }

  /** A stylesheet's path, less what the written one leaves out of its target's. */
  private static Path styled(Path file, Path target, String written) {
    String last = written.substring(written.lastIndexOf('/') + 1);
    String name = String.valueOf(file.getFileName());
    Matcher sheet = SASS_FILE.matcher(name);
    if (!sheet.matches()) {
      return file;
    }
    boolean hasEnding = SASS_FILE.matcher(last).matches();
    if (sheet.group(1).equals("index") && !last.matches("_?index\\b.*") && !hasEnding) {
      return Objects.requireNonNullElse(file.getParent(), file);
    }
    boolean hidesUnderscore =
        !last.startsWith("_")
            && !name.endsWith(".css")
            && (!hasEnding || String.valueOf(target.getFileName()).startsWith("_"));
    return file.resolveSibling(
        name.substring(
            hidesUnderscore ? sheet.start(1) : 0, hasEnding ? name.length() : sheet.end(1)));
  }
}
