package dev.coppice.worker.facts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LanguageTest {
  @Test
  void aScriptIsInTheLanguageOfItsInterpreter() {
    assertScripts(
        Language.PYTHON,
        "#!/usr/bin/python",
        "#! /opt/venv/bin/python3.13t -u\r",
        "#!/usr/bin/env -u HOME LANG=C pypy3",
        "#!/usr/bin/env -S uv run --script");
    assertScripts(Language.JAVASCRIPT, "#!/usr/bin/env node", "\uFEFF#!C:\\bin\\node.exe");
    assertScripts(Language.TYPESCRIPT, "#!/usr/bin/env -S npx tsx", "#!/bin/env -S deno run -A");
    assertScripts(Language.RUBY, "#!/usr/bin/ruby2.7 -w", "#!/usr/bin/env bundle exec ruby");
    assertScripts(Language.PHP, "#!/usr/bin/env php", "<?php");
    assertScripts(Language.BASH, "#!/bin/sh -c python", "#!/usr/bin/env bash");
    assertScripts(Language.LUA, "#!/usr/bin/lua5.4");
    assertScripts(null, "", "#!", "#!/usr/bin/perl", "#!/bin/nodemon", "# python", "#![a]");
  }

  @Test
  void anEndingThatNamesALanguageOutweighsTheFirstLine() {
    assertThat(Language.of("a.rb", "#!/usr/bin/python")).isEqualTo(Language.RUBY);
    assertThat(Language.of("a.txt", "<?php")).isNull();
    assertThat(Language.of("a.theme", "\n<?php")).isEqualTo(Language.PHP);
    assertThat(Language.of("a.theme", "[Icon Theme]")).isNull();
  }

  @Test
  void onlyTheCaseOfCMatters() {
    assertThat(Language.ofFileName("a.C")).isEqualTo(Language.CPP);
    assertThat(Language.ofFileName("a.c")).isEqualTo(Language.C);
    assertThat(Language.ofFileName("A.PY")).isEqualTo(Language.PYTHON);
    assertThat(Language.ofFileName("a.cuh")).isEqualTo(Language.CPP);
  }

  private static void assertScripts(Language expected, String... firstLines) {
    for (String line : firstLines) {
      assertThat(Language.of("tool", line + "\nnode\n")).as(line).isEqualTo(expected);
    }
  }
}
