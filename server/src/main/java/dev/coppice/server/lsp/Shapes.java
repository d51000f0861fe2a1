package dev.coppice.server.lsp;

import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SymbolKind;

/** The engine's small values as the protocol's. */
final class Shapes {
  private Shapes() {}

  static org.eclipse.lsp4j.Range range(Range range) {
    return new org.eclipse.lsp4j.Range(
        new Position(range.line(), range.column()),
        new Position(range.endLine(), range.endColumn()));
  }

  static String json(Range range) {
    return "{\"start\":{\"line\":"
        + range.line()
        + ",\"character\":"
        + range.column()
        + "},\"end\":{\"line\":"
        + range.endLine()
        + ",\"character\":"
        + range.endColumn()
        + "}}";
  }

  static SymbolKind symbolKind(Kind kind) {
    return switch (kind) {
      case FILE -> SymbolKind.File;
      case NAMESPACE, BLOCK -> SymbolKind.Namespace;
      case MODULE, MIXIN -> SymbolKind.Module;
      case CLASS, TYPE_ALIAS, SELECTOR -> SymbolKind.Class;
      case HEADING -> SymbolKind.String;
      case INTERFACE -> SymbolKind.Interface;
      case STRUCT -> SymbolKind.Struct;
      case ENUM -> SymbolKind.Enum;
      case TYPE_PARAMETER -> SymbolKind.TypeParameter;
      case EXTENSION, OBJECT -> SymbolKind.Object;
      case FUNCTION -> SymbolKind.Function;
      case METHOD -> SymbolKind.Method;
      case CONSTRUCTOR -> SymbolKind.Constructor;
      case FIELD -> SymbolKind.Field;
      case PROPERTY -> SymbolKind.Property;
      case ENUM_MEMBER -> SymbolKind.EnumMember;
      case CONSTANT, MACRO -> SymbolKind.Constant;
      case VARIABLE, PARAMETER, ALIAS, WILDCARD, NARROWING -> SymbolKind.Variable;
    };
  }
}
