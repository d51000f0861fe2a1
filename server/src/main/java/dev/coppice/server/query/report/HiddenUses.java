package dev.coppice.server.query.report;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.assist.Excerpts;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.worker.facts.Flag;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The signs that a declaration is used in ways that no reference shows. */
final class HiddenUses {
  private static final Pattern ANNOTATION =
      Pattern.compile("^\\s*(?:@|#\\[|\\[(?=[A-Z]))([\\w.:]+)", Pattern.MULTILINE);

  private HiddenUses() {}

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
