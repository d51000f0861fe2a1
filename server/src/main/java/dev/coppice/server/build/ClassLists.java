package dev.coppice.server.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.coppice.server.workspace.InertGit;
import dev.coppice.worker.facts.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.util.FS;

/**
 * Uses the product on a small workspace, as an editor and a terminal would, and lists the classes
 * that the server and the worker load. Class archives are made from those lists, here and wherever
 * the product is unpacked. A step that fails only shortens them.
 */
final class ClassLists {
  private static final List<String> COMMANDS =
      List.of(
          "symbols Shop",
          "references Shop.java:7:20 --json",
          "deps cart.js",
          "outline till.ts",
          "cycles",
          "check",
          "doctor",
          "--help");

  /** Reading these loads many classes, Maven's above all. In JSON, quotes are single. */
  private static final Map<String, String> PROJECT_FILES =
      Map.of(
          ".coppice.json", "{'rules': [{'noCycles': '*'}, {'forbid': '*.js'}]}",
          "package.json", "{'name': 'shop', 'dependencies': {'till': '1'}}",
          "tsconfig.json", "{'compilerOptions': {'baseUrl': '.', 'paths': {'node:*': ['*']}}}",
          "go.mod", "module shop\ngo 1.22\nrequire till v1.0.0\n",
          "pom.xml",
              "<project><version>1</version><dependencies><dependency><groupId>shop</groupId><artifactId>till</artifactId><version>${project.version}</version></dependency></dependencies></project>");

  /** Gives {@code check} a cycle and broken imports to tell of. */
  private static final Map<String, String> FAULTY_FILES =
      Map.of(
          "one.ts", "import './two';\nimport './gone';\nimport 'gone/too';",
          "two.ts", "import './one';",
          "faulty/__init__.py", "from faulty import gone\nimport faulty.lost",
          "faulty.go", "package shop\nimport _ \"shop/gone\"");

  private static final Pattern WORD = Pattern.compile("\\w+");

  private static final String AT =
      "'textDocument':{'uri':'ROOTShop.java'},'position':{'line':6,'character':20}";

  /** Each is a method and its parameters, in JSON with single quotes. */
  private static final List<String> SESSION =
      List.of(
          "initialize {'processId':PID,'rootUri':'ROOT','workspaceFolders':[{'uri':'ROOT','name':'shop'}],'capabilities':{"
              + "'window':{'workDoneProgress':true},'workspace':{'symbol':{},'workspaceFolders':true},"
              + "'textDocument':{'synchronization':{'didSave':true},'publishDiagnostics':{},"
              + "'documentSymbol':{'hierarchicalDocumentSymbolSupport':true}}},'initializationOptions':{'jobs':1}}",
          "initialized {}",
          "workspace/symbol {'query':'Shop'}",
          "coppice/whenIdle {}",
          "textDocument/didOpen {'textDocument':{'uri':'ROOTnew.py','languageId':'python','version':1,'text':'import stock'}}",
          "textDocument/didChange {'textDocument':{'uri':'ROOTnew.py','version':2},'contentChanges':[{'text':'a = 1'}]}",
          "textDocument/didSave {'textDocument':{'uri':'ROOTShop.java'}}",
          "textDocument/documentSymbol {'textDocument':{'uri':'ROOTShop.java'}}",
          "textDocument/definition {" + AT + "}",
          "textDocument/hover {" + AT + "}",
          "textDocument/references {" + AT + ",'context':{'includeDeclaration':true}}",
          "coppice/dependents {'uri':'ROOTtill.ts'}");

  private final Path launcher;
  private final Path workspace;
  private final Path scratch;

  private ClassLists(Path launcher, Path scratch) {
    this.launcher = launcher;
    this.scratch = scratch;
    this.workspace = scratch.resolve("shop");
  }

  static void record(Path launcher, Path lib, Path samples)
      throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("coppice-classes");
    try {
      ClassLists lists = new ClassLists(launcher, scratch);
      Distribution.copy(samples, lists.workspace);
      Files.writeString(lists.workspace.resolve(".gitignore"), "*.log\n/out/\n**/a?/[bc]*\n");
      for (Map.Entry<String, String> file : PROJECT_FILES.entrySet()) {
        Files.writeString(
            lists.workspace.resolve(file.getKey()), file.getValue().replace('\'', '"'));
      }
      lists.trackAnIgnoredFile();
      lists.edit();
      for (Map.Entry<String, String> file : FAULTY_FILES.entrySet()) {
        Path path = lists.workspace.resolve(file.getKey());
        MoreFiles.createParentDirectories(path);
        Files.writeString(path, file.getValue());
      }
      for (String command : COMMANDS) {
        run(lists.coppice(command));
      }
      for (String part : List.of("server", "worker")) {
        Files.write(lib.resolve(part + ".classes"), lists.loadedBy(part));
      }
      ProcessBuilder archive = lists.coppice("--version");
      archive.environment().put("COPPICE_ARCHIVE_NOW", "1");
      run(archive);
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Most workspaces are repositories, whose configuration and index are read at each start. */
  private void trackAnIgnoredFile() throws IOException {
    Path git = Files.createDirectories(workspace.resolve(".git"));
    Files.writeString(git.resolve("config"), "[core]\nignorecase = true\n");
    Files.writeString(workspace.resolve("kept.log"), "");
    InertGit.install();
    DirCacheEntry entry = new DirCacheEntry("kept.log");
    entry.setFileMode(FileMode.REGULAR_FILE);
    DirCacheBuilder index = DirCache.lock(git.resolve("index").toFile(), FS.DETECTED).builder();
    index.add(entry);
    index.commit();
  }

  /** Also asks about every word of every sample, which loads each language's rules. */
  private List<String> session() throws IOException {
    List<String> steps = new ArrayList<>(SESSION);
    for (Path file : Distribution.files(workspace)) {
      boolean isSource = Language.ofFileName(file.getFileName().toString()) != null;
      List<String> lines = isSource ? Files.readAllLines(file) : List.of();
      for (int line = 0; line < lines.size(); line++) {
        for (Matcher word = WORD.matcher(lines.get(line)); word.find(); ) {
          steps.add(
              "textDocument/references {'textDocument':{'uri':'ROOT%s'},'position':{'line':%s,'character':%s}}"
                  .formatted(file.getFileName(), line, word.start()));
        }
      }
    }
    steps.addAll(List.of("shutdown null", "exit null"));
    return steps;
  }

  private void edit() throws IOException, InterruptedException {
    Process server = start(coppice("lsp"));
    try (OutputStream input = server.getOutputStream()) {
      for (String step : session()) {
        List<String> parts = Splitter.on(' ').limit(2).splitToList(step);
        String method = parts.get(0);
        boolean request =
            !method.contains("/did") && !method.equals("initialized") && !method.equals("exit");
        String id = "'id':'" + method + "'";
        String message =
            "{'jsonrpc':'2.0',"
                + (request ? id + "," : "")
                + "'method':'"
                + method
                + "','params':"
                + parts.get(1)
                + "}";
        String body =
            message
                .replace('\'', '"')
                .replace("PID", String.valueOf(ProcessHandle.current().pid()))
                .replace("ROOT", workspace.toUri().toASCIIString());
        input.write(("Content-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
        input.flush();
        if (request) {
          skipPast(id.replace('\'', '"'), server.getInputStream());
        }
      }
    } catch (IOException e) {
      System.err.println(
          "The language server stopped while its classes were listed, and will start slower.");
    }
    server.waitFor();
  }

  private static void skipPast(String text, InputStream output) throws IOException {
    StringBuilder seen = new StringBuilder();
    for (int next;
        seen.indexOf(text, seen.length() - text.length()) < 0 && (next = output.read()) >= 0; ) {
      seen.append((char) next);
    }
  }

  private ProcessBuilder coppice(String arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Lists.asList("sh", launcher.toString(), arguments.split(" ", -1)))
            .directory(workspace.toFile())
            .redirectError(Redirect.DISCARD);
    builder
        .environment()
        .put("COPPICE_JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.environment().put("COPPICE_CACHE_DIR", scratch.resolve("cache").toString());
    builder
        .environment()
        .put(
            "COPPICE_JAVA_OPTS",
            "-XX:DumpLoadedClassList=../server-%p -Dcoppice.workerOption=-XX:DumpLoadedClassList=../worker-%p");
    return builder;
  }

  private static void run(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = start(builder.redirectOutput(Redirect.DISCARD));
    process.getOutputStream().close();
    process.waitFor();
  }

  /** A process that hangs must not hang the build. */
  private static Process start(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
    return process;
  }

  /**
   * Ids differ between runs and are needed only by classes of custom loaders, which are left out.
   */
  private Set<String> loadedBy(String part) throws IOException {
    Set<String> lines = new LinkedHashSet<>();
    for (Path list : MoreFiles.listFiles(scratch)) {
      if (list.getFileName().toString().startsWith(part)) {
        for (String line : Files.readAllLines(list)) {
          if (!line.startsWith("#") && !line.contains(" source: ")) {
            lines.add(line.replaceFirst(" id: \\d+$", ""));
          }
        }
      }
    }
    return lines;
  }
}
