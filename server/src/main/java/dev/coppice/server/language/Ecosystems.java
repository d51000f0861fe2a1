package dev.coppice.server.language;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.c.CPackage;
import dev.coppice.server.language.csharp.CSharpPackage;
import dev.coppice.server.language.go.GoPackage;
import dev.coppice.server.language.jvm.JvmPackage;
import dev.coppice.server.language.outline.OutlinePackage;
import dev.coppice.server.language.php.PhpPackage;
import dev.coppice.server.language.python.PythonPackage;
import dev.coppice.server.language.ruby.RubyPackage;
import dev.coppice.server.language.rust.RustPackage;
import dev.coppice.server.language.script.ScriptPackage;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subprojects;
import java.util.List;

/** Where each {@link Ecosystem} is registered. */
public final class Ecosystems {
  private static final List<Ecosystem> ALL =
      List.of(
          ScriptPackage.ECOSYSTEM,
          PythonPackage.ECOSYSTEM,
          JvmPackage.ECOSYSTEM,
          GoPackage.ECOSYSTEM,
          RustPackage.ECOSYSTEM,
          CPackage.ECOSYSTEM,
          CSharpPackage.ECOSYSTEM,
          PhpPackage.ECOSYSTEM,
          RubyPackage.ECOSYSTEM,
          OutlinePackage.ECOSYSTEM);

  private Ecosystems() {}

  /** The workspace's packages as they are on the disk now, for one query on one thread. */
  public static Subprojects subprojects(Snapshot snapshot) {
    return new Subprojects(snapshot, ALL);
  }
}
