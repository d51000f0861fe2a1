package dev.coppice.server.query.report;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.assist.Excerpts;
import dev.coppice.server.query.navigation.Types;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why a declaration that no code names may still be in use. */
final class HiddenUses {
  private static final Pattern ANNOTATION =
      Pattern.compile("^\\s*(?:@|#\\[|\\[(?=[A-Z]))([\\w.:]+)", Pattern.MULTILINE);

  private HiddenUses() {}

  /** A clause for the user, if there is a sign of such a use. */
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
