package dev.coppice.server.query.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SymbolSearchTest {
  private static final String WORKSPACE =
      """
      --- src/test/java/lab/ListsTest.java
      package lab;
      class ImmutableList {}
      --- src/main/java/lab/Lists.java
      package lab.core;
      class Lists { int immutableList; void newHashSet() {} void impolite() {} void Étoile() {} }
      class Maps { void newHashMap() {} void newHashSet() {} }
      class ImmutableList {}
      class ImmutableListBuilder {}
      class RegularImmutableList {}
      """;

  @TempDir Path folder;

  @Test
  void ranksByMatchThenStandingThenKind() {
    assertThat(find("ImmutableList"))
        .containsExactly(
            "lab.core ImmutableList",
            "lab ImmutableList",
            "lab.core.Lists immutableList",
            "lab.core ImmutableListBuilder",
            "lab.core RegularImmutableList");
  }

  @Test
  void humpsComeBeforeSubsequences() {
    assertThat(find("imli"))
        .startsWith("lab.core ImmutableList")
        .endsWith("lab.core.Lists impolite");
  }

  @Test
  void qualifiersNameContainersAndPackages() {
    assertThat(find("maps.newhash"))
        .containsExactly("lab.core.Maps newHashMap", "lab.core.Maps newHashSet");
    assertThat(find("core::Lists::newHash")).containsExactly("lab.core.Lists newHashSet");
    assertThat(find("Maps.")).hasSize(2);
    assertThat(find("Sets.newHash")).isEmpty();
  }

  @Test
  void accentsMatchInAnyCase() {
    assertThat(find("étoile")).containsExactly("lab.core.Lists Étoile");
  }

  @Test
  void cuttingKeepsTheBestAndMissesNoSubsequence() {
    Random random = new Random(7);
    StringBuilder text = new StringBuilder();
    for (int file = 0; file < 8; file++) {
      text.append("--- ").append(file % 3 == 0 ? "test/" : "").append("F" + file + ".java\n");
      for (int i = 0; i < 60; i++) {
        text.append("class ").append(word(random, 7)).append(" { int ").append(word(random, 7));
        text.append("; }\n");
      }
    }
    Snapshot snapshot = Fixture.in(folder, text.toString()).snapshot();
    List<Hit> everything = SymbolSearch.find(snapshot, "", Integer.MAX_VALUE);
    for (int round = 0; round < 300; round++) {
      String query = word(random, 4);
      String pattern = ".*" + String.join(".*", query.toLowerCase(Locale.ROOT).split("")) + ".*";
      List<Hit> all = SymbolSearch.find(snapshot, query, Integer.MAX_VALUE);
      assertThat(all.size())
          .as(query)
          .isEqualTo(
              everything.stream()
                  .filter(hit -> hit.name().toLowerCase(Locale.ROOT).matches(pattern))
                  .count());
      assertThat(SymbolSearch.find(snapshot, query, 5))
          .as(query)
          .isEqualTo(all.subList(0, Math.min(5, all.size())));
    }
  }

  @Test
  void theFirstSearchWhichHasNoFiltersFindsTheSame() {
    Random random = new Random(3);
    StringBuilder text = new StringBuilder("--- a.c\n");
    for (int i = 0; i < 400; i++) {
      text.append(i % 3 == 0 ? "struct " : "int ").append(word(random, i % 9 == 0 ? 150 : 9));
      text.append(i % 3 == 0 ? " {};\n" : ";\n");
    }
    Snapshot indexed = Fixture.in(folder, text.toString()).snapshot();
    SourceFile file = indexed.files().get(0);
    for (int round = 0; round < 200; round++) {
      Snapshot.Editor editor = indexed.edit();
      editor.put(file.path(), file.language(), file.summary(), () -> null);
      Snapshot unsearched = editor.build();
      String query = word(random, 7);
      assertThat(SymbolSearch.find(unsearched, query, 8))
          .as(query)
          .isEqualTo(SymbolSearch.find(unsearched, query, 8));
    }
  }

  @Test
  void aLongNameMatchesByItsWordsOnly() {
    Snapshot snapshot =
        Fixture.in(
                folder,
                "--- A.java\nclass A { int MAXIMUM_WAIT_BETWEEN_TWO_CONNECTION_ATTEMPTS_IN_MILLIS; }")
            .snapshot();
    assertThat(SymbolSearch.find(snapshot, "connatt", 5)).hasSize(1);
    assertThat(SymbolSearch.find(snapshot, "mawamil", 5)).hasSize(1);
    assertThat(SymbolSearch.find(snapshot, "xmnts", 5)).isEmpty();
  }

  @Test
  void aTypoIsForgivenUnlessANameStartsWithTheQuery() {
    Snapshot snapshot = Fixture.in(folder, WORKSPACE).snapshot();
    for (String query :
        List.of("ImmutalbeList", "ImmutableLust", "xImmutableList", "mImutableList")) {
      assertThat(despiteTypo(snapshot, query))
          .as(query)
          .startsWith("ImmutableList")
          .contains("ImmutableListBuilder");
    }
    assertThat(despiteTypo(snapshot, "Maps.newHsahSet")).containsExactly("newHashSet");
    assertThat(despiteTypo(snapshot, "newHashS")).containsExactly("newHashSet", "newHashSet");
    assertThat(despiteTypo(snapshot, "Mpa")).isEmpty();
    Snapshot both =
        Fixture.in(folder, "--- a.py\ndef update(): pass\ndef updated_text(): pass").snapshot();
    assertThat(despiteTypo(both, "updte")).containsExactly("update", "updated_text");
    assertThat(despiteTypo(both, "upTe")).startsWith("updated_text");
  }

  @Test
  void theFiltersRuleOutNoTypo() {
    Random random = new Random(11);
    List<String> names = new ArrayList<>();
    StringBuilder text = new StringBuilder("--- A.java\nclass Z {\n");
    for (int i = 0; i < 200; i++) {
      names.add("k" + word(random, 5) + "xYz".charAt(i % 3) + word(random, 5) + "q");
      text.append("int ").append(names.get(i)).append(";\n");
    }
    Snapshot snapshot = Fixture.in(folder, text + "}").snapshot();
    for (String name : names) {
      int at = random.nextInt(name.length() - 1);
      String head = name.substring(0, at);
      for (String query :
          List.of(
              head + name.charAt(at + 1) + name.charAt(at) + name.substring(at + 2),
              head + "w" + name.substring(at + 1),
              head + "w" + name.substring(at),
              head + name.substring(at + 1))) {
        if (names.stream()
            .noneMatch(each -> each.regionMatches(true, 0, query, 0, query.length()))) {
          assertThat(despiteTypo(snapshot, query)).as(query).contains(name);
        }
      }
    }
  }

  @Test
  void aFileOfManySymbolsIsSearchedWithItsNeighbours() {
    StringBuilder text = new StringBuilder("--- small.c\nint reg2999_copy;\n--- registers.h\n");
    for (int i = 0; i < 20_000; i++) {
      text.append("#define REG").append(i).append(" 1\n");
    }
    Snapshot snapshot = Fixture.in(folder, text.toString()).snapshot();

    for (int search = 0; search < 2; search++) {
      assertThat(SymbolSearch.find(snapshot, "REG2999", 2))
          .extracting(Hit::name)
          .containsExactly("REG2999", "reg2999_copy");
    }
    assertThat(snapshot.declaring(Keys.global(Keys.hash(""), Keys.hash("REG19999"))))
        .extracting(SourceFile::stem)
        .containsExactly("registers");
  }

  private static List<String> despiteTypo(Snapshot snapshot, String query) {
    return SymbolSearch.findDespiteTypo(snapshot, query, 1000, any -> true).stream()
        .map(Hit::name)
        .toList();
  }

  private static String word(Random random, int longest) {
    StringBuilder word = new StringBuilder().append("abcABC".charAt(random.nextInt(6)));
    for (int left = random.nextInt(longest); left > 0; left--) {
      word.append("aabbccABC_1".charAt(random.nextInt(11)));
    }
    return word.toString();
  }

  private List<String> find(String query) {
    return SymbolSearch.find(Fixture.in(folder, WORKSPACE).snapshot(), query, 100).stream()
        .map(hit -> hit.container() + " " + hit.name())
        .toList();
  }
}
