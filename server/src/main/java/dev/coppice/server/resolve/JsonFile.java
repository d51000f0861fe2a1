package dev.coppice.server.resolve;

import com.google.common.base.CharMatcher;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Snapshot;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A project file's JSON object, read as TypeScript reads it: with comments and trailing commas. A
 * broken one counts as far as it could be read. A key of the wrong type counts as absent.
 */
public record JsonFile(Path path, String text, JsonObject root, @Nullable Problem problem) {
  /** Null where there is no such file. */
  public static @Nullable JsonFile read(Snapshot layout, Path path) {
    return read(layout.disk(), path);
  }

  public static @Nullable JsonFile read(Disk disk, Path path) {
    String text = disk.consult(path);
    if (text == null) {
      return null;
    }
    JsonObject root = new JsonObject();
    String plain = withoutExtras(text);
    try (JsonReader reader = new JsonReader(new StringReader(plain))) {
      if (!plain.isBlank()) {
        readInto(root, reader);
        var unused = reader.peek(); // Fails if anything follows.
      }
      return new JsonFile(path, text, root, null);
    } catch (IOException | JsonParseException | IllegalStateException e) {
      return new JsonFile(path, text, root, JsonFaults.problem(path, plain, e));
    }
  }

  public static JsonObject object(JsonObject parent, String key) {
    return parent.get(key) instanceof JsonObject object ? object : new JsonObject();
  }

  /** Empty where it is absent. */
  public static String string(JsonObject parent, String key) {
    return parent.get(key) instanceof JsonPrimitive value ? value.getAsString() : "";
  }

  /** The strings of an array, or the one that stands for it. */
  public static List<String> strings(@Nullable JsonElement element) {
    List<String> strings = new ArrayList<>();
    if (element != null) {
      for (JsonElement each : element instanceof JsonArray array ? array : List.of(element)) {
        if (each instanceof JsonPrimitive value) {
          strings.add(value.getAsString());
        }
      }
    }
    return strings;
  }

  public Path folder() {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  /** A problem at the first line that holds some text. */
  public Problem problemAt(String written, String message) {
    String before = text.substring(0, Math.max(0, text.indexOf(written)));
    return new Problem(path, CharMatcher.is('\n').countIn(before), message);
  }

  private static void readInto(JsonObject object, JsonReader reader) throws IOException {
    reader.beginObject();
    while (reader.hasNext()) {
      String name = reader.nextName();
      if (reader.peek() == JsonToken.BEGIN_OBJECT) {
        JsonObject inner = new JsonObject();
        object.add(name, inner);
        readInto(inner, reader);
      } else {
        object.add(name, JsonParser.parseReader(reader));
      }
    }
    reader.endObject();
  }

  /** Blanks comments and trailing commas; every line keeps its number. */
  public static String withoutExtras(String text) {
    char[] chars = text.toCharArray();
    int comma = -1;
    for (int at = 0; at < chars.length; at++) {
      boolean line = text.startsWith("//", at);
      if (line || text.startsWith("/*", at)) {
        int close = text.indexOf(line ? "\n" : "*/", at + 2);
        int end = close < 0 ? chars.length : close + (line ? 0 : 2);
        for (; at < end; at++) {
          chars[at] = chars[at] == '\n' ? '\n' : ' ';
        }
        at--;
      } else if (chars[at] > ' ') {
        if (comma >= 0 && (chars[at] == '}' || chars[at] == ']')) {
          chars[comma] = ' ';
        }
        comma = chars[at] == ',' ? at : -1;
        if (chars[at] == '"') {
          do {
            at += chars[at] == '\\' ? 2 : 1;
          } while (at < chars.length && chars[at] != '"');
        }
      }
    }
    return new String(chars);
  }
}
