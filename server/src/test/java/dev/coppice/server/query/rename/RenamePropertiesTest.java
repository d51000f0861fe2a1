package dev.coppice.server.query.rename;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Renames declarations of every fixture at random, to fresh names and to names in use. An exact
 * rename must keep every binding, and renaming back must restore every byte. RENAME_SEED and
 * RENAME_ROUNDS in the environment vary it.
 */
class RenamePropertiesTest {
  private static final long SEED = Long.parseLong(System.getenv().getOrDefault("RENAME_SEED", "1"));
  private static final int ROUNDS =
      Integer.parseInt(System.getenv().getOrDefault("RENAME_ROUNDS", "6"));

  /** A rename makes a shorthand of a key and a value that come to have one name. */
  private static final Pattern UNUSED_SHORTHAND =
      Pattern.compile("\\b(\\w+): (?:ref |mut )*\\1\\b");

  private static int renamed;

  @AfterAll
  static void notAllAreRefused() {
    assertThat(renamed).isPositive();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.coppice.server.language.FixturesTest#fixtures")
  void inFixturesOfBinding(Path source, @TempDir Path folder) throws Exception {
    check(source.getFileName().toString(), Files.readString(source), folder);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.coppice.server.query.rename.RenameCasesTest#cases")
  void inFixturesOfRenaming(String title, String text, @TempDir Path folder) throws Exception {
    check(title, text, folder);
  }

  private static void check(String title, String text, Path folder) throws IOException {
    Fixture fixture = Fixture.in(folder, text);
    Random random = new Random(SEED * 31 + title.hashCode());
    for (int round = 0; round < ROUNDS; round++) {
      List<Decl> decls = declarations(fixture);
      if (!decls.isEmpty()) {
        Decl decl = decls.get(random.nextInt(decls.size()));
        List<Decl> near =
            decls.stream()
                .filter(each -> each.file() == decl.file() && isCapital(each) == isCapital(decl))
                .toList();
        String name =
            round % 2 == 0
                ? decl.name()
                    .replaceFirst(
                        "\\w(?=\\W*$)",
                        decl.name().equals(decl.name().toUpperCase(Locale.ROOT)) ? "$0ZQ" : "$0Zq")
                : near.get(random.nextInt(near.size())).name();
        try {
          thereAndBack(fixture, decl, name);
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(title + ": " + decl + " to " + name + ": " + e, e);
        }
      }
    }
  }

  /** Some syntax is told apart by that convention, so a new name keeps to it. */
  private static boolean isCapital(Decl decl) {
    return Character.isUpperCase(decl.name().charAt(0));
  }

  private static void thereAndBack(Fixture fixture, Decl decl, String name) throws IOException {
    Map<String, String> original = Map.copyOf(fixture.files());
    Set<String> before = bindings(fixture, Map.of());
    Rename there = exact(fixture, decl.file().path(), decl.id(), name);
    if (there == null) {
      return;
    }
    renamed++;
    String old =
        Target.of(
                Languages.binder(fixture.snapshot(), new Budget(Cancellation.NEVER)), List.of(decl))
            .name();
    Map<Path, Path> moves = there.changes().moves();
    apply(fixture, there);
    assertThat(
            Sets.symmetricDifference(
                bindings(fixture, ImmutableBiMap.copyOf(moves).inverse()), before))
        .isEmpty();

    // The way back may be refused: a local that hides another may not be made anew.
    Rename back =
        exact(fixture, moves.getOrDefault(decl.file().path(), decl.file().path()), decl.id(), old);
    if (back != null) {
      apply(fixture, back);
      boolean wasLonghand =
          original.values().stream()
              .flatMap(text -> UNUSED_SHORTHAND.matcher(text).results())
              .anyMatch(each -> each.group(1).equals(old));
      if (!wasLonghand && name.matches(".*Z[qQ].*")) {
        assertThat(Maps.difference(fixture.files(), original).entriesDiffering()).isEmpty();
        assertThat(fixture.files()).hasSameSizeAs(original);
      }
    }
  }

  private static Rename exact(Fixture fixture, Path file, int id, String name) {
    Snapshot snapshot = fixture.snapshot();
    Range at = snapshot.file(file).unit().decl(id).nameRange();
    Cursor cursor =
        Cursor.at(
            snapshot, new Budget(Cancellation.NEVER), snapshot.file(file), at.line(), at.column());
    try {
      Rename rename = Rename.of(Target.of(cursor.binder(), List.of(cursor.unit().decl(id))), name);
      return rename.doubts().isEmpty() ? rename : null;
    } catch (Refusal refusal) {
      return null;
    }
  }

  private static void apply(Fixture fixture, Rename rename) throws IOException {
    rename
        .texts()
        .forEach(
            (file, text) ->
                fixture.put(fixture.nameOf(file), rename.changes().applyTo(file, text)));
    for (Map.Entry<Path, Path> move : rename.changes().moves().entrySet()) {
      Files.delete(move.getKey());
      fixture.put(
          fixture.nameOf(move.getValue()), fixture.files().remove(fixture.nameOf(move.getKey())));
    }
  }

  private static List<Decl> declarations(Fixture fixture) {
    List<Decl> all = new ArrayList<>();
    for (SourceFile file : fixture.snapshot().files(EnumSet.allOf(Language.class))) {
      Unit unit = file.unit();
      for (int id = 1; id < unit.decls().count(); id++) {
        Decl decl = unit.decl(id);
        if (!decl.name().isEmpty()
            && decl.equals(unit.declarationAt(decl.nameAt()))
            && (decl.kind() != Kind.ALIAS || Target.hasOwnName(decl))) {
          all.add(decl);
        }
      }
    }
    return all;
  }

  /** A declaration's line, and how many written ones come before it. */
  private static String placeOf(Decl decl) {
    Unit unit = decl.unit();
    long earlier =
        IntStream.range(1, decl.origin().id())
            .filter(id -> !unit.decls().has(id, Flag.GENERATED))
            .count();
    return (decl.nameRange().line() + 1) + "/" + earlier;
  }

  /** Each exact binding, without names and columns. A rename moves nothing to another line. */
  private static Set<String> bindings(Fixture fixture, Map<Path, Path> formerPaths) {
    Binder binder = Languages.binder(fixture.snapshot(), new Budget(Cancellation.NEVER));
    Function<SourceFile, String> nameOf =
        file -> fixture.nameOf(formerPaths.getOrDefault(file.path(), file.path()));
    Multiset<String> counts = HashMultiset.create();
    Set<String> bindings = new TreeSet<>();
    for (SourceFile file : fixture.snapshot().files()) {
      Unit unit = binder.unit(file);
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        Binding binding = unit.exprs().offset(expr) < 0 ? Binding.ABSENT : binder.bind(unit, expr);
        if (binding.isExact() && binding.hasDecls()) {
          String line =
              nameOf.apply(file)
                  + ":"
                  + (unit.rangeOf(expr).line() + 1)
                  + " -> "
                  + binding.decls().stream()
                      .map(each -> nameOf.apply(each.file()) + ":" + placeOf(each))
                      .sorted()
                      .toList();
          bindings.add(line + " #" + counts.add(line, 1));
        }
      }
    }
    return bindings;
  }
}
