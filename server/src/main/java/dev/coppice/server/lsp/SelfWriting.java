package dev.coppice.server.lsp;

import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** A result that may be long, so that Gson's reflection would take longer than its query. */
interface SelfWriting {
  void write(JsonWriter out) throws IOException;

  /** Lets Gson write one. */
  final class Adapter extends TypeAdapter<SelfWriting> {
    @Override
    public void write(JsonWriter out, SelfWriting result) throws IOException {
      result.write(out);
    }

    @Override
    public SelfWriting read(JsonReader in) {
      throw new UnsupportedOperationException("only the server sends one");
    }
  }
}
