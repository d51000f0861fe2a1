package dev.coppice.server.language.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Libraries;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.References;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemHeadersTest {
  private static final String LIBRARY =
      """
      --- /usr/include/c++/12/vector
      #include <stdio.h>
      namespace std {
      struct base {};
      /** Holds items in a row. */
      _LIB_NODISCARD
      template <class T> struct vector : base { void push_back(T item); T &back(); T *_M_start; };
      struct vague {};
      struct __vault {};
      }
      --- /usr/include/stdio.h
      int vprintf(const char *format);
      """;

  @TempDir Path folder;

  @Test
  void aDatabaseOpensNoFileThatIsNoHeader() throws IOException {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- compile_commands.json
            [{"file": "a.cc", "command": "fake/bin/g++ -I../machine/home -Ilinks --sysroot=fake"}]
            --- a.cc
            #include <«none»notes>
            #include <«none»notes.txt>
            #include <«none»linked.h>
            #include <«none»loop.h>
            #include <«none»../other/private.h>
            int a = «none»SECRET;
            --- b.cc
            #include <«none»../../home/notes>
            #include <«none»../../other/private.h>
            --- fake/bin/g++
            --- fake/include/c++/README.txt
            --- fake/usr/README.txt
            --- links/README.txt
            --- /usr/include/stdio.h
            --- /home/notes
            #define SECRET 1
            --- /home/notes.txt
            #define SECRET 1
            --- /other/private.h
            #define SECRET 1
            """);
    Files.createSymbolicLink(fixture.path("links/linked.h"), fixture.path("/home/notes"));
    Files.createSymbolicLink(fixture.path("links/loop.h"), fixture.path("links/loop.h"));
    Files.createSymbolicLink(fixture.path("fake/include/c++/12"), fixture.path("/home"));
    Files.createSymbolicLink(fixture.path("fake/usr/include"), fixture.path("/home"));

    Expectations.check(fixture, fixture.snapshot());
    assertThat(ProjectModels.libraryOf(fixture.snapshot(), fixture.path("/home/notes"))).isNull();
  }

  @Test
  void parsesOnlyTheHeadersThatMayDeclareAName() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- a.cc
            #include <vector>
            int own;
            int a = «own»own + «here»vprintf("");
            """
                + LIBRARY);
    Libraries read = fixture.snapshot().libraries();

    assertThat(Definitions.definitions(fixture.cursor("own")).exact()).hasSize(1);
    assertThat(read.known(fixture.path("/usr/include/stdio.h"))).isNull();
    assertThat(Definitions.definitions(fixture.cursor("here")).exact()).hasSize(1);
    assertThat(read.known(fixture.path("/usr/include/c++/12/vector"))).isNull();
  }

  @Test
  void helpsWhileTyping() {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- a.cc
            #include <vector>
            void f(std::«type»vector<int> all) {
              all.«member»back();
              std::v«qualified»ague a;
              vp«bare»rintf("");
            }
            """
                + LIBRARY);

    assertThat(completions(fixture, "member")).containsExactly("push_back", "back");
    assertThat(completions(fixture, "qualified")).containsExactly("vague", "vector");
    assertThat(completions(fixture, "bare")).containsExactly("vprintf");
    assertThat(Hover.at(fixture.cursor("type")).documentation()).isEqualTo("Holds items in a row.");
  }

  @Test
  void saysWhatIsMissing() {
    Fixture fixture = Fixture.in(folder, "--- a.cc\n--- /usr/include/stdio.h\n");

    assertThat(ProjectModels.survey(fixture.snapshot(), new Budget(Cancellation.NEVER)))
        .flatExtracting(LibraryStatus::missing)
        .containsExactly("the headers of the C++ library");
  }

  @Test
  void anUnreadableHeaderCostsOnlyItsOwnNames() throws IOException {
    Fixture fixture =
        Fixture.in(
            folder,
            """
            --- a.c
            #include <broken.h>
            #include <stdio.h>
            int a = «here»vprintf("") + «lost»LOST;
            """
                + LIBRARY);
    Files.write(fixture.path("/usr/include/broken.h"), new byte[] {(byte) 0xff});

    assertThat(Definitions.definitions(fixture.cursor("here")).exact()).hasSize(1);
    assertThat(Definitions.definitions(fixture.cursor("lost")).incomplete())
        .singleElement()
        .asString()
        .contains("broken.h is left out");
  }

  @Test
  void referencesSayWhenTheyPassOverFiles() {
    Fixture fixture = Fixture.in(folder, "--- lib/a.h\nstruct a { int «here»flags; };\n");
    for (int i = 0; i < 200; i++) {
      fixture.put("use" + i + ".c", "#include <stdio.h>\nint f(void) { return g()->flags; }\n");
    }
    Cursor cursor = fixture.cursor("here");

    assertThat(References.of(cursor.binder(), cursor.subjects()).incomplete())
        .singleElement()
        .asString()
        .contains("were not searched");
  }

  private static List<String> completions(Fixture fixture, String mark) {
    return Completions.at(fixture.cursor(mark)).items().stream()
        .map(Completions.Item::name)
        .toList();
  }
}
