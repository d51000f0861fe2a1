package dev.coppice.server.query.rename;

import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds why a library, a framework or a generator may depend on a {@link Family}'s name. */
final class HiddenReaders {
  private HiddenReaders() {}

  static List<Doubt> of(Search search, Overrides overrides, Family family) {
    List<Doubt> doubts = new ArrayList<>();
    List<Occurrence> occurrences = family.occurrences();
    for (Decl decl : family.names().keySet()) {
      if (decl.has(Flag.GENERATED) || decl.kind() == Kind.ALIAS) {
        continue;
      }
      String overridden = unreadOverride(search, overrides, family, decl);
      String reason = search.rules(decl).hiddenReader(decl, occurrences);
      reason = reason == null ? overridden : reason;
      if (reason != null) {
        doubts.add(Doubt.about(decl, decl.name() + " " + reason));
      }
    }
    // A key that is tied to a type's member is that member, whatever its context is known to be.
    boolean hasPlainDeclaration =
        family.subject().kind() == Kind.ALIAS
            || occurrences.stream()
                .anyMatch(
                    at ->
                        at.references().isEmpty()
                            && at.declared().stream().anyMatch(RenameRules::isMember)
                            && search.rules(at.unit()).hasShorthands());
    Set<SourceFile> generated = new HashSet<>();
    for (Occurrence at : occurrences) {
      SourceFile file = at.unit().file();
      if (file.summary().generated() && generated.add(file)) {
        doubts.add(new Doubt(file.path(), at.range(), "a tool generates a file that names it", ""));
      } else if (!hasPlainDeclaration && isAlsoUnbound(at)) {
        doubts.add(
            new Doubt(
                file.path(), at.range(), "the name there has another use, which is not bound", ""));
      }
    }
    return doubts;
  }

  private static @Nullable String unreadOverride(
      Search search, Overrides overrides, Family family, Decl decl) {
    if (!overrides.takesPart(decl)) {
      return null;
    }
    if (!family.isOverriding(decl) && search.rules(decl).claimsOverride(decl)) {
      throw new Refusal(
          decl.name() + " overrides a member that is not in the workspace", Place.of(decl));
    }
    String unread = overrides.unreadSupertype(decl);
    return unread == null ? null : "may override a member of " + unread + ", which was not read";
  }

  /** As the key of a literal is, when the literal is given to something of an unknown type. */
  private static boolean isAlsoUnbound(Occurrence at) {
    boolean isKey = at.declared().stream().anyMatch(RenameRules::isMember);
    return !at.declared().isEmpty()
        && at.references().stream()
            .map(Occurrence.Reference::binding)
            .anyMatch(each -> !each.hasDecls() && (isKey || !each.isAbsent()));
  }
}
