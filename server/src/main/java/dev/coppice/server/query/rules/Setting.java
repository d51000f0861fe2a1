package dev.coppice.server.query.rules;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.coppice.server.resolve.JsonFile;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows its 0-based line, which Gson's own tree forgets.
 *
 * @param key empty for anything but a member of an object
 * @param text a string or a boolean as text
 * @param children an array's elements or an object's members, repeated keys included
 */
record Setting(String key, int line, JsonToken type, String text, List<Setting> children) {
  /** Takes a file without a problem. A blank one counts as an empty object. */
  static Setting of(JsonFile file) {
    String plain = JsonFile.withoutExtras(file.text());
    try (JsonReader reader = new JsonReader(new StringReader(plain.isBlank() ? "{}" : plain))) {
      return read(reader, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Nullable Setting get(String name) {
    for (Setting child : children) {
      if (child.key.equals(name)) {
        return child;
      }
    }
    return null;
  }

  /** An array's elements, or the one value that stands for it. */
  List<Setting> items() {
    return type == JsonToken.BEGIN_ARRAY ? children : List.of(this);
  }

  private static Setting read(JsonReader reader, boolean isMember) throws IOException {
    String key = isMember ? reader.nextName() : "";
    JsonToken type = reader.peek();
    int line = lineOf(reader);
    String text = "";
    List<Setting> children = new ArrayList<>();
    switch (type) {
      case BEGIN_OBJECT -> {
        reader.beginObject();
        while (reader.hasNext()) {
          children.add(read(reader, true));
        }
        reader.endObject();
      }
      case BEGIN_ARRAY -> {
        reader.beginArray();
        while (reader.hasNext()) {
          children.add(read(reader, false));
        }
        reader.endArray();
      }
      case STRING -> text = reader.nextString();
      case BOOLEAN -> text = String.valueOf(reader.nextBoolean());
      default -> reader.skipValue();
    }
    return new Setting(key, line, type, text, children);
  }

  /** The reader tells its place only in words: "JsonReader at line 3 column 5 path $.a". */
  private static int lineOf(JsonReader reader) {
    String place = reader.toString();
    int start = place.indexOf("line ") + "line ".length();
    return Integer.parseInt(place, start, place.indexOf(' ', start), 10) - 1;
  }
}
