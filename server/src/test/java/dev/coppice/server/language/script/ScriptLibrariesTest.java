package dev.coppice.server.language.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.Languages;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.References;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptLibrariesTest {
  @TempDir Path folder;

  @Test
  void aQuestionAboutTheWorkspaceReadsOnlyTheLibraryThatItNeeds() {
    Fixture fixture =
        fixture(
            """
        --- node_modules/kit/index.d.ts
        export declare function use(): void;
        --- main.ts
        import { use } from "kit";
        interface Props { «at»title: string }
        function show(props: Readonly<Props>) { use(); document.body; return props.title; }
        """);
    Snapshot snapshot = fixture.snapshot();
    Cursor cursor = fixture.cursor("at", snapshot);
    Path standard =
        snapshot
            .environment()
            .disk()
            .real(snapshot.environment().host().bundled().resolve("typescript/lib"));

    Languages.edges(snapshot).of(fixture.file(snapshot, "main.ts"));
    assertThat(References.of(cursor.binder(), cursor.subjects()).exact()).hasSize(2);
    assertThat(snapshot.libraries().known(standard.resolve("lib.es5.d.ts"))).isNotNull();
    assertThat(snapshot.libraries().known(standard.resolve("lib.dom.d.ts"))).isNull();
    assertThat(snapshot.libraries().known(fixture.path("node_modules/kit/index.d.ts"))).isNull();
  }

  @Test
  void anAliasOfAFileThatIsNotIndexedReadsNoAmbientModules() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
        --- .gitignore
        generated
        --- tsconfig.json
        {"compilerOptions": {"paths": {"@/*": ["./*"]}}}
        --- node_modules/@types/host/index.d.ts
        declare module "host:files" { export function read(): void; }
        --- generated/cart.ts
        export function total() {}
        --- main.ts
        import { total } from "@/generated/cart.js";
        import { read } from "host:files";
        «aliased»total();
        «ambient»read();
        """);
    Snapshot snapshot = fixture.snapshot();
    Path types = fixture.path("node_modules/@types/host/index.d.ts");

    assertThat(fixture.cursor("aliased", snapshot).subjects().exact()).noneMatch(Decl::isInLibrary);
    assertThat(snapshot.libraries().known(types)).isNull();
    assertThat(fixture.cursor("ambient", snapshot).subjects().exact())
        .singleElement()
        .matches(decl -> decl.file().path().equals(types));
  }

  @Test
  void pnpmsLinksLeadToEachPackagesOwnDependencies() throws IOException {
    Fixture fixture =
        fixture(
            """
        --- node_modules/.pnpm/a@1/node_modules/a/index.d.ts
        export { b } from "b";
        --- node_modules/.pnpm/b@2/node_modules/b/index.d.ts
        export declare const b: 1;
        --- main.ts
        import { «library b@2/node_modules/b/index.d.ts»b } from "a";
        """);
    link(fixture, "node_modules/a", "node_modules/.pnpm/a@1/node_modules/a");
    link(fixture, "node_modules/.pnpm/a@1/node_modules/b", "node_modules/.pnpm/b@2/node_modules/b");

    Expectations.check(fixture, fixture.snapshot());
  }

  @Test
  void noPathOrLinkShowsAFileOutsideThePackages() throws IOException {
    Fixture fixture =
        fixture(
            """
        --- /home/private/index.d.ts
        export declare const secret: 1;
        --- /home/private/globals.d.ts
        declare const hidden: 1;
        --- /home/linked/package.json
        { "name": "linked" }
        --- /home/linked/index.d.ts
        export * from "./own";
        export * from "../private/index";
        --- /home/linked/own.d.ts
        export declare const own: 1;
        --- main.ts
        import * as folder from "folder"; import * as file from "file"; import * as entry from "entry";
        import * as loop from "loop"; import * as linked from "linked";
        folder.«none»secret; file.«none»secret; entry.«none»secret; loop.«none»secret; «none»hidden;
        linked.«library linked/own.d.ts»own; linked.«none»secret;
        """);
    String outside = fixture.path("/home/private").toString().replace('\\', '/');
    fixture.put("node_modules/entry/package.json", "{\"types\": \"" + outside + "/index.d.ts\"}");
    fixture.put(
        "node_modules/@types/x/index.d.ts",
        "/// <reference path=\"" + outside + "/globals.d.ts\" />");
    link(fixture, "node_modules/folder", "/home/private");
    link(fixture, "node_modules/file/index.d.ts", "/home/private/index.d.ts");
    link(fixture, "node_modules/loop", "node_modules/loop");
    link(fixture, "node_modules/linked", "/home/linked");

    Expectations.check(fixture, fixture.snapshot());
  }

  @Test
  void statusNamesWhatIsMissingOrBrokenAndTheRestIsRead() {
    Fixture fixture =
        fixture(
            """
        --- package.json
        { "dependencies": { "here": "1", "gone": "1", "broken": "1" } }
        --- pnpm-lock.yaml
        --- node_modules/broken/package.json
        { "types":
        --- node_modules/here/index.d.ts
        export declare const here: 1;
        --- main.ts
        import { «library here/index.d.ts»here } from "here";
        import { «none»broken } from "broken";
        """);

    assertThat(ProjectModels.survey(fixture.snapshot(), new Budget(Cancellation.NEVER)))
        .extracting(LibraryStatus::missing, LibraryStatus::remedy)
        .contains(
            tuple(List.of("broken (its package.json is not valid JSON)", "gone"), "pnpm install"));
    Expectations.check(fixture, fixture.snapshot());
  }

  @Test
  void completionListsGlobalsMappedMembersAndAPackagesNames() {
    Fixture fixture =
        fixture(
            """
        --- node_modules/kit/index.d.ts
        declare function kit(): void;
        declare namespace kit { const version: string }
        export = kit;
        --- main.ts
        import kit from "kit";
        declare const some: Omit<Omit<{ a: 1; b: 2; c: 3 }, "a">, "b">;
        some.«mapped»c; kit.«merged»version; Intl.«parts»Locale; [1].«array»length; localSto«global»rage;
        """);

    assertThat(completed(fixture, "mapped")).containsExactly("c");
    assertThat(completed(fixture, "merged")).containsExactly("version");
    assertThat(completed(fixture, "parts")).contains("Collator", "RelativeTimeFormat");
    assertThat(completed(fixture, "array")).contains("push", "findLast").doesNotContain("$item");
    assertThat(completed(fixture, "global")).contains("localStorage");
  }

  private Fixture fixture(String text) {
    return Fixture.in(folder, "--- .gitignore\nnode_modules\n" + text);
  }

  private static List<String> completed(Fixture fixture, String mark) {
    return Completions.at(fixture.cursor(mark)).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private static void link(Fixture fixture, String from, String to) throws IOException {
    Files.createDirectories(fixture.path(from).getParent());
    Files.createSymbolicLink(fixture.path(from), fixture.path(to));
  }
}
