package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.coppice.server.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
  @TempDir Path folder;

  @Test
  void aCycleIsMarkedAsItIsTypedAndClearedFromTheOtherFile() throws IOException {
    Fixture.in(folder, "--- a.py\n--- b.py\n\nimport a\n");
    try (TestClient client = start("a.py", "")) {
      assertThat(next(client, "a.py")).isEmpty();
      client.notify(
          "textDocument/didChange",
          "{'textDocument':{'uri':'ROOT/a.py'},'contentChanges':[{'text':'import b'}]}");
      String range = "{'start':{'line':%1$d,'character':7},'end':{'line':%1$d,'character':8}}";
      assertThat(next(client, "a.py"))
          .containsExactly(
              json(
                  "{'range':"
                      + range.formatted(0)
                      + ",'severity':2,'code':'cycle','source':'coppice',"
                      + "'message':'Import cycle: a.py -> b.py -> a.py','relatedInformation':"
                      + "[{'message':'imports a.py','location':{'uri':'ROOT/b.py','range':"
                      + range.formatted(1)
                      + "}}]}"));
      write(client, "b.py", "");
      assertThat(next(client, "a.py")).isEmpty();
    }
  }

  @Test
  void anAssetMendsABrokenImportAndClosingClearsTheRest() throws IOException {
    Fixture.in(folder, "--- a.js\n");
    try (TestClient client = start("a.js", "import \\'./logo.svg\\'; import \\'./gone\\'")) {
      assertThat(next(client, "a.js")).hasSize(2);
      write(client, "logo.svg", "");
      assertThat(next(client, "a.js")).singleElement().asString().contains("Cannot find ./gone");
      client.notify("textDocument/didClose", "{'textDocument':{'uri':'ROOT/a.js'}}");
      assertThat(next(client, "a.js")).isEmpty();
    }
  }

  @Test
  void rulesAndTheirFaultsFollowTheConfiguration() throws IOException {
    Fixture.in(folder, "--- a.py\n--- b.py\n--- .coppice.json\n{\n\"rule\": []}");
    try (TestClient client = start("a.py", "import b")) {
      assertThat(next(client, ".coppice.json"))
          .singleElement()
          .asString()
          .contains("unknown key", "\"line\":1");
      write(client, ".coppice.json", "{\"rules\": [{\"layers\": [\"b.py\", \"a.py\"]}]}");
      assertThat(next(client, ".coppice.json")).isEmpty();
      JsonArray marks = next(client, "a.py");
      assertThat(marks.isEmpty() ? next(client, "a.py") : marks)
          .singleElement()
          .asString()
          .contains("a.py lies below b.py");
    }
  }

  private TestClient start(String name, String text) throws IOException {
    TestClient client = new TestClient(folder);
    client.initialize("'capabilities':{}");
    client.notify(
        "textDocument/didOpen",
        "{'textDocument':{'uri':'ROOT/" + name + "','text':'" + text + "'}}");
    return client;
  }

  private void write(TestClient client, String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
    client.notify(
        "workspace/didChangeWatchedFiles", "{'changes':[{'uri':'ROOT/" + name + "','type':2}]}");
  }

  private static JsonArray next(TestClient client, String name) {
    while (true) {
      JsonObject params = client.next("textDocument/publishDiagnostics").getAsJsonObject("params");
      if (params.get("uri").getAsString().equals("ROOT/" + name)) {
        return params.getAsJsonArray("diagnostics");
      }
    }
  }
}
