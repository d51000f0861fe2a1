package dev.coppice.server.language.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the editor shows for the JDK's names, and for those that Lombok generates. */
class JavaAssistTest {
  private static final String START =
      """
      --- /environment
      JAVA_HOME=$JDK
      --- User.java
      @lombok.Data
      class User {
        /** What friends call them. */
        private java.util.List<String> names;
      }
      --- Use.java
      import java.util.*;

      class Use {
        void run(User user, List<User> users) {
      """;

  @TempDir Path folder;

  @Test
  void completesALibrarysMembers() {
    assertThat(completions("users.«here»")).contains("add", "stream", "hashCode");
  }

  @Test
  void completesTypesThatNeedNoImport() {
    assertThat(completions("StringB«here»")).contains("StringBuilder");
    assertThat(completions("ArrayL«here»")).contains("ArrayList");
  }

  @Test
  void completesAPackage() {
    assertThat(completions("java.util.Opt«here»")).contains("Optional", "OptionalInt");
    assertThat(completions("java.util.conc«here»")).contains("concurrent");
  }

  @Test
  void leavesOutTheJdksInternalPackages() {
    assertThat(completions("jdk.«here»")).contains("net");
    assertThat(completions("jdk.int«here»")).doesNotContain("internal");
  }

  @Test
  void offersAProtectedMemberOnlyWhereItIsAccessible() {
    assertThat(completions("user.«here»")).doesNotContain("clone", "finalize");
    assertThat(completions("this.«here»")).contains("clone");
    assertThat(completions("super.«here»")).contains("clone");
    assertThat(completions("new Use().«here»")).contains("clone");
    assertThat(completions("int[] all = {}; all.«here»")).contains("clone");
  }

  @Test
  void helpsWithALibrarysOverloads() {
    assertThat(Signatures.at(use("users.add(«here»").cursor("here")).overloads())
        .extracting(each -> each.parameters().size())
        .containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void findsSupertypesAndHeldTypesInALibrary() {
    Cursor cursor = use("«here»users.size();").cursor("here");
    List<Decl> types = Types.definitionsAt(cursor).exact();
    assertThat(types).extracting(Decl::name).containsExactly("List", "User");
    assertThat(Types.supertypes(cursor.binder(), types.get(0)).exact())
        .extracting(Decl::name)
        .anyMatch(name -> name.endsWith("Collection"));
  }

  @Test
  void listsTheWorkspacesUsesOfALibrarysMember() {
    Cursor cursor =
        use("users.«here»clear(); user.getNames().clear(); new HashMap<>().clear();")
            .cursor("here");
    assertThat(References.of(cursor.binder(), cursor.subjects()).exact())
        .filteredOn(each -> each.role() == Use.Role.CALL)
        .hasSize(2);
  }

  @Test
  void showsAGeneratedMemberWithItsFieldsDocumentation() {
    Hover hover = Hover.at(use("user.«here»getNames();").cursor("here"));
    assertThat(hover.code()).isEqualTo("List<String> getNames()");
    assertThat(hover.documentation()).isEqualTo("What friends call them.");
    assertThat(completions("user.«here»")).contains("getNames", "setNames").doesNotContain("names");
    assertThat(Signatures.at(use("user.setNames(«here»").cursor("here")).overloads())
        .extracting(Signatures.Signature::label)
        .containsExactly("setNames(List<String> names)");
  }

  @Test
  void aGeneratedMemberKnowsItsOriginAndIsNoSymbol() {
    Fixture fixture = use("user.«here»getNames();");
    assertThat(fixture.cursor("here").binding().first().origin().name()).isEqualTo("names");
    assertThat(SymbolSearch.find(fixture.snapshot(), "names", 100))
        .extracting(Hit::name)
        .containsExactly("names");
  }

  private List<String> completions(String code) {
    return Completions.at(use(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture use(String code) {
    return Fixture.in(folder, START + "    " + code + "\n  }\n}\n");
  }
}
