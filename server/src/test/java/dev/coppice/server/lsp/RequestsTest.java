package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.coppice.server.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one real server answers about a workspace that its client opened through a link. */
class RequestsTest {
  private static final String TILL = "'textDocument':{'uri':'ROOT/till.py'}";

  @TempDir static Path folder;
  private static TestClient client;

  @BeforeAll
  static void start() throws IOException {
    Fixture shop =
        Fixture.in(
            Files.createDirectory(folder.resolve("real")),
            """
            --- till.py
            import os
            from cart import Cart
            Cart().total()
            --- cart.py
            import stock
            class Cart:
                def total(self): pass
            --- stock.py
            import cart
            --- café +1.py
            alone = 1
            """);
    client = new TestClient(Files.createSymbolicLink(folder.resolve("my shop"), shop.root()));
    client.initialize(
        "'capabilities':{'textDocument':{'documentSymbol':{'hierarchicalDocumentSymbolSupport':true}}}");
  }

  @AfterAll
  static void stop() throws IOException {
    client.close();
  }

  @Test
  void searchGivesBareNamesUnlessTheQueryIsQualified() {
    assertThat(client.request("workspace/symbol", "{'query':'total'}"))
        .isEqualTo(
            json(
                "[{'name':'total','kind':6,'containerName':'Cart','location':"
                    + at("cart.py", 2, 8, 13)
                    + "}]"));
    assertThat(names("cart.tot")).containsExactly("Cart.total");
    assertThat(names("Cart::total")).containsExactly("Cart::total");
  }

  @Test
  void theOutlineIsNested() {
    JsonElement cart =
        client
            .request("textDocument/documentSymbol", "{'textDocument':{'uri':'ROOT/cart.py'}}")
            .getAsJsonArray()
            .get(0);
    assertThat(Params.at(cart, "selectionRange")).isEqualTo(json(range(1, 6, 10)));
    assertThat(each(Params.at(cart, "children"), "name")).containsExactly("total");
  }

  @Test
  void navigates() {
    String call = "{" + TILL + ",'position':{'line':2,'character':8}";
    String declared = at("cart.py", 2, 8, 13);
    String used = at("till.py", 2, 7, 12);
    assertThat(client.request("textDocument/definition", call + "}"))
        .isEqualTo(json("[" + declared + "]"));
    assertThat(client.request("textDocument/declaration", call + "}"))
        .isEqualTo(json("[" + declared + "]"));
    assertThat(
            client.request(
                "textDocument/references", call + ",'context':{'includeDeclaration':false}}"))
        .isEqualTo(json("[" + used + "]"));
    assertThat(
            client.request(
                "textDocument/references", call + ",'context':{'includeDeclaration':true}}"))
        .isEqualTo(json("[" + declared + "," + used + "]"));
    assertThat(client.request("textDocument/documentLink", "{" + TILL + "}"))
        .isEqualTo(json("[{'target':'ROOT/cart.py','range':" + range(1, 5, 9) + "}]"));
  }

  @Test
  void aRequestSeesTheEditsBeforeIt() {
    String document = "{'textDocument':{'uri':'ROOT/caf%C3%A9%20%2B1.py','version':1";
    client.notify(
        "textDocument/didOpen",
        document + ",'languageId':'python','text':'a = 1\\rb = \\'😀\\'; old = 2'}}");
    client.notify(
        "textDocument/didChange",
        document + "},'contentChanges':[{'text':'fresh','range':" + range(1, 10, 13) + "}]}");
    assertThat(
            Params.at(
                client.request("workspace/symbol", "{'query':'fresh'}").getAsJsonArray().get(0),
                "location"))
        .isEqualTo(json(at("caf%C3%A9%20+1.py", 1, 10, 15)));
    assertThat(names("alone")).isEmpty();
    client.notify("textDocument/didClose", document + "}}");
    assertThat(names("alone")).containsExactly("alone");
  }

  @Test
  void followsEdges() {
    assertThat(client.request("coppice/dependencies", "{'uri':'ROOT/till.py','transitive':true}"))
        .isEqualTo(
            json(
                """
                {'files':[{'uri':'ROOT/cart.py','kind':'import','range':%s,'depth':1},
                          {'uri':'ROOT/stock.py','kind':'import','range':%s,'depth':2,'via':'ROOT/cart.py'}],
                 'external':[{'name':'os','range':%s}],'unresolved':[],'incomplete':[]}"""
                    .formatted(range(1, 5, 9), range(0, 7, 12), range(0, 7, 9))));
    assertThat(
            each(
                Params.at(client.request("coppice/dependents", "{'uri':'ROOT/cart.py'}"), "files"),
                "uri"))
        .containsExactly("ROOT/stock.py", "ROOT/till.py");
    JsonElement path =
        client.request("coppice/path", "{'from':'ROOT/till.py','to':'ROOT/stock.py'}");
    assertThat(Params.at(path, "files"))
        .isEqualTo(json("['ROOT/till.py','ROOT/cart.py','ROOT/stock.py']"));
    assertThat(each(Params.at(path, "steps"), "to"))
        .containsExactly("ROOT/cart.py", "ROOT/stock.py");
    assertThat(client.request("coppice/path", "{'from':'ROOT/stock.py','to':'ROOT/till.py'}"))
        .isEqualTo(json("{'files':[],'steps':[],'incomplete':[]}"));
  }

  @Test
  void describesTheWholeGraph() {
    JsonElement cycle =
        Params.at(client.request("coppice/cycles", "{}"), "cycles").getAsJsonArray().get(0);
    assertThat(Params.at(cycle, "files")).isEqualTo(json("['ROOT/cart.py','ROOT/stock.py']"));
    assertThat(each(Params.at(cycle, "loop"), "to"))
        .containsExactly("ROOT/stock.py", "ROOT/cart.py");
    assertThat(each(Params.at(cycle, "cuts"), "remaining")).containsExactly("0");
    assertThat(client.request("coppice/cycles", "{'level':'folder'}"))
        .isEqualTo(json("{'cycles':[],'incomplete':[]}"));

    JsonElement graph = client.request("coppice/graph", "{}");
    assertThat(each(Params.at(graph, "files"), "path"))
        .containsExactly("café +1.py", "cart.py", "stock.py", "till.py");
    assertThat(Params.at(graph, "edges")).isEqualTo(json("[[1,2,0],[2,1,0],[3,1,0]]"));
    assertThat(Params.at(graph, "external")).isEqualTo(json("[{'name':'os','importers':[3]}]"));
    assertThat(Params.at(graph, "cycles")).isEqualTo(json("[[1,2]]"));
    assertThat(graph.getAsJsonObject().has("cycleDetails")).isFalse();
    assertThat(Params.at(client.request("coppice/graph", "{'cycleDetails':true}"), "cycleDetails"))
        .isEqualTo(json("[{'loop':[[1,2,0],[2,1,0]],'cuts':[[1,2,0,0]]}]"));

    JsonElement stats = client.request("coppice/stats", "{}");
    assertThat(each(Params.at(stats, "hubs"), "uri"))
        .containsExactly("ROOT/cart.py", "ROOT/stock.py");
    assertThat(Params.at(client.request("coppice/reindex", "{}"), "files")).isEqualTo(json("4"));
  }

  @Test
  void aBadMessageCostsNoOther() {
    for (String body :
        List.of(
            "{not json",
            "[]",
            "",
            "null",
            "{}",
            "{\"id\":\"x\",\"method\":" + "]".repeat(9999),
            "{\"id\":\"y\",\"method\":\"a\",\"params\":" + "[".repeat(99_999))) {
      client.sendBody(body);
    }
    client.sendRaw("Content-Length: many\r\n\r\n{}");
    client.notify("textDocument/didChange", "{}");
    client.notify("window/workDoneProgress/cancel", "{'token':'none'}");
    assertThat(client.errorCode("no/such", "{}")).isEqualTo(-32601);
    assertThat(client.errorCode("workspace/symbol", "{}")).isEqualTo(-32602);
    assertThat(client.errorCode("textDocument/definition", "{" + TILL + "}")).isEqualTo(-32602);
    assertThat(client.errorCode("textDocument/definition", "{'textDocument':3}")).isEqualTo(-32602);
    assertThat(client.errorCode("coppice/cycles", "{'level':'street'}")).isEqualTo(-32602);
    for (String line : List.of("-1", "999999")) {
      assertThat(
              client.request(
                  "textDocument/definition",
                  "{" + TILL + ",'position':{'line':" + line + ",'character':-4}}"))
          .isEqualTo(json("[]"));
    }
    for (String uri : List.of("untitled:Untitled-1", "ROOT/absent.py", "ROOT/%00%zz", "ROOT/%00")) {
      assertThat(client.request("coppice/dependents", "{'uri':'" + uri + "'}"))
          .isEqualTo(json("{'files':[],'incomplete':['the file is not indexed']}"));
    }
  }

  private static List<String> names(String query) {
    return each(client.request("workspace/symbol", "{'query':'" + query + "'}"), "name");
  }

  private static List<String> each(JsonElement list, String key) {
    return list.getAsJsonArray().asList().stream()
        .map(it -> Params.at(it, key).getAsString())
        .toList();
  }

  private static String at(String file, int line, int start, int end) {
    return "{'uri':'ROOT/" + file + "','range':" + range(line, start, end) + "}";
  }

  private static String range(int line, int start, int end) {
    return "{'start':{'line':%d,'character':%d},'end':{'line':%d,'character':%d}}"
        .formatted(line, start, line, end);
  }
}
