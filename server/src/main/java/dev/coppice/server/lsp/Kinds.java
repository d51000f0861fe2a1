package dev.coppice.server.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.coppice.worker.facts.Kind;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SymbolKind;

/** The kinds that a client knows for one feature. Another is replaced by the nearest of them. */
final class Kinds {
  /** Every client knows the kinds up to this, which the protocol's first version had. */
  private static final int LAST_ORIGINAL = 18;

  private final IntPredicate isKnown;

  /** The keys lead to the capability that has the {@code valueSet}. */
  Kinds(Session session, String... keys) {
    JsonElement listed = Params.at(Params.at(session.capabilities(), keys), "valueSet");
    isKnown =
        listed instanceof JsonArray values
            ? value -> values.contains(new JsonPrimitive(value))
            : value -> value <= LAST_ORIGINAL;
  }

  static Kinds ofDocumentSymbols(Session session) {
    return new Kinds(session, "textDocument", "documentSymbol", "symbolKind");
  }

  SymbolKind symbol(Kind kind) {
    SymbolKind exact = Shapes.symbolKind(kind);
    if (exact.getValue() <= LAST_ORIGINAL || isKnown.test(exact.getValue())) {
      return exact;
    }
    return exact == SymbolKind.EnumMember ? SymbolKind.Constant : SymbolKind.Class;
  }

  CompletionItemKind completion(Kind kind) {
    return switch (Shapes.symbolKind(kind)) {
      case File, Module, Namespace -> CompletionItemKind.Module;
      case Class -> CompletionItemKind.Class;
      case Interface -> CompletionItemKind.Interface;
      case Struct -> either(CompletionItemKind.Struct, CompletionItemKind.Class);
      case Enum -> CompletionItemKind.Enum;
      case TypeParameter -> either(CompletionItemKind.TypeParameter, CompletionItemKind.Class);
      case Function -> CompletionItemKind.Function;
      case Method -> CompletionItemKind.Method;
      case Field -> CompletionItemKind.Field;
      case Property -> CompletionItemKind.Property;
      case EnumMember -> either(CompletionItemKind.EnumMember, CompletionItemKind.Value);
      case Constant -> either(CompletionItemKind.Constant, CompletionItemKind.Value);
      default -> CompletionItemKind.Variable;
    };
  }

  private CompletionItemKind either(CompletionItemKind exact, CompletionItemKind original) {
    return isKnown.test(exact.getValue()) ? exact : original;
  }
}
