package dev.coppice.worker.wire;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.FileFacts;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.FrontCodedNames;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Lines;
import dev.coppice.worker.facts.Mentions;
import dev.coppice.worker.facts.Names;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Shape;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Facts as bytes. A summary is plain arrays, since a warm start reads all of them and should only
 * copy; the rest is squeezed, since most of it is never read. Decoding bytes that are cut or out of
 * shape throws {@link IllegalArgumentException}; finding other damage takes a checksum.
 */
public final class Codec {
  private static final EdgeKind[] EDGE_KINDS = EdgeKind.values();

  private Codec() {}

  public static byte[] encode(FileSummary summary) {
    Symbols symbols = summary.symbols();
    Names tails = symbols.names().tails();
    return new Packer(4096 + tails.bytes().length + symbols.count() * 28)
        .text(summary.packageName())
        .number(summary.generated() ? 1 : 0)
        .number(summary.truncated() ? 1 : 0)
        .number(summary.invalidUtf8() ? 1 : 0)
        .number(summary.signature())
        .number(summary.symbolCount())
        .bytes(tails.bytes())
        .ints(tails.ends())
        .chars(symbols.names().links())
        .ints(symbols.rows())
        .bitSets(symbols.bitSets())
        .ints(summary.keys())
        .chars(summary.mentions().slots())
        .bytes(encodeImports(summary.imports().get()))
        .finish();
  }

  public static FileSummary decodeSummary(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return new FileSummary(
        in.text(),
        in.number() == 1,
        in.number() == 1,
        in.number() == 1,
        in.number(),
        in.number(),
        new Symbols(
            new FrontCodedNames(new Names(in.bytes(), in.ints()), in.chars()),
            in.ints(),
            in.bitSets()),
        in.ints(),
        new Mentions(in.chars()),
        new PackedImports(in.bytes()));
  }

  public static byte[] encode(FileFacts facts) {
    int cells = facts.decls().rows().length + facts.exprs().rows().length;
    return new Packer(4096 + facts.names().bytes().length + cells * 2)
        .bytes(facts.names().bytes())
        .table(facts.names().ends(), 1)
        .table(facts.lines().starts(), 1)
        .table(facts.decls().rows(), Decls.STRIDE)
        .table(facts.exprs().rows(), Exprs.STRIDE)
        .table(facts.exprs().lists(), 1)
        .finish();
  }

  public static FileFacts decodeFacts(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return new FileFacts(
        new Names(in.bytes(), in.table(1)),
        new Lines(in.table(1)),
        new Decls(in.table(Decls.STRIDE)),
        new Exprs(in.table(Exprs.STRIDE), in.table(1)));
  }

  public static byte[] encode(Shape shape) {
    Packer out = new Packer(shape.spans().size() * 8).number(shape.spans().size());
    for (Shape.Span span : shape.spans()) {
      write(out, span.range()).number(span.role().ordinal());
    }
    return out.finish();
  }

  public static Shape decodeShape(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    Shape.Role[] roles = Shape.Role.values();
    List<Shape.Span> spans = new ArrayList<>();
    for (int left = in.count(1); left > 0; left--) {
      spans.add(new Shape.Span(readRange(in), in.oneOf(roles)));
    }
    return new Shape(spans);
  }

  private static byte[] encodeImports(List<Import> imports) {
    Packer out = new Packer(imports.size() * 48).number(imports.size());
    for (Import each : imports) {
      out.text(each.specifier()).text(each.member()).text(each.within());
      out.number(each.forms()).number(each.kind().ordinal()).number(each.implicit() ? 1 : 0);
      write(out, each.range());
    }
    return out.finish();
  }

  private record PackedImports(byte[] bytes) implements Supplier<List<Import>> {
    @Override
    public List<Import> get() {
      Unpacker in = new Unpacker(bytes);
      int count = in.count(1);
      List<Import> imports = new ArrayList<>(count);
      while (imports.size() < count) {
        imports.add(
            new Import(
                in.text(),
                in.text(),
                in.text(),
                in.number(),
                in.oneOf(EDGE_KINDS),
                in.number() == 1,
                readRange(in)));
      }
      return imports;
    }
  }

  private static Packer write(Packer out, Range range) {
    return out.number(range.line())
        .number(range.column())
        .number(range.endLine() - range.line())
        .number(range.endColumn());
  }

  private static Range readRange(Unpacker in) {
    int line = in.number();
    return new Range(line, in.number(), line + in.number(), in.number());
  }
}
