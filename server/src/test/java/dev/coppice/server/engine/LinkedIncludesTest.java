package dev.coppice.server.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkedIncludesTest {
  @Test
  void anIncludeThroughALinkLeadsToTheRealFileAndNotToANamesake(@TempDir Path scratch)
      throws IOException {
    try (Bench bench = new Bench(scratch)) {
      bench.write("arm/cpu.h", "");
      bench.write("x86/cpu.h", "");
      bench.link("boot/cpu.h", "../x86/cpu.h");
      bench.link("include/arch", "../x86");
      bench.write("boot/beside.c", "#include \"cpu.h\"\n");
      bench.write("src/below.c", "#include <arch/cpu.h>\n");
      bench.write("src/option.c", "#include <cpu.h>\n");
      bench.write(
          "compile_commands.json",
          """
          [{"directory": ".", "file": "src/below.c", "command": "cc -Iinclude"},
           {"directory": ".", "file": "src/option.c", "command": "cc -Iinclude/arch"}]
          """);
      bench.index();
      assertThat(bench.edges("boot/beside.c")).containsExactly("x86/cpu.h import");
      assertThat(bench.edges("src/below.c")).containsExactly("x86/cpu.h import");
      assertThat(bench.edges("src/option.c")).containsExactly("x86/cpu.h import");
    }
  }
}
