package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.coppice.server.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How an editor learns of possible results, and that an answer may lack something. */
class CertaintyRequestsTest {
  private static final String DISPATCH =
      "{'textDocument':{'uri':'ROOT/mail.js'},'position':{'line':1,'character':2}}";
  private static final String LACKS = "the index lacks app.min.js (minified)";

  private static TestClient client;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- mail.js
            export class Mailer {
              dispatch() {}
            }
            --- job.js
            export function work(sender) { sender.dispatch(); }
            --- app.min.js
            """);
    client = new TestClient(fixture.root());
    client.initialize("'capabilities':{}");
    client.request("coppice/whenIdle", "{}");
  }

  @AfterAll
  static void stop() throws IOException {
    client.close();
  }

  @Test
  void standardReferencesAreExactAndTheUserIsToldOfTheRest() {
    assertThat(client.request("textDocument/references", DISPATCH)).isEqualTo(json("[]"));
    assertThat(nextMessage()).isEqualTo("Results may be incomplete: " + LACKS + ".");
    assertThat(nextMessage()).startsWith("No exact reference, but 1 possible one");
  }

  @Test
  void theOwnRequestHasAllThreeLists() {
    assertThat(client.request("coppice/references", DISPATCH))
        .isEqualTo(
            json(
                """
        {'exact':[],'incomplete':['%s'],'possible':[{'uri':'ROOT/job.js',
         'range':{'start':{'line':0,'character':38},'end':{'line':0,'character':46}}}]}"""
                    .formatted(LACKS)));
  }

  @Test
  void aPossibleCalleeIsMarked() {
    JsonElement work =
        client.request(
            "textDocument/prepareCallHierarchy",
            "{'textDocument':{'uri':'ROOT/job.js'},'position':{'line':0,'character':17}}");
    JsonElement calls =
        client.request(
            "callHierarchy/outgoingCalls", "{'item':" + work.getAsJsonArray().get(0) + "}");
    assertThat(Params.text(calls.getAsJsonArray().get(0), "to", "detail"))
        .isEqualTo("Mailer (possible)");
  }

  private static String nextMessage() {
    return Params.text(client.next("window/showMessage"), "params", "message");
  }
}
