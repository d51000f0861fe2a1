package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The git checkouts that walks have met, kept from one walk to the next. Thread-safe. */
public final class Checkouts {
  private record Question(Checkout checkout, String relative, Path path) {}

  private final Map<String, String> environment;
  private final Supplier<List<Path>> workspace;
  private final Consumer<String> warnings;

  private final Map<Path, Checkout> byTop = new HashMap<>();
  private final List<Question> postponed = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();
  private boolean postpones;

  /** The environment's variables say where the user's configuration is. */
  public Checkouts(
      Map<String, String> environment, Supplier<List<Path>> workspace, Consumer<String> warnings) {
    this.environment = environment;
    this.workspace = workspace;
    this.warnings = warnings;
  }

  /**
   * Until {@link #stopPostponing}, no walk waits for a large index, and what is ignored stays out.
   */
  public synchronized void postponeLargeIndexes() {
    postpones = true;
  }

  /** Returns the paths that were left out meanwhile, and are tracked. */
  public synchronized List<Path> catchUp() {
    List<Path> tracked = new ArrayList<>();
    for (Question each : postponed) {
      if (tracks(each.checkout(), each.relative(), each.path())) {
        tracked.add(each.path());
      }
    }
    postponed.clear();
    return tracked;
  }

  /** Tells whether there is something to {@link #catchUp} on. */
  public synchronized boolean stopPostponing() {
    postpones = false;
    return !postponed.isEmpty();
  }

  /** Compares all with the disk, and tells whether a walk might now find other files. */
  public synchronized boolean refresh() {
    boolean changed = byTop.values().removeIf(Checkout::isOutdated);
    for (Checkout checkout : byTop.values()) {
      changed |= checkout.rereadIndex(this::readIndex);
    }
    return changed;
  }

  /** The folders to watch, so as to know when to {@link #refresh}. */
  public synchronized Set<Path> watchedFolders() {
    Set<Path> folders = new HashSet<>();
    byTop.values().forEach(checkout -> folders.addAll(checkout.watchedFolders()));
    return folders;
  }

  /** The path to look at again when this one has changed: a new checkout has rules of its own. */
  public synchronized Path scopeOf(Path changed) {
    for (Path at = changed; at != null; at = at.getParent()) {
      Path top = at.getParent();
      if (top != null && at.endsWith(GitFolders.DOT_GIT)) {
        return byTop.containsKey(Folders.real(top)) ? Walk.scopeOf(changed) : top;
      }
    }
    return Walk.scopeOf(changed);
  }

  synchronized Checkout at(Path top) {
    return byTop.computeIfAbsent(Folders.real(top), real -> new Checkout(real, environment));
  }

  /** Whether a path is a tracked file or holds one. {@code relative} spells it as git does. */
  synchronized boolean tracks(Checkout checkout, String relative, Path path) {
    if (postpones && (!postponed.isEmpty() || checkout.isSlowToAsk())) {
      postponed.add(new Question(checkout, relative, path));
      return false;
    }
    return checkout.tracked(this::readIndex).contains(relative);
  }

  private TrackedPaths readIndex(Checkout checkout) {
    try {
      return TrackedPaths.read(checkout.folders, checkout.settings.ignoresCase(), workspace.get());
    } catch (IOException e) {
      String warning =
          "cannot read git's index of "
              + checkout.folders.top()
              + ", so tracked files that an ignore rule matches are left out: "
              + e.getMessage();
      if (warned.add(warning)) {
        warnings.accept(warning);
      }
      return TrackedPaths.NONE;
    }
  }
}
