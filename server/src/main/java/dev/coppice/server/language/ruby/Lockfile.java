package dev.coppice.server.language.ruby;

import com.google.common.base.Enums;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the gems that a {@code Gemfile.lock} pins. A line that it cannot read is passed over. */
final class Lockfile {
  /** A name and a version hold no slash, so they cannot lead out of a folder of gems. */
  private static final Pattern SPEC =
      Pattern.compile(" {4}(\\w[\\w.-]*+) \\((\\w[\\w.-]*+)\\)\\s*+");

  private static final Pattern SETTING = Pattern.compile(" {2}(remote|revision): (.++)");

  /** Where a gem comes from, as the lock file's headings say it. */
  enum Source {
    GEM,
    GIT,
    PATH
  }

  /**
   * One pinned gem. A gem with native code is listed once for each platform.
   *
   * @param version with the platform, if it has one
   * @param remote its server, repository or folder
   */
  record Gem(String name, String version, Source source, String remote, String revision) {}

  private Lockfile() {}

  static List<Gem> read(String text) {
    List<Gem> gems = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    Source source = null;
    for (String line : text.lines().toList()) {
      Matcher spec = SPEC.matcher(line);
      Matcher setting = SETTING.matcher(line);
      if (!line.startsWith(" ")) {
        source = Enums.getIfPresent(Source.class, line.strip()).orNull();
        settings.clear();
      } else if (setting.matches()) {
        settings.put(setting.group(1), setting.group(2).strip());
      } else if (source != null && spec.matches()) {
        gems.add(
            new Gem(
                spec.group(1),
                spec.group(2),
                source,
                settings.getOrDefault("remote", ""),
                settings.getOrDefault("revision", "")));
      }
    }
    return gems;
  }
}
