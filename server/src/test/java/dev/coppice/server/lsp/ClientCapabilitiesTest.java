package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.coppice.worker.facts.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client gets only what it has said that it understands. */
class ClientCapabilitiesTest {
  private static final String DOCUMENT = "'textDocument':{'uri':'ROOT/a.rs'}";

  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(
        folder.resolve("a.rs"),
        """
        struct Tray;
        /// Bakes a [`Tray`].
        fn bake(tray: Tray) {}
        fn main() { bake(Tray); }
        """);
  }

  @Test
  void anOldClientGetsTheOriginalKindsAndPlainText() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      assertThat(kindsOfTheStruct(client)).isEqualTo("5 5 7");
      assertThat(Params.at(signature(client), "parameters"))
          .isEqualTo(json("[{'label':'tray: Tray'}]"));
      assertThat(Params.text(signature(client), "documentation")).isEqualTo("Bakes a Tray.");
    }
  }

  @Test
  void aNewClientGetsWhatItLists() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize(
          """
          'capabilities':{'workspace':{'symbol':{'symbolKind':{'valueSet':[5,23]}}},
           'textDocument':{'documentSymbol':{'symbolKind':{'valueSet':[5,23]}},
            'completion':{'completionItemKind':{'valueSet':[7,22]}},
            'signatureHelp':{'signatureInformation':{'documentationFormat':['markdown'],
             'parameterInformation':{'labelOffsetSupport':true}}}}}""");
      assertThat(kindsOfTheStruct(client)).isEqualTo("23 23 22");
      assertThat(Params.at(signature(client), "parameters")).isEqualTo(json("[{'label':[8,18]}]"));
      assertThat(Params.text(signature(client), "documentation", "value"))
          .isEqualTo("Bakes a `Tray`.");
    }
  }

  @Test
  void theLanguageIdCountsWhileAFileWithNoKnownEndingIsOpen() throws IOException {
    Files.writeString(folder.resolve("oven.py"), "def preheat(): pass\n");
    Files.writeString(folder.resolve("manage"), "");
    String script = "'textDocument':{'uri':'ROOT/manage'";
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      client.notify(
          "textDocument/didOpen",
          "{"
              + script
              + ",'languageId':'python','version':1,"
              + "'text':'from oven import preheat\\ndef serve(): preheat()'}}");
      JsonElement found =
          client.request(
              "textDocument/definition", "{" + script + "},'position':{'line':1,'character':15}}");
      assertThat(Params.text(first(found), "uri")).isEqualTo("ROOT/oven.py");
      assertThat(client.request("workspace/symbol", "{'query':'serve'}").getAsJsonArray())
          .hasSize(1);
      client.notify("textDocument/didClose", "{" + script + "}}");
      assertThat(client.request("workspace/symbol", "{'query':'serve'}")).isEqualTo(json("[]"));
    }
  }

  @Test
  void anOutlineLanguageListsItsPossibleReferences() throws IOException {
    Files.writeString(folder.resolve("lib.sh"), "greet() { :; }\n");
    Files.writeString(folder.resolve("run.sh"), "greet\ngreet\n");
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      String cursor =
          "{'textDocument':{'uri':'ROOT/lib.sh'},'position':{'line':0,'character':1},"
              + "'context':{'includeDeclaration':false}}";
      assertThat(client.request("textDocument/references", cursor).getAsJsonArray()).hasSize(2);
    }
  }

  @Test
  void aDocumentHasAnOutlineAndNoSymbols() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      String page = "'textDocument':{'uri':'ROOT/guide.md'";
      client.notify(
          "textDocument/didOpen",
          "{" + page + ",'languageId':'markdown','version':1,'text':'# Kettle'}}");
      assertThat(client.request("textDocument/documentSymbol", "{" + page + "}}").toString())
          .contains("Kettle");
      assertThat(client.request("workspace/symbol", "{'query':'Kettle'}")).isEqualTo(json("[]"));
    }
  }

  @Test
  void noLanguageNeedsItsFilesToHaveAnEnding() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      for (Language language : Language.values()) {
        String document = "'textDocument':{'uri':'ROOT/%s'".formatted(language.id());
        client.notify(
            "textDocument/didOpen",
            "{%s,'languageId':'%s','version':1,'text':'%s'}}"
                .formatted(document, language.id(), language.sample()));
        String cursor =
            "{%s},'position':{'line':0,'character':%d}}"
                .formatted(document, language.sample().lastIndexOf("robe"));
        for (String request : List.of("hover", "references", "completion")) {
          client.request("textDocument/" + request, cursor);
        }
      }
      assertThat(client.request("workspace/symbol", "{'query':'ruby.Probe'}").getAsJsonArray())
          .hasSize(1);
      for (String request : List.of("graph", "cycles", "libraries")) {
        client.request("coppice/" + request, "{}");
      }
    }
  }

  /** In a search, in the outline and in completion. */
  private static String kindsOfTheStruct(TestClient client) {
    JsonElement found = client.request("workspace/symbol", "{'query':'Tray'}");
    JsonElement outline = client.request("textDocument/documentSymbol", "{" + DOCUMENT + "}");
    JsonElement offered = Params.at(inTheCall(client, "completion"), "items");
    return "%s %s %s".formatted(kind(found), kind(outline), kind(offered));
  }

  private static JsonElement signature(TestClient client) {
    return first(Params.at(inTheCall(client, "signatureHelp"), "signatures"));
  }

  private static JsonElement inTheCall(TestClient client, String request) {
    return client.request(
        "textDocument/" + request, "{" + DOCUMENT + ",'position':{'line':3,'character':20}}");
  }

  private static JsonElement kind(JsonElement list) {
    return Params.at(first(list), "kind");
  }

  private static JsonElement first(JsonElement list) {
    return list.getAsJsonArray().get(0);
  }
}
