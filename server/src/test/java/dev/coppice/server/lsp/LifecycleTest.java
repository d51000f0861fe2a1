package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.TestClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a real server starts, ends, and deals with its client. */
class LifecycleTest {
  @TempDir Path folder;

  @Test
  void servesOnlyBetweenInitializeAndShutdown() throws Exception {
    try (TestClient client = new TestClient(folder)) {
      assertThat(client.errorCode("workspace/symbol", "{'query':'a'}")).isEqualTo(-32002);
      client.notify("textDocument/didSave", "{}");
      JsonObject capabilities = client.initialize("'capabilities':{}");
      assertThat(capabilities.get("positionEncoding")).isEqualTo(json("'utf-16'"));
      assertThat(capabilities.get("textDocumentSync"))
          .isEqualTo(json("{'openClose':true,'change':2,'save':{'includeText':false}}"));
      assertThat(client.errorCode("initialize", "{}")).isEqualTo(-32600);
      assertThat(client.request("shutdown", "null").isJsonNull()).isTrue();
      assertThat(client.errorCode("coppice/status", "{}")).isEqualTo(-32600);
      assertThat(client.passedOver()).isEmpty();
      client.notify("exit", "null");
      assertThat(client.exitCode()).isZero();
    }
  }

  @Test
  void exitWithoutShutdownIsAFailure() throws Exception {
    try (TestClient client = new TestClient(folder)) {
      client.notify("exit", "null");
      assertThat(client.exitCode()).isOne();
    }
  }

  @Test
  void endsWithItsInputAndTakesItsWorkersAlong() throws Exception {
    Files.writeString(folder.resolve("a.py"), unseenCode());
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      client.request("coppice/whenIdle", "{}");
      List<ProcessHandle> workers = client.process().descendants().toList();
      client.sendRaw("Content-Length: 99\r\n\r\n{");
      client.process().getOutputStream().close();
      assertThat(client.exitCode()).isOne();
      assertThat(workers).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }
  }

  @Test
  void endsWithTheClientsProcess() throws Exception {
    try (TestClient editor = new TestClient(folder);
        TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{},'processId':" + editor.process().pid());
      client.request("coppice/status", "{}");
      editor.process().destroyForcibly().waitFor();
      assertThat(client.exitCode()).isOne();
    }
  }

  @Test
  void reportsProgressOnceTheClientAcceptsAndCancelsAWaitingRequest() throws Exception {
    // Enough that it is still being parsed when the first report is due.
    for (int i = 0; i < 20; i++) {
      Files.writeString(folder.resolve("m" + i + ".py"), unseenCode().repeat(5_000));
    }
    try (TestClient client = new TestClient(folder)) {
      client.initialize(
          "'capabilities':{'window':{'workDoneProgress':true}},'initializationOptions':{'jobs':1}");
      int cycles = client.ask("coppice/cycles", "{}");
      client.notify("$/cancelRequest", "{'id':" + cycles + "}");
      assertThat(Params.at(client.response(cycles), "error", "code")).isEqualTo(json("-32800"));

      JsonObject create = client.next("window/workDoneProgress/create");
      client.request("coppice/whenIdle", "{}");
      assertThat(client.passedOver()).doesNotContain("$/progress");
      client.reply(create, "'result':null");
      JsonObject report = client.next("$/progress");
      assertThat(Params.at(report, "params", "token"))
          .isEqualTo(Params.at(create, "params", "token"));
      assertThat(Params.text(report, "params", "value", "kind")).isEqualTo("begin");
      while (!"end".equals(Params.text(report, "params", "value", "kind"))) {
        report = client.next("$/progress");
      }
      assertThat(Params.text(report, "params", "value", "message")).isEqualTo("20 files");
    }
  }

  @Test
  void followsTheClientsFilesFoldersAndSettings() throws Exception {
    Path first = Files.createDirectories(folder.resolve("first"));
    Files.writeString(
        Files.createDirectories(folder.resolve("second")).resolve("b.py"), unseenCode());
    try (TestClient client = new TestClient(folder)) {
      client.initialize(
          "'workspaceFolders':[{'uri':'ROOT/first','name':'first'}],"
              + "'initializationOptions':{'jobs':'many'},'capabilities':{'workspace':"
              + "{'configuration':true,'didChangeWatchedFiles':{'dynamicRegistration':true}}}");
      assertThat(Params.text(client.next("window/showMessage"), "params", "message"))
          .contains("coppice.jobs");
      JsonObject registration = client.next("client/registerCapability");
      assertThat(registration.toString()).contains("\"globPattern\":\"**/*\"");
      client.reply(registration, "'result':null");
      assertThat(idle(client, "files")).isEqualTo(json("0"));

      Files.writeString(Files.createDirectories(first.resolve("new")).resolve("a.py"), "a = 1\n");
      client.notify(
          "workspace/didChangeWatchedFiles", "{'changes':[{'uri':'ROOT/first/new','type':1}]}");
      assertThat(idle(client, "files")).isEqualTo(json("1"));

      client.notify(
          "workspace/didChangeWorkspaceFolders",
          "{'event':{'added':[{'uri':'ROOT/second','name':'second'}],'removed':[]}}");
      assertThat(idle(client, "files")).isEqualTo(json("2"));

      client.notify(
          "workspace/didChangeConfiguration", "{'settings':{'coppice':{'maxFileSizeMB':0.00001}}}");
      assertThat(idle(client, "failed").toString()).contains("ROOT/second/b.py");

      client.notify("workspace/didChangeConfiguration", "{'settings':null}");
      client.reply(client.next("workspace/configuration"), "'result':[{'maxFileSizeMB':null}]");
      assertThat(idle(client, "failed")).isEqualTo(json("[]"));
    }
  }

  @Test
  void watchesTheDiskItselfWhenTheClientRefuses() throws Exception {
    seesANewFileUnreported(true, "'error':{'code':-32601,'message':'no'}");
  }

  @Test
  void watchesTheDiskItselfWhenTheClientOnlyOffersTo() throws Exception {
    seesANewFileUnreported(false, "'result':null");
  }

  private void seesANewFileUnreported(boolean promised, String reply) throws Exception {
    try (TestClient client = new TestClient(folder)) {
      client.initialize(
          "'initializationOptions':{'statusNotifications':true,'reportsAllFileChanges':"
              + promised
              + "},"
              + "'capabilities':{'workspace':{'didChangeWatchedFiles':{'dynamicRegistration':true}}}");
      client.reply(client.next("client/registerCapability"), reply);
      assertThat(idle(client, "files")).isEqualTo(json("0"));
      Files.writeString(folder.resolve("a.py"), "a = 1\n");
      JsonElement status;
      do {
        status = client.next("coppice/didChangeStatus").get("params");
      } while (!Params.at(status, "files").equals(json("1")));
      assertThat(Params.at(status, "symbols")).isEqualTo(json("1"));
    }
  }

  @Test
  void showsEachFaultOfAProjectFileOnce() throws Exception {
    Files.writeString(folder.resolve("a.ts"), "import 'b';\n");
    Files.writeString(folder.resolve("tsconfig.json"), "{\n\"compilerOptions\": ]\n}");
    try (TestClient client = new TestClient(folder)) {
      client.initialize("'capabilities':{}");
      assertThat(Params.text(client.next("window/showMessage"), "params", "message"))
          .startsWith("tsconfig.json:2: ");
      Files.writeString(folder.resolve("lib.rs"), "use a::b;\n");
      Files.writeString(folder.resolve("Cargo.toml"), "[package]\n\nname = \n");
      client.request("coppice/reindex", "{}");
      assertThat(Params.text(client.next("window/showMessage"), "params", "message"))
          .startsWith("Cargo.toml:3: ");
      client.request("coppice/whenIdle", "{}");
      assertThat(client.passedOver()).doesNotContain("window/showMessage");
    }
  }

  private static JsonElement idle(TestClient client, String field) {
    return Params.at(client.request("coppice/whenIdle", "{}"), field);
  }

  /** Code that no cache holds, so that a worker has to parse it. */
  private static String unseenCode() {
    return "def f(a): return g(a, '" + UUID.randomUUID() + "')\n";
  }
}
