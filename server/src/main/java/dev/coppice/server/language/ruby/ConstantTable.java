package dev.coppice.server.language.ruby;

import static dev.coppice.server.language.ruby.Constants.join;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.RubyFacts;
import dev.coppice.worker.facts.RubyFacts.RubyForm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How Ruby finds a constant and orders a class's ancestors, among some set of constants. */
abstract class ConstantTable {
  record Ancestor(RubyForm form, String path) {}

  abstract boolean has(String path);

  /** A class's or a module's direct ancestors, in written order. */
  abstract List<Ancestor> ancestors(String path);

  /** Where a method is sought, in order: the result of {@link #linearize}, kept. */
  abstract List<Side> chain(Side side);

  /** What a bare name is: in the scopes around, in the innermost one's ancestors, or at the top. */
  @Nullable String lookup(List<String> nesting, String name) {
    for (String outer : nesting) {
      if (has(join(outer, name))) {
        return join(outer, name);
      }
    }
    String inherited = nesting.isEmpty() ? null : member(nesting.get(0), name);
    return inherited != null ? inherited : member("", name);
  }

  @Nullable String member(String owner, String name) {
    if (has(join(owner, name))) {
      return join(owner, name);
    }
    for (Side side : owner.isEmpty() ? List.<Side>of() : chain(new Side(owner, false))) {
      if (has(join(side.path(), name))) {
        return join(side.path(), name);
      }
    }
    return null;
  }

  /** The constants that the parts of a written path name, as far as they are known. */
  List<String> follow(List<String> nesting, String written) {
    List<String> found = new ArrayList<>();
    String path = written.startsWith(RubyFacts.TOP) ? "" : null;
    for (String part : Splitter.on("::").omitEmptyStrings().split(written)) {
      path = path == null ? lookup(nesting, part) : member(path, part);
      if (path == null) {
        break;
      }
      found.add(path);
    }
    return found;
  }

  /** What the mention of an ancestor names, in a nesting that is not empty; null if unknown. */
  @Nullable Ancestor ancestor(List<String> nesting, Import mention) {
    String own = nesting.get(0);
    String written = mention.specifier();
    boolean inherits = mention.is(RubyForm.SUPERCLASS);
    List<String> scopes = nesting.subList(inherits ? 1 : 0, nesting.size());
    List<String> found = written.equals("self") ? List.of(own) : follow(scopes, written);
    while (inherits && found.contains(own) && !scopes.isEmpty()) {
      scopes = scopes.subList(1, scopes.size()); // The class is not yet there to be its own parent.
      found = follow(scopes, written);
    }
    return found.size() < Splitter.on("::").omitEmptyStrings().splitToList(written).size()
        ? null
        : new Ancestor(mention.form(RubyForm.class), found.get(found.size() - 1));
  }

  List<Side> linearize(Side side) {
    List<Side> found = new ArrayList<>();
    addLastFirst(side, found, new HashSet<>());
    return List.copyOf(Lists.reverse(found));
  }

  /**
   * Goes in the order in which Ruby adds ancestors, since one that is added again stays in place.
   */
  private void addLastFirst(Side side, List<Side> found, Set<Side> seen) {
    if (!seen.add(side)) {
      return;
    }
    Consumer<String> mixIn = mixin -> addLastFirst(new Side(mixin, false), found, seen);
    for (String parent : parents(side.path(), RubyForm.SUPERCLASS)) {
      addLastFirst(new Side(parent, side.singleton()), found, seen);
    }
    if (side.singleton()) {
      for (Ancestor each : ancestors(side.path())) {
        if (each.form == RubyForm.EXTEND) {
          mixIn.accept(each.path);
        } else if (each.form == RubyForm.INCLUDE || each.form == RubyForm.PREPEND) {
          Lists.reverse(chain(new Side(each.path, false)))
              .forEach(mixin -> classMethods(mixin.path()).forEach(mixIn));
        }
      }
      classMethods(side.path()).forEach(mixIn);
      found.add(side);
    } else {
      parents(side.path(), RubyForm.INCLUDE).forEach(mixIn);
      found.add(side);
      parents(side.path(), RubyForm.PREPEND).forEach(mixIn);
    }
  }

  /** The modules whose methods a mixin gives to the classes that include it. */
  private List<String> classMethods(String mixin) {
    List<String> modules = parents(mixin, RubyForm.EXTEND_HOST);
    if (has(join(mixin, RubyFacts.CLASS_METHODS))) {
      modules.add(0, join(mixin, RubyFacts.CLASS_METHODS));
    }
    return modules;
  }

  private List<String> parents(String path, RubyForm form) {
    List<String> parents = new ArrayList<>();
    for (Ancestor each : ancestors(path)) {
      if (each.form == form) {
        parents.add(each.path);
      }
    }
    return parents;
  }
}
