package dev.coppice.server.lsp;

import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.coppice.server.query.outline.Outline;
import java.io.IOException;
import java.util.List;

/** An outline as the protocol's document symbols. It writes itself, as {@link Locations} does. */
@JsonAdapter(NestedSymbols.Writer.class)
record NestedSymbols(List<Outline> entries, Kinds kinds) {
  static final class Writer extends TypeAdapter<NestedSymbols> {
    @Override
    public void write(JsonWriter out, NestedSymbols symbols) throws IOException {
      out.beginArray();
      for (Outline entry : symbols.entries) {
        out.beginObject().name("name").value(entry.name());
        out.name("kind").value(symbols.kinds.symbol(entry.kind()).getValue());
        out.name("range").jsonValue(Shapes.json(entry.range()));
        out.name("selectionRange").jsonValue(Shapes.json(entry.nameRange()));
        if (!entry.detail().isEmpty()) {
          out.name("detail").value(entry.detail());
        }
        if (!entry.children().isEmpty()) {
          write(out.name("children"), new NestedSymbols(entry.children(), symbols.kinds));
        }
        out.endObject();
      }
      out.endArray();
    }

    @Override
    public NestedSymbols read(JsonReader in) {
      throw new UnsupportedOperationException("only the server sends an outline");
    }
  }
}
