package dev.coppice.server.language.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Inspection;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupplyTest {
  @TempDir Path folder;

  @Test
  void aPackageThatIsSplitWithAJarLacksOnlyWhatNeitherHas() {
    Machine machine =
        new Machine(
                folder,
                "--- pom.xml\n"
                    + Machine.pom("g:app:1", Machine.uses("g:common:1"))
                    + """

                    --- src/main/java/mill/Server.java
                    package mill;
                    import mill.Sieve;
                    import mill.Wheel;
                    import mill.parts.*;
                    class Server {}
                    """)
            .install("g:common:1");
    Jars.write(
        machine.file("g:common:1", ".jar"),
        Map.of("mill/Sieve.class", "", "mill/parts/Stone.class", ""));
    Snapshot snapshot = machine.fixture.snapshot();
    assertThat(Inspection.of(snapshot, snapshot.files(), machine.budget))
        .map(Finding::target)
        .containsExactly("mill.Wheel");
  }
}
