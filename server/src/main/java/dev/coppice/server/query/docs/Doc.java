package dev.coppice.server.query.docs;

import dev.coppice.server.language.DocFormat;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A doc comment as paragraphs, list items and code. All of its strings are plain text. */
public record Doc(List<Block> blocks) {
  /** A part that starts on a line of its own. */
  public sealed interface Block {}

  /**
   * A paragraph or a list's item, on one line.
   *
   * @param marker an item's indentation and its bullet or number; empty for a paragraph
   */
  public record Text(String marker, List<Span> spans) implements Block {}

  /** Lines to be shown as they are, which may be in the language of the comment's file. */
  public record Code(String lines, boolean inOwnLanguage) implements Block {}

  public record Span(Style style, String text) {}

  public enum Style {
    PLAIN,
    CODE,
    BOLD,
    ITALIC
  }

  /** Takes a comment without its comment markers. */
  public static Doc of(String comment, Language language) {
    String text = comment.lines().collect(Collectors.joining("\n")).replace("\t", "    ");
    DocFormat format = DocFormat.of(language);
    String markdown =
        switch (format) {
          case DOCSTRING -> Docstrings.toMarkdown(text);
          case GODOC -> text;
          case RUSTDOC -> Html.toMarkdown(text, false);
          default -> BlockTags.toMarkdown(Html.toMarkdown(text, format.isTagged()), format);
        };
    return new Doc(MarkdownBlocks.read(markdown, language));
  }

  public String plainText() {
    return write(
        spans -> spans.stream().map(Span::text).collect(Collectors.joining()),
        code -> code.lines().indent(4).stripTrailing());
  }

  /** Parts the blocks by empty lines, except for the items of a list. */
  public String write(Function<List<Span>, String> line, Function<Code, String> code) {
    StringBuilder out = new StringBuilder();
    boolean afterItem = false;
    for (Block block : blocks) {
      boolean isItem = block instanceof Text text && !text.marker().isEmpty();
      out.append(out.isEmpty() ? "" : afterItem && isItem ? "\n" : "\n\n");
      if (block instanceof Text text) {
        out.append(afterItem ? text.marker() : text.marker().stripLeading());
        out.append(line.apply(text.spans()));
      } else {
        out.append(code.apply((Code) block));
      }
      afterItem = isItem;
    }
    return out.toString();
  }
}
