package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Moves and imports through the protocol, for files as people save them. */
class ImportRequestsTest {
  private static final String MAIN = "'textDocument':{'uri':'ROOT/main.py'}";

  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("tax.py"), "def rate(): pass\n");
    Files.writeString(folder.resolve("main.py"), "\uFEFFx = rate()\r\n");
    Files.writeString(
        folder.resolve("cart.py"),
        "\uFEFFé = '🌳'; from tax import rate\r\n",
        StandardCharsets.UTF_16LE);
  }

  @Test
  void aQuickFixAndACompletionAddTheSameImport() throws IOException {
    JsonElement edits =
        json("[{'range':" + range(0, 0) + ",'newText':'from tax import rate\\r\\n\\r\\n'}]");
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      client.request("coppice/whenIdle", "{}");
      String at = "{" + MAIN + ",'range':" + range(5, 5) + ",'context':{'diagnostics':[]";
      JsonElement fix =
          client.request("textDocument/codeAction", at + "}}").getAsJsonArray().get(0);
      assertThat(Params.text(fix, "title")).isEqualTo("Import rate from tax");
      assertThat(onlyFile(Params.at(fix, "edit"))).isEqualTo(edits);
      assertThat(client.request("textDocument/codeAction", at + ",'only':['refactor']}}"))
          .isEqualTo(json("[]"));

      JsonElement list =
          client.request(
              "textDocument/completion", "{" + MAIN + ",'position':{'line':0,'character':8}}");
      assertThat(Params.at(list, "items").getAsJsonArray())
          .filteredOn(item -> "rate".equals(Params.text(item, "label")))
          .extracting(item -> Params.at(item, "additionalTextEdits"))
          .containsExactly(edits);
    }
  }

  @Test
  void aMoveEditsImportersAndSaysWhatItCannotMend() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      assertThat(onlyFile(move(client, "ROOT/duty.py")))
          .isEqualTo(json("[{'range':" + range(15, 18) + ",'newText':'duty'}]"));
      assertThat(move(client, "file:///elsewhere/tax.py")).isEqualTo(json("{'changes':{}}"));
      assertThat(move(client, "ROOT/tax-rates.py")).isEqualTo(json("{'changes':{}}"));
      assertThat(Params.text(client.next("window/showMessage"), "params", "message"))
          .startsWith("Check the move: cart.py imports tax");
      assertThat(client.errorCode("workspace/willRenameFiles", "{'files':[{}]}")).isEqualTo(-32602);
    }
  }

  private static JsonElement move(TestClient client, String to) {
    return client.request(
        "workspace/willRenameFiles", "{'files':[{'oldUri':'ROOT/tax.py','newUri':'" + to + "'}]}");
  }

  private static JsonElement onlyFile(JsonElement edit) {
    return Iterables.getOnlyElement(Params.at(edit, "changes").getAsJsonObject().asMap().values());
  }

  private static String range(int start, int end) {
    return "{'start':{'line':0,'character':"
        + start
        + "},'end':{'line':0,'character':"
        + end
        + "}}";
  }
}
