package dev.coppice.server.workspace;

import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/**
 * Keeps JGit to reading. Left alone, it runs {@code git} to find the system's settings, and writes
 * probes into a repository to measure the clock of its disk.
 */
public final class InertGit extends SystemReader.Delegate {
  private InertGit() {
    super(SystemReader.getInstance());
  }

  public static synchronized void install() {
    if (!(SystemReader.getInstance() instanceof InertGit)) {
      SystemReader.setInstance(new InertGit());
    }
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  /** Has no file, and no settings but the answers that spare the probes. */
  private static final class Fixed extends FileBasedConfig {
    Fixed(FS fs) {
      super(null, null, fs);
    }

    @Override
    public @Nullable String getString(String section, String subsection, String name) {
      return section.equals("filesystem") ? "2 seconds" : null;
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }
  }
}
