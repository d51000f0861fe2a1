package dev.coppice.server.language.outline;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The files of all outline languages that lie in one package of another ecosystem, or in none. No
 * manifest of theirs is read, so they are not divided any further.
 */
public final class OutlinePackage extends Subproject {
  private static final Pattern NO_FILE = Pattern.compile("");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Arrays.stream(Language.values())
              .filter(language -> language.has(Feature.OUTLINE))
              .collect(toImmutableSet()),
          NO_FILE,
          NO_FILE,
          Set.of(),
          List.of(),
          OutlinePackage::new);

  private final Map<Language, Pattern> tests = new EnumMap<>(Language.class);

  private OutlinePackage(Site site) {
    super(site);
  }

  @Override
  public boolean isTest(SourceFile file) {
    Pattern names =
        tests.computeIfAbsent(
            file.language(),
            each -> Pattern.compile("(.*/)?(" + LanguageTable.of(each).text("tests") + ")"));
    return names.matcher(inventory.snapshot().relative(file.path())).matches();
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return true;
  }
}
