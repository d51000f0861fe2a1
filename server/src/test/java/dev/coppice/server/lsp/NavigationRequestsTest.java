package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.coppice.server.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each feature once through a real server; what they find is tested beside the queries. */
class NavigationRequestsTest {
  private static final String DOCUMENT = "'textDocument':{'uri':'ROOT/Bell.java'}";

  private static Fixture fixture;
  private static TestClient client;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    fixture =
        Fixture.in(
            folder,
            """
            --- Bell.java
            interface «sound»Sound {
              /** Rings<img src=x> <b>loud</b> ![now](https://example.test) <script> www.a.test */
              void «ring»ring(int times);
            }
            class «bell»Bell implements Sound {
              public void ring(int times) {}
              void «toll»toll(Sound other) {
                «other»other.«call»ring(«argument»2);
              }
            }
            """);
    client = new TestClient(fixture.root());
    client.initialize("'capabilities':{'textDocument':{'hover':{'contentFormat':['markdown']}}}");
    client.request("coppice/whenIdle", "{}");
  }

  @AfterAll
  static void stop() throws IOException {
    client.close();
  }

  @Test
  void hoverRendersMarkupAndLeadsNowhere() {
    assertThat(Params.text(at("hover", "call"), "contents", "value"))
        .isEqualTo(
            """
            ```java
            void ring(int times)
            ```

            In Sound

            Rings **loud** now \\<script> www\\.a.test\
            """);
  }

  @Test
  void leadsToTypesImplementationsAndHighlights() {
    assertThat(each(at("typeDefinition", "other"), "range", "start", "line")).containsExactly("0");
    assertThat(each(at("implementation", "ring"), "range", "start", "line")).containsExactly("5");
    assertThat(each(at("documentHighlight", "other"), "kind")).containsExactly("3", "2");
  }

  @Test
  void walksBothHierarchiesBothWays() {
    assertThat(each(step("Call", "ring", "call", "incomingCalls"), "from", "name"))
        .containsExactly("toll");
    assertThat(each(step("Call", "toll", "call", "outgoingCalls"), "to", "name"))
        .containsExactly("ring");
    assertThat(each(step("Type", "bell", "type", "supertypes"), "name")).containsExactly("Sound");
    assertThat(each(step("Type", "sound", "type", "subtypes"), "name")).containsExactly("Bell");
  }

  @Test
  void helpsWhileTyping() {
    assertThat(each(Params.at(at("completion", "call"), "items"), "label")).startsWith("ring");
    assertThat(each(Params.at(at("signatureHelp", "argument"), "signatures"), "parameters"))
        .containsExactly(json("[{'label':'int times'}]").toString());
  }

  @Test
  void foldsAndSelects() {
    assertThat(each(client.request("textDocument/foldingRange", "{" + DOCUMENT + "}"), "startLine"))
        .containsExactly("0", "4", "6");
    JsonElement selections =
        client.request(
            "textDocument/selectionRange",
            "{" + DOCUMENT + ",'positions':[" + place("call") + "]}");
    assertThat(each(selections, "parent", "range", "start", "character")).containsExactly("4");
  }

  private static JsonElement step(
      String prepared, String mark, String hierarchy, String direction) {
    JsonElement item = at("prepare" + prepared + "Hierarchy", mark).getAsJsonArray().get(0);
    return client.request(hierarchy + "Hierarchy/" + direction, "{'item':" + item + "}");
  }

  private static JsonElement at(String method, String mark) {
    return client.request(
        "textDocument/" + method, "{" + DOCUMENT + ",'position':" + place(mark) + "}");
  }

  private static String place(String verb) {
    Fixture.Mark mark = fixture.mark(verb);
    return "{'line':" + mark.line() + ",'character':" + mark.column() + "}";
  }

  private static List<String> each(JsonElement list, String... keys) {
    return list.getAsJsonArray().asList().stream()
        .map(item -> Params.at(item, keys))
        .map(value -> value.isJsonPrimitive() ? value.getAsString() : value.toString())
        .toList();
  }
}
