package dev.coppice.server.imports;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The outside modules that a workspace imports, which are the likeliest to be wanted again. */
public final class UsedModules {
  /** How many of a module's importers are read for the names that they give it. */
  private static final int FEW_IMPORTERS = 20;

  private final Map<String, List<SourceFile>> importers = new TreeMap<>();
  private final Map<String, Integer> members = new HashMap<>();

  /** Reads the imports of all files that are kin to one. */
  public UsedModules(Binder binder, SourceFile from) {
    List<SourceFile> files = new ArrayList<>(binder.snapshot().files());
    files.removeIf(file -> !file.language().isKin(from.language()));
    files.sort(Snapshot.BY_PATH);
    for (SourceFile file : files) {
      for (Import each : file.summary().imports().get()) {
        if (!each.implicit() && !each.specifier().startsWith(".")) {
          importers.computeIfAbsent(each.specifier(), unused -> new ArrayList<>()).add(file);
          members.merge(each.specifier() + " " + each.member(), 1, Integer::sum);
        }
      }
    }
  }

  /** Those of the workspace's own modules that are not named by a relative path are among them. */
  public Set<String> specifiers() {
    return importers.keySet();
  }

  public int count(String specifier) {
    return importers.getOrDefault(specifier, List.of()).size();
  }

  /** How often a member is imported, in a language whose {@link Import}s tell. */
  public int count(String specifier, String member) {
    return members.getOrDefault(specifier + " " + member, 0);
  }

  /** The names under which files import a module as a whole, or its default export. */
  public List<Importable> aliases(Binder binder, String specifier, String defaultName) {
    Set<Importable> found = new LinkedHashSet<>();
    List<SourceFile> files = importers.getOrDefault(specifier, List.of());
    for (SourceFile file : files.subList(0, Math.min(files.size(), FEW_IMPORTERS))) {
      Unit unit = binder.unit(file);
      Exprs exprs = unit.exprs();
      for (Decl alias : unit.root().children(Kind.ALIAS)) {
        int value = alias.valueExpr();
        boolean isDefault = exprs.is(value, Op.MEMBER) && unit.nameOf(value).equals(defaultName);
        int module = isDefault ? exprs.first(value) : value;
        if (exprs.is(module, Op.IMPORT)
            && !alias.has(Flag.MEMBER_ONLY)
            && unit.imports().get(exprs.first(module)).specifier().equals(specifier)) {
          Importable.Takes takes = isDefault ? Importable.Takes.DEFAULT : Importable.Takes.WHOLE;
          found.add(new Importable(alias.name(), Kind.MODULE, specifier, takes, files.size()));
        }
      }
    }
    return List.copyOf(found);
  }
}
