package dev.coppice.server.lsp;

import com.google.gson.JsonElement;
import dev.coppice.server.engine.Need;
import dev.coppice.server.query.assist.Completions;
import dev.coppice.server.query.assist.Hover;
import dev.coppice.server.query.assist.Signatures;
import dev.coppice.server.query.docs.Doc;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemLabelDetails;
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
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final boolean hoversInMarkdown;
  private final boolean signaturesInMarkdown;
  private final boolean takesLabelOffsets;
  private final boolean takesLabelDetails;
  private final Kinds completionKinds;

  private AssistFeature(Session session) {
    JsonElement client = Params.at(session.capabilities(), "textDocument");
    JsonElement signatures = Params.at(client, "signatureHelp", "signatureInformation");
    hoversInMarkdown = listsMarkdown(Params.at(client, "hover", "contentFormat"));
    signaturesInMarkdown = listsMarkdown(Params.at(signatures, "documentationFormat"));
    takesLabelOffsets = Params.isTrue(signatures, "parameterInformation", "labelOffsetSupport");
    takesLabelDetails =
        Params.isTrue(client, "completion", "completionItem", "labelDetailsSupport");
    completionKinds = new Kinds(session, "textDocument", "completion", "completionItemKind");
  }

  static void register(Session session, Routes routes) {
    AssistFeature feature = new AssistFeature(session);
    CursorRoutes cursors = new CursorRoutes(session, routes);
    cursors.add("hover", Need::position, cursor -> feature.hover(Hover.at(cursor)));
    cursors.add("documentHighlight", Need::position, cursor -> highlights(cursor));
    cursors.add(
        "completion",
        Need::position,
        cursor -> feature.list(Completions.withImports(cursor, PATIENCE)));
    routes.offer("completionProvider", Map.of("triggerCharacters", List.of(".", ">", ":")));
    cursors.add("signatureHelp", Need::position, cursor -> feature.help(Signatures.at(cursor)));
    routes.offer("signatureHelpProvider", Map.of("triggerCharacters", List.of("(", ",")));
  }

  private static boolean listsMarkdown(JsonElement formats) {
    return formats.toString().contains(MarkupKind.MARKDOWN);
  }

  private org.eclipse.lsp4j.@Nullable Hover hover(@Nullable Hover hover) {
    if (hover == null) {
      return null;
    }
    Doc doc = Doc.of(hover.documentation(), hover.language());
    Stream<String> parts =
        hoversInMarkdown
            ? Stream.of(
                Markdown.code(hover.code(), hover.language().highlightId()),
                Markdown.text(hover.note()),
                Markdown.of(doc, hover.language()))
            : Stream.of(hover.code(), hover.note(), doc.plainText());
    return new org.eclipse.lsp4j.Hover(
        new MarkupContent(
            hoversInMarkdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT,
            parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("\n\n"))),
        Shapes.range(hover.range()));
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
  private CompletionList list(Completions completions) {
    List<CompletionItem> items = new ArrayList<>();
    for (Completions.Item each : completions.items()) {
      CompletionItem item = new CompletionItem(each.name());
      item.setKind(completionKinds.completion(each.kind()));
      item.setDetail(each.detail().isEmpty() ? null : each.detail());
      item.setSortText(String.valueOf(1000 + items.size()));
      item.setTextEdit(
          Either.forLeft(new TextEdit(Shapes.range(completions.replaced()), each.name())));
      if (!each.module().isEmpty()) {
        describeImport(item, each);
      }
      items.add(item);
    }
    return new CompletionList(true, items);
  }

  private void describeImport(CompletionItem item, Completions.Item source) {
    item.setDetail(source.detail().isEmpty() ? "from " + source.module() : source.detail());
    if (takesLabelDetails) {
      CompletionItemLabelDetails details = new CompletionItemLabelDetails();
      details.setDescription(source.module());
      item.setLabelDetails(details);
    }
    item.setAdditionalTextEdits(
        source.edits().stream()
            .map(each -> new TextEdit(Shapes.range(each.range()), each.text()))
            .toList());
  }

  private @Nullable SignatureHelp help(@Nullable Signatures signatures) {
    if (signatures == null) {
      return null;
    }
    List<SignatureInformation> overloads = new ArrayList<>();
    for (Signatures.Signature each : signatures.overloads()) {
      List<ParameterInformation> parameters = new ArrayList<>();
      for (Signatures.Span span : each.parameters()) {
        ParameterInformation parameter = new ParameterInformation();
        if (takesLabelOffsets) {
          parameter.setLabel(Tuple.two(span.start(), span.end()));
        } else {
          parameter.setLabel(each.label().substring(span.start(), span.end()));
        }
        parameters.add(parameter);
      }
      Doc doc = Doc.of(each.documentation(), each.language());
      SignatureInformation overload =
          new SignatureInformation(each.label(), doc.plainText(), parameters);
      if (signaturesInMarkdown) {
        overload.setDocumentation(
            new MarkupContent(MarkupKind.MARKDOWN, Markdown.of(doc, each.language())));
      }
      overload.setActiveParameter(each.active());
      overloads.add(overload);
    }
    int active = signatures.active();
    return new SignatureHelp(overloads, active, signatures.overloads().get(active).active());
  }
}
