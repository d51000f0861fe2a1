package dev.coppice.server.query.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.query.assist.Structure.Content;
import dev.coppice.server.query.assist.Structure.Fold;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssistTest {
  private static final String OVEN =
      """
      --- shop/Oven.java
      package shop;

      import java.util.List;
      import java.util.Map;

      class Oven {
        private int secret;

        /**
         * Bakes a tray.
         *
         * @param minutes how long
         */
        @Deprecated
        int bake(
            String tray, int minutes) {
          return minutes;
        }

        int bake(String tray) { return 0; }
      }
      --- shop/Use.java
      package shop;
      import org.flour.Sack;
      class Use {
        void run(Oven oven) {
          int ovenCount = 1;
      """;

  @TempDir Path folder;

  @Test
  void hoverShowsSignatureAndDocComment() {
    Hover hover = Hover.at(use("oven.«here»bake(\"a\", 2);").cursor("here"));
    assertThat(hover.code()).isEqualTo("@Deprecated\nint bake(\n    String tray, int minutes)");
    assertThat(hover.note()).isEqualTo("In shop.Oven");
    assertThat(hover.documentation()).isEqualTo("Bakes a tray.\n\n@param minutes how long");
  }

  @Test
  void hoverNamesAnExternalPackageAndAnInferredType() {
    assertThat(Hover.at(use("«here»Sack sack;").cursor("here")).note()).isEqualTo("From org.flour");
    assertThat(Hover.at(use("var «here»same = oven;").cursor("here")).note())
        .isEqualTo("Type Oven");
  }

  @Test
  void completesMembersAfterABareDot() {
    assertThat(completions("oven.«here»")).startsWith("bake").doesNotContain("secret", "ovenCount");
    assertThat(completions("oven.«here»\n    ovenCount++;")).startsWith("bake");
  }

  @Test
  void completesNamesInScopeNearestFirst() {
    assertThat(completions("int sum = ov«here»; int overLater;"))
        .containsExactly("oven", "ovenCount", "Oven");
  }

  @Test
  void completesPhpVariablesAfterTheirDollarSign() {
    String code = "--- a.php\n<?php class Oven {}\nfunction f($oven) { $ov«here»; }\n";
    assertThat(Completions.at(Fixture.in(folder, code).cursor("here")).items())
        .extracting(Completions.Item::name)
        .containsExactly("oven");
  }

  @Test
  void completesRubyInstanceVariablesWithTheirSign() {
    String code = "--- a.rb\nclass A\n  def hot? = @heat = 1\n  def f = @h«here»\nend\n";
    Fixture fixture = Fixture.in(folder, code);
    assertThat(Completions.at(fixture.cursor("here")).items())
        .extracting(Completions.Item::name)
        .containsExactly("@heat");
  }

  @Test
  void signatureHelpFollowsAHalfTypedCall() {
    Signatures help = Signatures.at(use("oven.bake(\"a, b\", «here»").cursor("here"));
    Signatures.Signature active = help.overloads().get(help.active());
    Signatures.Span span = active.parameters().get(active.active());
    assertThat(help.overloads()).hasSize(2);
    assertThat(active.label()).isEqualTo("int bake(String tray, int minutes)");
    assertThat(active.label().substring(span.start(), span.end())).isEqualTo("int minutes");
  }

  @Test
  void foldsImportsCommentsAndBodies() {
    Fixture fixture = use("");
    assertThat(new Structure(fixture.snapshot(), fixture.file("shop/Oven.java")).folds())
        .containsExactly(
            new Fold(2, 3, Content.IMPORTS),
            new Fold(5, 19, Content.CODE),
            new Fold(8, 12, Content.COMMENT),
            new Fold(14, 15, Content.CODE),
            new Fold(15, 16, Content.CODE));
  }

  @Test
  void selectionsNest() {
    Fixture fixture = use("");
    assertThat(new Structure(fixture.snapshot(), fixture.file("shop/Oven.java")).selections(16, 12))
        .endsWith(new Range(15, 32, 17, 3), new Range(16, 4, 16, 19), new Range(16, 11, 16, 18));
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, OVEN + "    " + code + "\n  }\n}\n");
  }
}
