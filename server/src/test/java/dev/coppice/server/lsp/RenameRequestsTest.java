package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenameRequestsTest {
  private static final String PAY =
      "{'textDocument':{'uri':'ROOT/till.py'},'position':{'line':1,'character':9}";
  private static final String CART =
      "{'textDocument':{'uri':'ROOT/Cart.java'},'position':{'line':0,'character':7}";

  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(
        folder.resolve("till.py"),
        "class Till:\n    def pay(self): pass\ndef shut(any): any.pay(len)\n");
    Files.writeString(folder.resolve("Cart.java"), "class Cart {}\n");
  }

  @Test
  void aClientThatCanAskGetsPossibleUsesToConfirm() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize(
          """
          'capabilities':{'textDocument':{'rename':{'prepareSupport':true}},
           'workspace':{'workspaceEdit':{'documentChanges':true,'resourceOperations':['rename'],
            'changeAnnotationSupport':{}}}}""");
      assertThat(
              Params.text(client.request("textDocument/prepareRename", PAY + "}"), "placeholder"))
          .isEqualTo("pay");
      assertThat(
              refusal(
                  client,
                  "prepareRename",
                  "{'textDocument':{'uri':'ROOT/till.py'},'position':{'line':2,'character':24}}"))
          .startsWith("Cannot rename: ")
          .contains("len");

      JsonElement edit = client.request("textDocument/rename", PAY + ",'newName':'settle'}");
      JsonElement file = steps(edit).get(0);
      assertThat(Params.at(file, "textDocument").getAsJsonObject().has("version")).isTrue();
      JsonArray edits = Params.at(file, "edits").getAsJsonArray();
      assertThat(edits)
          .extracting(each -> Params.text(each, "annotationId"))
          .containsExactly(null, "0");
      assertThat(Params.text(edit, "changeAnnotations", "0", "label")).contains("type is unknown");
      assertThat(Params.isTrue(edit, "changeAnnotations", "0", "needsConfirmation")).isTrue();

      JsonArray steps = steps(client.request("textDocument/rename", CART + ",'newName':'Basket'}"));
      assertThat(Params.text(steps.get(1), "newUri")).endsWith("/Basket.java");
    }
  }

  @Test
  void aPlainClientIsRefusedWhatItCannotAskOrDoAndUnsavedTextCounts() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      assertThat(client.initialize("'capabilities':{}").get("renameProvider"))
          .isEqualTo(json("true"));
      assertThat(refusal(client, "rename", PAY + ",'newName':'settle'}"))
          .isEqualTo("Cannot rename: a receiver's type is unknown (till.py:3).");
      assertThat(refusal(client, "rename", CART + ",'newName':'Basket'}"))
          .contains("its file must be renamed too");

      client.notify(
          "textDocument/didOpen",
          "{'textDocument':{'uri':'ROOT/till.py','languageId':'python','version':1,"
              + "'text':'class Till:\\n    def pay(self): self.pay()\\n'}}");
      JsonElement changes =
          Params.at(client.request("textDocument/rename", PAY + ",'newName':'settle'}"), "changes");
      assertThat(changes.getAsJsonObject().asMap().values())
          .singleElement()
          .matches(edits -> edits.getAsJsonArray().size() == 2);
    }
  }

  private static JsonArray steps(JsonElement edit) {
    return Params.at(edit, "documentChanges").getAsJsonArray();
  }

  private static String refusal(TestClient client, String method, String params) {
    return Params.text(
        client.response(client.ask("textDocument/" + method, params)), "error", "message");
  }
}
