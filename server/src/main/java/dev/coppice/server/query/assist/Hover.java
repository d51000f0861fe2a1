package dev.coppice.server.query.assist;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What there is to say about a name. All of it is plain text from the workspace.
 *
 * @param code the signature, in {@code language}
 * @param note where it comes from, its inferred type, or that it is a guess; may be empty
 * @param documentation may be empty
 */
public record Hover(
    Range range, Language language, String code, String note, String documentation) {
  private static final int MAX_NESTING = 3;

  public static @Nullable Hover at(Cursor cursor) {
    Range range = cursor.range();
    if (range == null) {
      return null;
    }
    Answer<Decl> decls = Definitions.decls(cursor, false);
    return decls.isEmpty() ? external(cursor, range) : declared(cursor, range, decls);
  }

  private static @Nullable Hover external(Cursor cursor, Range range) {
    Binding binding = cursor.binding();
    Decl declared = cursor.declared();
    String name = declared == null ? cursor.unit().nameOf(cursor.reference()) : declared.name();
    String origin = binding.origin();
    Library library = binding.hasDecls() ? binding.first().file().library() : null;
    if (origin.isEmpty() && library != null) {
      origin = library.name();
    }
    return origin.isEmpty()
        ? null
        : new Hover(range, cursor.unit().file().language(), name, "From " + origin, "");
  }

  private static Hover declared(Cursor cursor, Range range, Answer<Decl> found) {
    Decl decl = found.best().get(0);
    Binder binder = cursor.binder();
    Excerpts excerpts = new Excerpts(binder.snapshot());
    String documentation = "";
    for (Decl same : binder.rules(decl.unit()).uses().documented(decl)) {
      documentation = documentation.isEmpty() ? excerpts.documentation(same) : documentation;
    }
    Library library = decl.file().library();
    Path file = decl.file().path();
    String path =
        library != null && file.startsWith(library.root())
            ? library.root().relativize(file).toString()
            : binder.snapshot().relative(file);
    String code = decl.isFile() ? path : excerpts.signature(decl);
    String owner = decl.has(Flag.LOCAL) || decl.isFile() ? "" : decl.owner().qualifiedName();
    String note =
        decl.has(Flag.LOCAL) || decl.isFile() ? "" : "In " + (owner.isEmpty() ? path : owner);
    if (library != null && !decl.has(Flag.LOCAL)) {
      note = (owner.isEmpty() ? "From " : "In " + owner + ", from ") + library.name();
    }
    Value value = decl.typeExpr() < 0 ? binder.values().of(decl) : Value.UNKNOWN;
    String type = nameOf(binder, value, 0);
    if (!type.isEmpty()) {
      note = "Type " + type + (note.isEmpty() ? "" : ". " + note);
    }
    if (found.exact().isEmpty()) {
      boolean overloaded =
          cursor.binding().hasDecls() && cursor.binding().state() != Binding.State.POSSIBLE;
      int count = found.possible().size();
      note =
          (count == 1 ? "A possible definition" : "One of " + count + " possible definitions")
              + ": the type of "
              + (overloaded ? "an argument" : "the receiver")
              + " is unknown. "
              + note;
    }
    if (!found.incomplete().isEmpty()) {
      note = "Incomplete: " + String.join("; ", found.incomplete()) + ". " + note;
    }
    return new Hover(range, decl.file().language(), code, note.strip(), documentation);
  }

  /** An object's type, where it has a name that its language would show. */
  private static String nameOf(Binder binder, Value value, int depth) {
    if (value instanceof Value.Variable variable) {
      return variable.of().name();
    }
    if (value instanceof Value.Tuple tuple && depth > 0 && depth <= MAX_NESTING) {
      return namesOf(binder, tuple.items(), depth, "(", ")");
    }
    if (!(value instanceof Value.Instance object) || object.type().name().isEmpty()) {
      return "";
    }
    String name =
        object.type().isStub() ? object.type().name().replace("$", "") : object.type().name();
    List<Value> arguments = binder.values().typeArguments(object);
    if (depth >= MAX_NESTING || arguments.stream().noneMatch(Value::isKnown)) {
      return name;
    }
    return namesOf(binder, arguments, depth, name + "<", ">");
  }

  private static String namesOf(
      Binder binder, List<Value> parts, int depth, String open, String close) {
    return parts.stream()
        .map(part -> nameOf(binder, part, depth + 1))
        .map(name -> name.isEmpty() ? "?" : name)
        .collect(Collectors.joining(", ", open, close));
  }
}
