package dev.coppice.server.language.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CTest {
  private static final String OVEN =
      """
      --- include/oven.h
      #define MAX_HEAT 250 /* degrees */
      namespace kitchen {
      struct Oven {
        /** Bakes a tray. */
        KITCHEN_API bool bake(const char* tray, int minutes);
        int heat;
      };
      }
      --- oven.cc
      #include "oven.h"
      bool kitchen::Oven::bake(const char* tray, int minutes) { return true; }
      --- main.cc
      #include <oven.h>
      void cook(kitchen::Oven* oven, std::unique_ptr<kitchen::Oven> owned) {
      """;

  @TempDir Path folder;

  @Test
  void completesWhileTyping() {
    assertThat(completions("oven->«here»")).containsExactlyInAnyOrder("bake", "heat");
    assertThat(completions("owned->«here»\n  int next = 1;"))
        .containsExactlyInAnyOrder("bake", "heat");
    assertThat(completions("if (oven->he«here»")).containsExactly("heat");
    assertThat(completions("kitchen::«here»")).containsExactly("Oven");
    assertThat(completions("int heat = MAX_«here»")).containsExactly("MAX_HEAT");
  }

  @Test
  void describesCallsAndMacros() {
    Signatures help = Signatures.at(use("oven->bake(\"a\", «here»").cursor("here"));
    assertThat(help.overloads().get(0).label()).contains("bake(const char* tray, int minutes)");
    assertThat(help.overloads().get(0).active()).isEqualTo(1);
    assertThat(Hover.at(use("oven->«here»bake(\"a\", 1);").cursor("here")).documentation())
        .isEqualTo("Bakes a tray.");
    assertThat(Hover.at(use("return «here»MAX_HEAT;").cursor("here")).code())
        .isEqualTo("#define MAX_HEAT 250");
  }

  @Test
  void tellsDeclarationsFromDefinitions() {
    Fixture fixture = use("oven->«here»bake(\"a\", 1);");
    assertThat(Definitions.decls(fixture.cursor("here"), true).exact())
        .map(Decl::file)
        .containsExactly(fixture.file("include/oven.h"));
    assertThat(Definitions.decls(fixture.cursor("here"), false).exact())
        .map(Decl::file)
        .containsExactly(fixture.file("oven.cc"));
  }

  @Test
  void readsAFileWithAByteOrderMarkAndWindowsLineEnds() {
    Fixture fixture = use("");
    fixture.put(
        "saved.c",
        "\uFEFF#include \"oven.h\"\r\n#define É(x) \\\r\n  int x; // é\r\nint after(void) {}\r\n");
    assertThat(Languages.edges(fixture.snapshot()).of(fixture.file("saved.c"))).hasSize(1);
    assertThat(Outline.of(fixture.file("saved.c").unit()))
        .map(Outline::name)
        .containsExactly("É", "after");
  }

  @Test
  void aBrokenDatabaseIsOneProblemAndTheRestResolves() {
    Fixture fixture = use("");
    fixture.put("compile_commands.json", "[\n{\"file\": \"main.cc\"},\n{\"file\" \"oven.cc\"}\n]");
    assertThat(Languages.problems(fixture.snapshot())).map(Problem::line).containsExactly(2);
    assertThat(Languages.edges(fixture.snapshot()).of(fixture.file("main.cc"))).hasSize(1);
  }

  @Test
  void findsACommonlyNamedFieldThroughIncludesAndInFragments() {
    Fixture fixture = use("oven->«here»heat = 1;");
    for (int i = 0; i < 250; i++) {
      fixture.put("others/" + i + ".c", "#include <stdio.h>\nint f(int heat) { return heat; }");
    }
    fixture.put("all.h", "#include <oven.h>\n#include \"fragment.inl\"");
    fixture.put("deep/far.cc", "#include <all.h>\nint f(kitchen::Oven o) { return o.heat; }");
    fixture.put("fragment.inl", "int g(kitchen::Oven o) { return o.heat; }");
    fixture.put("unity/all.cc", "#include <oven.h>\n#include \"part.cc\"");
    fixture.put("unity/part.cc", "int h(kitchen::Oven o) { return o.heat; }");
    Cursor cursor = fixture.cursor("here");
    assertThat(References.of(cursor.binder(), cursor.subjects()).exact())
        .map(use -> fixture.snapshot().relative(use.file().path()))
        .containsExactly(
            "deep/far.cc", "fragment.inl", "include/oven.h", "main.cc", "unity/part.cc");
  }

  @Test
  void readsCodeThatIsNestedDeeply() {
    int depth = 400;
    Fixture fixture =
        use(
            "{".repeat(depth)
                + "CHECK("
                + "(".repeat(depth)
                + "oven->«here»heat"
                + ")".repeat(depth)
                + ";);"
                + "}".repeat(depth));
    assertThat(Definitions.decls(fixture.cursor("here"), false).exact())
        .map(Decl::name)
        .containsExactly("heat");
  }

  @Test
  void findsEveryDeclarationOfAFunction() {
    Fixture fixture = use("int «here»shared(); shared();");
    for (int i = 0; i < 40; i++) {
      fixture.put("others/" + i + ".cc", "int shared();");
    }
    assertThat(Definitions.decls(fixture.cursor("here"), true).exact()).hasSize(41);
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, OVEN + "  " + code + "\n}\n");
  }
}
