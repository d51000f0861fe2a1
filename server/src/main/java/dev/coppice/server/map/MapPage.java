package dev.coppice.server.map;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Symbols;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.List;

/** Puts a graph into the page that the build bundled. Immutable. */
public final class MapPage {
  private static final String GRAPH = "<script id=\"graph\" type=\"application/json\">";
  private static final String OUTLINES = "<script id=\"outlines\" type=\"text/plain\">";

  private final String page;

  private MapPage(String page) {
    this.page = page;
  }

  /** Fails with a message for the user if this build has no page, so call it before indexing. */
  public static MapPage load() throws IOException {
    try (InputStream page = MapPage.class.getResourceAsStream("map.html")) {
      if (page == null) {
        throw new FileNotFoundException(
            "this build has no map page, because npm was missing or failed;"
                + " install Node.js with npm, and run `mvn package` again");
      }
      return new MapPage(new String(page.readAllBytes(), UTF_8));
    }
  }

  /**
   * Writes the whole page, which declares itself as UTF-8.
   *
   * @param graphJson the result of {@code coppice/graph} at file level
   * @param files that graph's files, in its order
   */
  public void write(String graphJson, List<SourceFile> files, Appendable out) throws IOException {
    int graphAt = page.indexOf(GRAPH) + GRAPH.length();
    int outlinesAt = page.indexOf(OUTLINES) + OUTLINES.length();
    out.append(page, 0, graphAt).append(inert(graphJson)).append(page, graphAt, outlinesAt);
    for (SourceFile file : files) {
      out.append(inert(outline(file.summary().symbols()))).append('\n');
    }
    out.append(page, outlinesAt, page.length());
  }

  private static String outline(Symbols symbols) throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text).beginArray();
    int[] depths = new int[symbols.count()];
    for (int row = 0; row < depths.length; row++) {
      int container = symbols.container(row);
      depths[row] = container < 0 ? 0 : depths[container] + 1;
      json.beginArray().value(symbols.names().get(row)).value(symbols.kind(row).id());
      json.value(symbols.range(row).line()).value(depths[row]).endArray();
    }
    json.endArray();
    return text.toString();
  }

  /** Without a {@code <}, no name can end the element that holds it. */
  private static String inert(String json) {
    return json.replace("<", "\\u003c");
  }
}
