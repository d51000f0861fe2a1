package dev.coppice.server.lsp;

import com.google.gson.stream.JsonWriter;
import dev.coppice.server.query.outline.Outline;
import java.io.IOException;
import java.util.List;

/** An outline as the protocol's document symbols. */
record NestedSymbols(List<Outline> entries, Kinds kinds) implements SelfWriting {
  @Override
  public void write(JsonWriter out) throws IOException {
    out.beginArray();
    for (Outline entry : entries) {
      out.beginObject().name("name").value(entry.name());
      out.name("kind").value(kinds.symbol(entry.kind()).getValue());
      out.name("range").jsonValue(Shapes.json(entry.range()));
      out.name("selectionRange").jsonValue(Shapes.json(entry.nameRange()));
      if (!entry.detail().isEmpty()) {
        out.name("detail").value(entry.detail());
      }
      if (!entry.children().isEmpty()) {
        new NestedSymbols(entry.children(), kinds).write(out.name("children"));
      }
      out.endObject();
    }
    out.endArray();
  }
}
