package dev.coppice.server.language.ruby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.fixture.Expectations;
import dev.coppice.server.fixture.Fixture;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.assist.Completions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RubyProjectsTest {
  private static final String LIB = "/var/lib/gems/3.2.0/gems/kit-1.0/lib/";
  private static final String PROJECT =
      """
      --- Gemfile.lock
      GEM
        specs:
          absent (1.0)
          json (2.6.3)
          kit (1.0)
          linked (1.0)
      --- /usr/lib/ruby/3.2.0/json.rb
      --- /usr/lib/ruby/gems/3.2.0/specifications/default/json-2.6.3.gemspec
      --- /var/lib/gems/3.2.0/gems/kit-1.0/lib/kit/base.rb
      module Kit
        class Base
          include Saving
        end
      end
      --- /var/lib/gems/3.2.0/gems/kit-1.0/lib/kit/saving.rb
      module Kit
        module Saving
          module ClassMethods
            def safely; end
          end

          def save; end
        end
      end
      --- /var/lib/gems/3.2.0/gems/kit-1.0/lib/kit/other.rb
      module Kit
        class Other; end
      end
      """;

  @TempDir Path folder;

  @Test
  void saysWhichLockedGemsAreMissing() {
    List<LibraryStatus> all = ProjectModels.survey(project("").snapshot(), budget());

    assertThat(all).hasSize(1);
    assertThat(all.get(0).complaint()).isEqualTo("not found: absent, linked (bundle install)");
  }

  @Test
  void completesMethodsAndConstants() {
    assertThat(completions("Kit::Base.new.sa«here»")).containsExactly("save");
    assertThat(completions("class Own < Kit::Base\n  saf«here»\nend")).containsExactly("safely");
    assertThat(completions("Kit::Ot«here»")).containsExactly("Other");
  }

  @Test
  void parsesOnlyTheAncestorsOfAClass() {
    Fixture fixture = project("Kit::Base.new.«library kit/saving.rb»save");
    Snapshot snapshot = fixture.snapshot();
    Expectations.check(fixture, snapshot);

    assertThat(snapshot.libraries().known(fixture.path(LIB + "kit/other.rb"))).isNull();
  }

  @Test
  void parsesNoGemForAMethodOfTheWorkspace() {
    Fixture fixture = project("class Own < Kit::Base\n  def «def a»a = «ref a»a\nend");
    Snapshot snapshot = fixture.snapshot();
    Expectations.check(fixture, snapshot);

    assertThat(snapshot.libraries().known(fixture.path(LIB + "kit/base.rb"))).isNull();
  }

  @Test
  void knowsAnOpenedFileOfAGem() {
    Fixture fixture = project("");
    Snapshot snapshot = fixture.snapshot();

    assertThat(ProjectModels.libraryOf(snapshot, fixture.path(LIB + "kit/base.rb"))).isNotNull();
    assertThat(ProjectModels.libraryOf(snapshot, fixture.path("/home/notes.rb"))).isNull();
  }

  @Test
  void linksLeadNeitherOutOfTheGemsNorInACircle() throws IOException {
    Fixture fixture =
        project(
            "[«none»Secret, Kit::«none»Key, Kit::«library other.rb»Other]\n--- /private/lib/secret.rb\nclass Secret; end\nclass Kit::Key; end");
    Files.createSymbolicLink(
        fixture.path("/var/lib/gems/3.2.0/gems/linked-1.0"), fixture.path("/private"));
    Files.createSymbolicLink(
        fixture.path(LIB + "kit/key.rb"), fixture.path("/private/lib/secret.rb"));
    Files.createSymbolicLink(fixture.path(LIB + "kit/again"), Path.of("."));

    Expectations.check(fixture, fixture.snapshot());
  }

  @Test
  void ancestorsInACircleEnd() {
    Fixture fixture =
        project(
            "Kit::Ring.new.«none»missing\n--- "
                + LIB
                + "kit/ring.rb\nclass Kit::Ring < Kit::Loop::Absent\n  include Kit::Loop\nend\nmodule Kit::Loop\n  include Kit::Ring\nend");

    Expectations.check(fixture, fixture.snapshot());
  }

  private List<String> completions(String code) {
    return Completions.at(project(code).cursor("here")).items().stream()
        .map(Completions.Item::name)
        .toList();
  }

  private Fixture project(String code) {
    return Fixture.in(folder, PROJECT + "--- main.rb\n" + code + "\n");
  }

  private static Budget budget() {
    return new Budget(Cancellation.NEVER);
  }
}
