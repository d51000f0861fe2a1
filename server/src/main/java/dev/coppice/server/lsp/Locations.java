package dev.coppice.server.lsp;

import com.google.gson.stream.JsonWriter;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.SymbolKind;
import org.jspecify.annotations.Nullable;

/** A list of locations, or of symbols at locations. */
final class Locations implements SelfWriting {
  private record Symbol(String name, SymbolKind kind, String container) {}

  private record Entry(String uri, Range range, @Nullable Symbol symbol) {}

  private final List<Entry> entries = new ArrayList<>();

  void add(String uri, Range range) {
    entries.add(new Entry(uri, range, null));
  }

  void addSymbol(String name, SymbolKind kind, String container, String uri, Range range) {
    entries.add(new Entry(uri, range, new Symbol(name, kind, container)));
  }

  @Override
  public void write(JsonWriter out) throws IOException {
    out.beginArray();
    for (Entry entry : entries) {
      Symbol symbol = entry.symbol;
      if (symbol != null) {
        out.beginObject().name("name").value(symbol.name);
        out.name("kind").value(symbol.kind.getValue());
        out.name("containerName").value(symbol.container).name("location");
      }
      out.beginObject().name("uri").value(entry.uri);
      out.name("range").jsonValue(Shapes.json(entry.range)).endObject();
      if (symbol != null) {
        out.endObject();
      }
    }
    out.endArray();
  }
}
