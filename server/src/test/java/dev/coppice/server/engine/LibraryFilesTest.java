package dev.coppice.server.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.cache.CacheFolder;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.search.SymbolSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Library files as the engine reads them: through real workers, and never into the index. */
class LibraryFilesTest {
  private static final String KIT = "node_modules/kit/index.d.ts";
  private static final String DECLARATION = "export declare function spin(): void;";

  @TempDir Path folder;
  private Path root;
  private Engine engine;

  @BeforeEach
  void start() throws IOException {
    root = Files.createDirectory(folder.toRealPath().resolve("shop"));
    write("package.json", "{\"dependencies\": {\"kit\": \"1\"}}");
    write("app.ts", "import { spin } from 'kit';\nspin();");
    engine =
        Engine.start(
            List.of(root),
            Settings.defaults().withWatch(false),
            new CacheFolder(folder.resolve("cache")));
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aMissingPackageIsNamedAndInstallingItNeedsNoRestart() throws IOException {
    assertThat(definition().incomplete()).singleElement().asString().contains("kit", "npm install");
    install(DECLARATION);
    assertThat(definition()).isEqualTo(Answer.exactly(List.of(root.resolve(KIT))));
  }

  @Test
  void anOpenedLibraryFileStaysOutOfTheIndex() throws IOException {
    install(DECLARATION);
    engine.open(root.resolve(KIT), DECLARATION);
    assertThat(engine.whenIdle().join().files()).isEqualTo(1);
    assertThat(SymbolSearch.find(engine.snapshot(), "spin", 10)).isEmpty();
  }

  @Test
  void aFileOverTheLimitCostsItsOwnAnswersAndIsNamed() throws IOException {
    install(DECLARATION + "\n// filler".repeat(2_000_000));
    Answer<Path> answer = definition();
    assertThat(answer.isEmpty()).isTrue();
    assertThat(answer.incomplete())
        .anyMatch(cause -> cause.contains("index.d.ts") && cause.contains("larger than the limit"));
  }

  private void install(String declarations) throws IOException {
    write("node_modules/kit/package.json", "{\"name\": \"kit\"}");
    write(KIT, declarations);
    engine.refresh().join();
  }

  private Answer<Path> definition() {
    return engine
        .query(
            Need.COMPLETE,
            (snapshot, budget) ->
                Definitions.definitions(
                        Cursor.at(snapshot, budget, snapshot.file(root.resolve("app.ts")), 1, 0))
                    .map(place -> place.file().path()))
        .join();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }
}
