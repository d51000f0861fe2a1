package dev.coppice.server.query.assist;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The overloads of the call that a cursor is in.
 *
 * @param active the index of the one that fits best
 */
public record Signatures(List<Signature> overloads, int active) {

  private static final List<String> FILLERS = List.of("x_)", "x_);", ");");

  /**
   * One overload on one line, with its parameters' spans in that line and the cursor's among them.
   */
  public record Signature(
      String label, List<Span> parameters, int active, String documentation, Language language) {}

  public record Span(int start, int end) {}

  public static @Nullable Signatures at(Cursor typed) {
    Excerpts excerpts = new Excerpts(typed.binder().snapshot());
    Unit unit = typed.unit();
    String text = excerpts.text(unit.file());
    int offset = Math.min(typed.offset(), text.length());
    OpenCall call = OpenCall.before(text, offset, unit.file().language());
    if (call == null) {
      return null;
    }
    Cursor cursor =
        Drafts.reference(
            typed,
            text,
            call.nameAt(),
            FILLERS,
            found -> found.unit().exprs().second(found.reference()) >= 0);
    return cursor == null ? null : of(typed, cursor, call.argument(), excerpts);
  }

  private static @Nullable Signatures of(
      Cursor typed, Cursor callee, int argument, Excerpts excerpts) {
    Binder binder = callee.binder();
    Unit unit = callee.unit();
    Binding named =
        binder.candidates(unit, callee.reference(), unit.exprs().spaces(callee.reference()));
    List<Found> all = new ArrayList<>(binder.calls().overloadsOf(binder.values().of(named), unit));
    all.removeIf(each -> each.decl().isStub());
    if (binder.rules(unit).has(Trait.INHERITED_OVERLOADS)) {
      all.retainAll(binder.overloads().withoutOverridden(all));
    }
    if (all.isEmpty()) {
      return null;
    }
    int call = unit.exprs().second(callee.reference());
    Found best = binder.overloads().choose(all, unit, call).get(0);
    List<Signature> overloads = new ArrayList<>();
    for (Found each : all) {
      Decl decl = Drafts.original(typed, each.decl());
      List<Decl> parameters = binder.calls().parameters(new Found(decl, each.with(), each.bound()));
      overloads.add(signature(decl, parameters, argument, excerpts));
    }
    int active = all.indexOf(best);
    for (int i = 0; i < all.size() && isPast(overloads.get(active)); i++) {
      active = isPast(overloads.get(i)) ? active : i;
    }
    return new Signatures(overloads, active);
  }

  private static boolean isPast(Signature signature) {
    return signature.active >= Math.max(1, signature.parameters.size());
  }

  private static Signature signature(
      Decl function, List<Decl> parameters, int argument, Excerpts excerpts) {
    String label = excerpts.oneLine(function);
    List<Span> spans = new ArrayList<>();
    int from = label.indexOf('(', Math.max(0, label.indexOf(function.name() + "("))) + 1;
    int active = argument;
    for (Decl parameter : parameters) {
      String written = excerpts.oneLine(parameter);
      int start = label.indexOf(written, from);
      from = start < 0 ? from : start + written.length();
      active = parameter.has(Flag.VARIADIC) ? Math.min(active, spans.size()) : active;
      spans.add(new Span(start < 0 ? from : start, from));
    }
    return new Signature(
        label, spans, active, excerpts.documentation(function), function.file().language());
  }
}
