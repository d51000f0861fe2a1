package dev.coppice.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.coppice.worker.wire.WorkerFiles;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The invariants of docs/architecture.md that are about dependencies. */
class ArchitectureTest {
  private static final String SERVER = "dev.coppice.server";
  private static final String[] FRONT_ENDS = {"..server.lsp..", "..server.cli..", "..server.mcp.."};
  private static final JavaClasses PRODUCT = importProduct();

  @Test
  void theServerTakesOnlyFactsTextAndWireFromTheWorker() {
    noClasses()
        .that()
        .resideInAPackage(SERVER + "..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.coppice.worker..", "org.treesitter..")
                .and(not(resideInAnyPackage("..worker.facts", "..worker.text", "..worker.wire"))))
        .check(PRODUCT);
  }

  @Test
  void factsTextAndWireLoadNoParser() {
    noClasses()
        .that()
        .resideInAnyPackage("..worker.facts", "..worker.text", "..worker.wire")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..worker.syntax..", "..worker.extract..", "org.treesitter..")
        .check(PRODUCT);
  }

  @Test
  void factsDependOnBytesAlone() {
    noClasses()
        .that()
        .resideInAnyPackage("..worker.facts", "..worker.text", "..worker.extract..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", SERVER + "..")
        .check(PRODUCT);
  }

  @Test
  void eachProtocolsLibraryStaysInItsFrontEnd() {
    confine("org.eclipse.lsp4j..", "..server.lsp..");
    confine("picocli..", "..server.cli..", SERVER);
    confine("io.modelcontextprotocol..", "..server.mcp..");
  }

  @Test
  void onlyTheEntryPointCallsAFrontEnd() {
    for (String frontEnd : FRONT_ENDS) {
      confine(frontEnd, frontEnd, SERVER);
    }
  }

  @Test
  void onlyTheEngineWritesTheIndex() {
    // Assistance, moves, documents and `affected` work in drafts, which no other query sees.
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..server.engine..",
            "..server.index..",
            "..query.assist..",
            "..query.affected..",
            "..query.outline..",
            "..query.move..")
        .should()
        .dependOnClassesThat()
        .haveFullyQualifiedName(SERVER + ".index.Snapshot$Editor")
        .check(PRODUCT);
    confine("..server.pool..", "..server.pool..", "..server.engine..");
  }

  @Test
  void aQueryKnowsOnlyItsSnapshot() {
    noClasses()
        .that()
        .resideInAnyPackage("..server.query..", "..server.bind..", "..server.language..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..server.engine..", "..server.cache..")
        .check(PRODUCT);
  }

  @Test
  void thePoolAndTheBinderKnowNoOneLanguage() {
    noClasses()
        .that()
        .resideInAPackage("..server.pool..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..worker.facts", "..server.language..")
        .check(PRODUCT);
    confine("..server.language.*", "..server.language..");
  }

  /** The layout's {@code Disk} records each look, so that a change renews the edges. */
  @Test
  void resolversLookAtTheDiskOnlyThroughTheLayout() {
    noClasses()
        .that()
        .resideInAnyPackage("..server.language..", "..server.resolve..", "..server.bind..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class)
        .orShould()
        .callMethod(Path.class, "toRealPath", LinkOption[].class)
        .orShould()
        .callMethod(Path.class, "toFile")
        .check(PRODUCT);
  }

  @Test
  void nothingUsesTheNetwork() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.net\\.(http\\..*|\\w*Socket|\\w*URLConnection|InetAddress)")
        .check(PRODUCT);
  }

  @Test
  void noPackageIsPartOfACycle() {
    slices().matching("dev.coppice.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static void confine(String used, String... users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat(resideInAPackage(used))
        .check(PRODUCT);
  }

  /** Both modules, without the programs that only the build runs. */
  private static JavaClasses importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    List<URI> modules = List.of(uri(WorkerFiles.codeOf(Main.class)), uri(WorkerFiles.code()));
    return new ClassFileImporter()
        .withImportOption(at -> !at.contains("/server/build/") && !at.contains("/worker/build/"))
        .importLocations(modules.stream().map(Location::of).toList());
  }

  private static URI uri(Path code) {
    return Files.isDirectory(code) ? code.toUri() : URI.create("jar:" + code.toUri() + "!/");
  }
}
