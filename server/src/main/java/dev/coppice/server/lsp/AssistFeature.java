package dev.coppice.server.lsp;

import dev.coppice.server.engine.Need;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.jspecify.annotations.Nullable;

/** Hover, highlights, completion and signature help. */
final class AssistFeature {
  private AssistFeature() {}

  static void register(Session session, Routes routes) {
    boolean markdown =
        Params.at(session.capabilities(), "textDocument", "hover", "contentFormat")
            .toString()
            .contains(MarkupKind.MARKDOWN);
    CursorRoutes cursors = new CursorRoutes(session, routes);
    cursors.add("hover", Need::position, cursor -> hover(Hover.at(cursor), markdown));
    cursors.add("documentHighlight", Need::position, cursor -> highlights(cursor));
    cursors.add("completion", Need::position, cursor -> list(Completions.at(cursor)));
    routes.offer("completionProvider", Map.of("triggerCharacters", List.of(".", ">", ":")));
    cursors.add("signatureHelp", Need::position, cursor -> help(Signatures.at(cursor)));
    routes.offer("signatureHelpProvider", Map.of("triggerCharacters", List.of("(", ",")));
  }

  private static org.eclipse.lsp4j.@Nullable Hover hover(@Nullable Hover hover, boolean markdown) {
    if (hover == null) {
      return null;
    }
    List<String> parts = new ArrayList<>();
    parts.add(markdown ? Markdown.code(hover.code(), hover.language()) : hover.code());
    for (String text : List.of(hover.note(), hover.documentation())) {
      if (!text.isEmpty()) {
        parts.add(markdown ? Markdown.text(text) : text);
      }
    }
    String kind = markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT;
    return new org.eclipse.lsp4j.Hover(
        new MarkupContent(kind, String.join("\n\n", parts)), Shapes.range(hover.range()));
  }

  private static List<DocumentHighlight> highlights(Cursor cursor) {
    List<DocumentHighlight> highlights = new ArrayList<>();
    for (Use use : References.in(cursor.binder(), cursor.subjects(), cursor.unit()).best()) {
      boolean writes = use.role() == Use.Role.WRITE || use.role() == Use.Role.DECLARATION;
      highlights.add(
          new DocumentHighlight(
              Shapes.range(use.range()),
              writes ? DocumentHighlightKind.Write : DocumentHighlightKind.Read));
    }
    return highlights;
  }

  /** The list is always incomplete, as it was cut to the prefix and to a length. */
  private static CompletionList list(Completions completions) {
    List<CompletionItem> items = new ArrayList<>();
    for (Completions.Item each : completions.items()) {
      CompletionItem item = new CompletionItem(each.name());
      item.setKind(kindOf(each.kind()));
      item.setDetail(each.detail().isEmpty() ? null : each.detail());
      item.setSortText(String.valueOf(1000 + items.size()));
      item.setTextEdit(
          Either.forLeft(new TextEdit(Shapes.range(completions.replaced()), each.name())));
      items.add(item);
    }
    return new CompletionList(true, items);
  }

  private static @Nullable SignatureHelp help(@Nullable Signatures signatures) {
    if (signatures == null) {
      return null;
    }
    List<SignatureInformation> overloads = new ArrayList<>();
    for (Signatures.Signature each : signatures.overloads()) {
      List<ParameterInformation> parameters = new ArrayList<>();
      for (Signatures.Span span : each.parameters()) {
        ParameterInformation parameter = new ParameterInformation();
        parameter.setLabel(Tuple.two(span.start(), span.end()));
        parameters.add(parameter);
      }
      SignatureInformation overload =
          new SignatureInformation(each.label(), each.documentation(), parameters);
      overload.setActiveParameter(each.active());
      overloads.add(overload);
    }
    int active = signatures.active();
    return new SignatureHelp(overloads, active, signatures.overloads().get(active).active());
  }

  private static CompletionItemKind kindOf(Kind kind) {
    return switch (Shapes.symbolKind(kind)) {
      case File, Module, Namespace -> CompletionItemKind.Module;
      case Class -> CompletionItemKind.Class;
      case Interface -> CompletionItemKind.Interface;
      case Struct -> CompletionItemKind.Struct;
      case Enum -> CompletionItemKind.Enum;
      case TypeParameter -> CompletionItemKind.TypeParameter;
      case Function -> CompletionItemKind.Function;
      case Method -> CompletionItemKind.Method;
      case Field -> CompletionItemKind.Field;
      case Property -> CompletionItemKind.Property;
      case EnumMember -> CompletionItemKind.EnumMember;
      case Constant -> CompletionItemKind.Constant;
      default -> CompletionItemKind.Variable;
    };
  }
}
