package dev.coppice.server.query.report;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.assist.Excerpts;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The signs that a declaration is used in ways that no reference shows. */
final class HiddenUses {
  private static final Pattern ANNOTATION =
      Pattern.compile("^\\s*(?:@|#\\[|\\[(?=[A-Z]))([\\w.:]+)", Pattern.MULTILINE);
  private static final Pattern IMPLICIT = Pattern.compile("__\\w+__|operator\\b.+|[^\\p{L}_$#].*");

  private HiddenUses() {}

  /** Which calls of some constructors, or of a type's, do not name that type. */
  static Optional<String> ofConstructors(Binder binder, Decl decl) {
    Decl type = decl.kind() == Kind.CONSTRUCTOR ? decl.scope() : decl;
    if (type.kind() != Kind.CLASS) {
      return Optional.empty();
    }
    List<Decl> subtypes = Types.subtypes(binder, type).exact();
    if (!subtypes.isEmpty()) {
      return Optional.of(
          "it also runs for the subtypes " + Names.of(subtypes) + ", which need not name it");
    }
    return type.children(Kind.CONSTRUCTOR).size() > 1
        ? Optional.of("one constructor's call of another is not listed")
        : Optional.empty();
  }

  /**
   * The lines of its own file, counted from 1, on which a string is just its name. Validators,
   * mappings and lists of exports name a declaration that way.
   */
  static List<String> linesOfStrings(Binder binder, Decl decl) {
    if (!decl.has(Flag.SYMBOL) || decl.isInLibrary()) {
      return List.of();
    }
    String text = new Excerpts(binder.snapshot()).text(decl.file());
    return Pattern.compile("([\"'])" + Pattern.quote(decl.name()) + "\\1")
        .matcher(text)
        .results()
        .filter(match -> decl.unit().referenceAt(match.start() + 1) < 0)
        .filter(match -> match.start() + 1 != decl.nameAt())
        .map(match -> String.valueOf(decl.unit().lines().lineOf(match.start()) + 1))
        .distinct()
        .toList();
  }

  /** Why a declaration that no code names may still be in use, as a clause for the user. */
  static Optional<String> of(Binder binder, Decl decl) {
    Excerpts excerpts = new Excerpts(binder.snapshot());
    String text = excerpts.text(decl.file());
    int end = Math.min(decl.nameAt(), text.length());
    int start = decl.unit().lines().offsetOf(excerpts.firstLine(decl.origin()), 0);
    Matcher annotation = ANNOTATION.matcher(text).region(Math.min(start, end), end);
    if (annotation.find()) {
      return Optional.of(
          "it is annotated with " + annotation.group(1) + ", so a framework may use it");
    }
    if (decl.kind().isFunction() && IMPLICIT.matcher(decl.name()).matches()) {
      return Optional.of("the language uses it without naming it");
    }
    if (!Types.isOverridable(binder, decl) || !decl.kind().isFunction()) {
      return Optional.empty();
    }
    if (binder.rules(decl.unit()).has(Trait.STRUCTURAL_INTERFACES)) {
      return Optional.of("a library may still call it through an interface");
    }
    Value owner = binder.hierarchy().inside(decl.scope());
    return binder.hierarchy().of(owner, decl.unit()).others().stream()
            .anyMatch(other -> other instanceof Value.External || !other.isKnown())
        ? Optional.of("its type has a supertype that was not read, through which it may be called")
        : Optional.empty();
  }
}
