package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.csharp.Surroundings.Meaning;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds C#'s types by the namespaces that their files declare, wherever those lie. */
public final class CSharpResolver implements Resolver {
  final Projects projects;
  final TypeTable table;
  private final Supplier<Binder> binders;

  /** Of the place asked about last, since its mentions are resolved one after another. */
  private volatile @Nullable Surroundings recent;

  public CSharpResolver(Snapshot layout, Supplier<Binder> binders) {
    this.projects = new Projects(layout);
    this.table = new TypeTable(layout, projects);
    this.binders = binders;
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    if (wanted.form() >= CSharpForms.WHOLE_TYPE) {
      return Resolution.NOTHING;
    }
    String within = wanted.within().equals(CSharpForms.EVERYWHERE) ? "" : wanted.within();
    Surroundings around = around(from, within);
    String name = wanted.specifier();
    if (wanted.implicit()) {
      return mentioned(around, wanted);
    }
    if (wanted.form() == CSharpForms.USING) {
      boolean own = around.opened(name, within) != null && !isStandard(name);
      return own ? Resolution.NOTHING : new Resolution.External(name);
    }
    Meaning found = around.followTarget(name);
    if (found instanceof Surroundings.Type type) {
      return Resolution.of(type.files(), wanted);
    }
    String outer = TypeTable.outerOf(name);
    if (found != null || name.isEmpty()) {
      return Resolution.NOTHING;
    }
    return new Resolution.External(outer.isEmpty() ? name : outer);
  }

  @Override
  public List<Problem> problems() {
    return projects.problems();
  }

  static boolean isStandard(String namespace) {
    return namespace.equals("System") || namespace.startsWith("System.");
  }

  Surroundings around(SourceFile file, String within) {
    Surroundings known = recent;
    if (known == null || known.file != file || !known.within.equals(within)) {
      known = new Surroundings(table, file, within, projects.globalUsings(file));
      recent = known;
    }
    return known;
  }

  private Resolution mentioned(Surroundings around, Import wanted) {
    String name = wanted.specifier();
    int start = name.lastIndexOf('.') + 1;
    int tick = name.indexOf('`', start);
    int end = tick < 0 ? name.length() : tick;
    if (table.isNestedType(name.substring(start, end))) {
      return bound(around.file, wanted, name.substring(start, end));
    }
    Meaning found = null;
    if (wanted.form() == CSharpForms.ATTRIBUTE_MENTION) {
      found =
          around.follow(
              name.substring(0, end) + CSharpForms.ATTRIBUTE_ENDING + name.substring(end));
    }
    found = found == null ? around.follow(name) : found;
    return found instanceof Surroundings.Type type
        ? unlessOwn(type.files(), around.file, wanted)
        : Resolution.NOTHING;
  }

  /** A name that a nested type has may be inherited, which takes the binder, and so the facts. */
  private Resolution bound(SourceFile from, Import wanted, String name) {
    Binder binder = binders.get();
    Unit unit = binder.unit(from);
    int offset = unit.lines().offsetOf(wanted.range().line(), wanted.range().column());
    List<SourceFile> files = new ArrayList<>();
    for (int reference : unit.references(name)) {
      if (unit.exprs().offset(reference) == offset) {
        Binding binding = binder.bind(unit, reference);
        for (Decl decl : binding.decls()) {
          if (decl.kind().isType() && !decl.isInLibrary()) {
            files.add(decl.file());
          }
        }
      }
    }
    return unlessOwn(files, from, wanted);
  }

  /** The parts of one type do not depend on each other for naming it. */
  private static Resolution unlessOwn(List<SourceFile> files, SourceFile from, Import wanted) {
    for (SourceFile file : files) {
      if (file.id() == from.id()) {
        return Resolution.NOTHING;
      }
    }
    return Resolution.of(files, wanted);
  }
}
