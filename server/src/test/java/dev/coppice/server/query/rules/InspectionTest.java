package dev.coppice.server.query.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.graph.Digraph;
import dev.coppice.worker.facts.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
  private static final String SHOP =
      """
      --- ui/view.ts
      import { total } from '../core/cart';
      export type Look = string;
      export const show = () => total;
      --- core/cart.ts
      import type { Look } from '../ui/view';
      import fs from 'node:fs';
      import { S3 } from '@aws-sdk/client-s3';
      export const total: Look = fs.x + S3;
      --- core/cart.test.ts
      import '../ui/view';
      """;

  @TempDir Path folder;

  @Test
  void onlyLoadTimeImportsOfScriptsAndPythonCloseACycle() {
    String files =
        """
        --- a.js
        import './b.js';
        --- b.js
        import './a.js';
        import './lazy.js';
        --- lazy.js
        import('./a.js');
        --- A.java
        class A { B b; }
        --- B.java
        class B { A a; }
        """;
    assertThat(check(files + SHOP, ""))
        .containsExactly(
            "a.js:1 Import cycle: a.js -> b.js -> a.js",
            "b.js:1 Import cycle: b.js -> a.js -> b.js");
    assertThat(check(files, "{'cycles': '*.java'}"))
        .hasSize(2)
        .allMatch(each -> each.contains(".java"));
    assertThat(check(files, "{'cycles': ['!a.js']}")).singleElement().asString().startsWith("b.js");
    assertThat(check(files, "{'cycles': false}")).isEmpty();
  }

  @Test
  void anImportIsBrokenOnlyWithNothingOnDisk() {
    String files =
        "--- a.js\nimport './logo.svg';\nimport 'react';\nimport './gone';\n--- logo.svg\n";
    assertThat(check(files, "")).containsExactly("a.js:3 Cannot find ./gone: no such file");
    assertThat(
            check(
                files
                    + "--- sub/b.js\nimport './x';\n--- sub/.coppice.json\n{\"brokenImports\": true}",
                "{'brokenImports': false}"))
        .containsExactly("sub/b.js:1 Cannot find ./x: no such file");
  }

  @Test
  void layersHoldForEveryKindUnlessToldOtherwise() {
    assertThat(rule("'layers': ['ui', 'core'], 'except': '**/*.test.ts', 'reason': 'Ask first'"))
        .containsExactly("core/cart.ts:1 May not import ui/view.ts: core lies below ui. Ask first");
    assertThat(rule("'layers': ['./ui/', ['core/**']], 'kinds': 'import'"))
        .singleElement()
        .asString()
        .startsWith("core/cart.test.ts:1");
  }

  @Test
  void filesAndPackagesCanBeForbidden() {
    assertThat(
            rule(
                "'from': ['core', '!**/*.test.ts'], 'forbid': 'ui', 'forbidPackages': ['fs', '@aws-sdk/*', 'f']"))
        .containsExactly(
            "core/cart.ts:1 May not import ui/view.ts: it is forbidden in core",
            "core/cart.ts:2 May not import node:fs: it is forbidden in core",
            "core/cart.ts:3 May not import @aws-sdk/client-s3: it is forbidden in core");
  }

  @Test
  void aPackageIsForbiddenWithAllThatLiesInIt() {
    String files =
        """
        --- A.java
        import java.sql.rowset.Row;
        import java.sqlite.Lite;
        class A {}
        --- a.js
        import 'lodash.debounce';
        import 'lodash/fp';
        --- a.py
        from os import path
        import os
        """;
    assertThat(check(files, "{'rules': [{'forbidPackages': ['java.sql', 'lodash', 'os.path']}]}"))
        .map(each -> each.substring(0, each.indexOf(' ')))
        .containsExactly("A.java:1", "a.js:2", "a.py:1");
  }

  @Test
  void modulesAreTheFoldersThatMatch() {
    assertThat(rule("'independent': '*/'"))
        .hasSize(3)
        .contains("ui/view.ts:1 May not import core/cart.ts: ui must be independent of core");
    assertThat(rule("'noCycles': '*'"))
        .containsExactly(
            "core/cart.test.ts:1 Cycle between modules: core -> ui -> core",
            "ui/view.ts:1 Cycle between modules: ui -> core -> ui");
    assertThat(rule("'noCycles': '**/', 'except': '**/*.test.ts'")).isEmpty();
  }

  @Test
  void aGoImportIsOneFindingHoweverManyFilesItsPackageHas() {
    String files =
        "--- go.mod\nmodule m\n--- a/a.go\npackage a\nimport \"m/b\"\n--- b/x.go\npackage b\n--- b/y.go\npackage b\n";
    assertThat(check(files, "{'rules': [{'layers': ['b', 'a']}]}"))
        .containsExactly("a/a.go:2 May not import b: a lies below b");
  }

  @Test
  void commentsAndWindowsLineEndsChangeNothing() {
    assertThat(
            check(SHOP, "// Ours\r\n{'rules': [ /* one */\r\n{'layers': ['ui', 'core',],},\r\n]}"))
        .hasSize(2);
  }

  @Test
  void aSyntaxErrorIsToldInPlainWordsWithItsLine() {
    Map.of(
            "{'rules': [\n{} {}]}", "expected a comma or ]",
            "{'rules': [\n{'name' 'a'}]}", "expected a colon after the key",
            "{'rules': [\n{'name': }]}", "expected a value",
            "{'rules': [\n{}\n\n", "it ends before a closing } or ]",
            "{\nrules: []}", "unexpected text; keys and strings need double quotes")
        .forEach(
            (text, cause) ->
                assertThat(check(SHOP, text))
                    .singleElement()
                    .asString()
                    .startsWith("line 2 ")
                    .contains("not valid JSON: " + cause));
  }

  @Test
  void whateverCouldPassByMistakeIsAFaultWithItsLine() {
    Map.of(
            "'layer': ['ui', 'core']", "unknown key \"layer\"",
            "'layers': ['ui', 'cor']", "\"cor\" matches no source file",
            "'layers': ['**', 'core']", "in a layer above",
            "'layers': 'ui'", "at least two layers",
            "'forbid': 'ui', 'forbid': 'core'", "given twice",
            "'forbid': []", "empty",
            "'forbid': ['ui', '!ui/*']", "exclude every file",
            "'independent': 'ui'", "at least two modules",
            "'noCycles': '*', 'kinds': 'types'", "expected import",
            "'forbid': 'ui' 'core'", "not valid JSON: expected a comma or }")
        .forEach(
            (members, fault) ->
                assertThat(check(SHOP, "{'rules': [\n\n{" + members + "}]}"))
                    .singleElement()
                    .asString()
                    .startsWith("line 3 ")
                    .contains(fault));
    assertThat(rule("'from': 'ui'")).singleElement().asString().contains("exactly one of");
    assertThat(check(SHOP, "[]")).singleElement().asString().startsWith("line 1 ");
  }

  @Test
  void theSchemaHasTheKeysThatAreRead() throws IOException {
    JsonObject schema =
        JsonParser.parseString(Files.readString(Path.of("src/main/resources/coppice.schema.json")))
            .getAsJsonObject();
    JsonObject rule = schema.getAsJsonObject("definitions").getAsJsonObject("rule");
    assertThat(schema.getAsJsonObject("properties").keySet()).hasSameElementsAs(ConfigReader.KEYS);
    assertThat(rule.getAsJsonObject("properties").keySet())
        .hasSameElementsAs(ConfigReader.RULE_KEYS);
  }

  @Test
  void anEdgeClosesACycleExactlyIfAChainLeadsBack() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      int[][] targets = new int[1 + random.nextInt(12)][];
      Arrays.setAll(
          targets,
          from ->
              random
                  .ints(random.nextInt(3), 0, targets.length)
                  .filter(to -> to != from)
                  .distinct()
                  .sorted()
                  .toArray());
      Digraph graph = new Digraph(targets);
      Rings rings = new Rings(graph);
      for (int from = 0; from < targets.length; from++) {
        for (int to : targets[from]) {
          int[] back = graph.path(to, from);
          assertThat(rings.closes(from, to)).isEqualTo(back.length > 0);
          if (back.length > 0) {
            int[] loop = rings.loop(from, to);
            assertThat(loop).startsWith(from, to).hasSameSizeAs(back);
            for (int i = 0; i < loop.length; i++) {
              assertThat(targets[loop[i]]).contains(loop[(i + 1) % loop.length]);
            }
          }
        }
      }
    }
  }

  private List<String> rule(String members) {
    return check(SHOP, "{'rules': [{" + members + "}]}");
  }

  private List<String> check(String files, String config) {
    Fixture fixture = Fixture.in(folder, files);
    fixture.put(Config.FILE_NAME, config.replace('\'', '"'));
    Snapshot snapshot = fixture.snapshot();
    List<String> lines = new ArrayList<>();
    Config.of(snapshot)
        .problems()
        .forEach(each -> lines.add("line " + (each.line() + 1) + " " + each.message()));
    for (Finding each :
        Inspection.of(
            snapshot,
            snapshot.files(EnumSet.allOf(Language.class)),
            new Budget(Cancellation.NEVER))) {
      lines.add(
          snapshot.relative(each.file().path())
              + ":"
              + (each.range().line() + 1)
              + " "
              + each.explanation().get().message());
    }
    return lines;
  }
}
