package dev.coppice.server.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file without an ending follows its first line, on the disk and in a buffer. */
class ScriptsTest {
  private static final String PYTHON = "#!/usr/bin/env python3\ndef coil(): pass\n";
  private static final String NODE = "#!/usr/bin/env node\nfunction loop() {}\n";
  private static final String PERL = "#!/usr/bin/perl\nsub pearl {}\n";

  @TempDir Path scratch;

  @Test
  void onTheDisk() throws IOException {
    try (Bench bench = new Bench(scratch)) {
      Path tool = bench.write("tool", PYTHON);
      bench.index();
      assertThat(bench.symbols()).containsExactly("coil");
      bench.engine.save(bench.write("tool", NODE));
      assertThat(bench.symbols()).containsExactly("loop");
      bench.write("tool", PERL);
      bench.engine.changed(List.of(tool));
      assertThat(bench.symbols()).isEmpty();
    }
  }

  @Test
  void aSearchDuringTheFirstIndexFindsOne() throws IOException {
    try (Bench bench = new Bench(scratch)) {
      for (int i = 0; i < 1000; i++) {
        bench.write("bin/tool" + i, NODE + "// " + i);
      }
      bench.write("bin/coil", PYTHON);
      bench.restart();
      assertThat(bench.symbols(Need.search("coil"))).contains("coil");
    }
  }

  @Test
  void inABuffer() throws IOException {
    try (Bench bench = new Bench(scratch)) {
      Path tool = bench.write("tool", PERL);
      bench.index();
      bench.engine.open(tool, NODE);
      assertThat(bench.symbols()).containsExactly("loop");
      bench.engine.save(bench.write("tool", PYTHON));
      assertThat(bench.symbols()).containsExactly("loop");
      bench.engine.close(tool);
      assertThat(bench.symbols()).containsExactly("coil");
    }
  }
}
