package dev.coppice.server.language.script;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The literals in a tool's config script, read without running it: strings, objects, arrays,
 * constants, and the usual path functions. Anything else is JSON's null.
 */
final class ConfigScript {
  /** Stands for {@code false}, which must not pass for a text. An empty list means as much. */
  static final JsonElement FALSE = new JsonArray();

  private static final JsonElement UNKNOWN = JsonNull.INSTANCE;
  private static final Set<String> DECLARES = Set.of("const", "let", "var", "function");
  private static final Set<String> OPENS = Set.of("(", "[", "{");
  private static final Set<String> CLOSES = Set.of(")", "]", "}", "");
  private static final Set<String> CONTINUES = Set.of("?", "|", "&", "[", "(", ".", "=", "-");
  private static final Pattern HOLE = Pattern.compile("\\$\\{([^}]*)}");

  /** Keeps the stack from overflowing. What lies deeper is unknown, like all that is computed. */
  private static final int DEEPEST = 100;

  /** A longer text is no path, and is unknown. */
  private static final int LONGEST_PATH = 4096;

  private final Path file;
  private final Path folder;
  private final List<String> tokens = new ArrayList<>();

  /** The token of each declared name, or -1 if it is declared twice. */
  private final Map<String, Integer> declared = new HashMap<>();

  private final Map<String, JsonElement> constants = new HashMap<>();
  private Map<String, JsonElement> parameters = Map.of();
  private int at;
  private int depth;

  ConfigScript(Path file, String source) {
    this.file = file;
    this.folder = Objects.requireNonNullElse(file.getParent(), file);
    addTokens(source);
  }

  private void addTokens(String source) {
    byte[] text = source.getBytes(StandardCharsets.UTF_8);
    Scanner scanner = new Scanner(Lexicon.SCRIPT, text);
    for (int start = scanner.first(); start < text.length; ) {
      int end = Math.min(scanner.afterToken(start), text.length);
      // A dollar is a letter of a name.
      while (isLetter(text, end - 1) && isLetter(text, end)) {
        end++;
      }
      String token = new String(text, start, end - start, StandardCharsets.UTF_8);
      if (DECLARES.contains(token(tokens.size() - 1))) {
        declared.merge(token, tokens.size(), (first, second) -> -1);
      }
      tokens.add(token);
      start = scanner.afterSpace(end);
    }
  }

  /** The values of all properties of a name, at any depth. */
  List<JsonElement> values(String key) {
    List<JsonElement> values = new ArrayList<>();
    for (int i = 1; i < tokens.size(); i++) {
      boolean isKey = token(i - 1).equals("{") || token(i - 1).equals(",");
      if (isKey && unquoted(token(i)).equals(key)) {
        at = i + 2;
        values.add(token(i + 1).equals(":") ? expression() : named(key));
      }
    }
    return values;
  }

  /**
   * The object that is exported by default, bare or through a call such as {@code defineConfig}.
   */
  JsonObject options() {
    int exported = Collections.indexOfSubList(tokens, List.of("export", "default"));
    int start = exported + (token(exported + 3).equals("(") ? 4 : 2);
    return exported >= 0 && expressionAt(start) instanceof JsonObject object
        ? object
        : new JsonObject();
  }

  /** The first string that a property of this name has, or empty. */
  String string(String key) {
    return values(key).stream()
        .flatMap(each -> JsonFile.strings(each).stream())
        .findFirst()
        .orElse("");
  }

  private JsonElement expression() {
    if (depth > DEEPEST) {
      return UNKNOWN;
    }
    depth++;
    JsonElement value = operand();
    while (take("+")) {
      JsonElement right = operand();
      value =
          value.isJsonPrimitive() && right.isJsonPrimitive()
              ? text(value.getAsString() + right.getAsString())
              : UNKNOWN;
    }
    depth--;
    return CONTINUES.contains(token(at)) ? UNKNOWN : value;
  }

  private JsonElement operand() {
    if (take("{")) {
      return object();
    } else if (take("[")) {
      return list();
    }
    take("new");
    String first = token(at);
    if (CLOSES.contains(first) || OPENS.contains(first) || first.equals(",")) {
      return UNKNOWN;
    }
    at++;
    if (first.startsWith("`")) {
      return template(unquoted(first));
    } else if (!unquoted(first).equals(first)) {
      return text(unquoted(first).replace("\\\\", "\\"));
    } else if (first.startsWith("/") || Character.isDigit(first.charAt(0))) {
      return text(first); // A regular expression or a number, as it is written.
    }
    StringBuilder name = new StringBuilder(first);
    while (take(".")) {
      name.append('.').append(token(at++));
    }
    if (!take("(")) {
      return named(name.toString());
    }
    JsonElement result = call(name.toString(), list());
    if (token(at).equals(".") && token(at + 1).equals("pathname")) {
      at += 2;
    }
    return result;
  }

  private JsonObject object() {
    JsonObject object = new JsonObject();
    while (!CLOSES.contains(token(at))) {
      String key = unquoted(token(at));
      if (token(at).equals(".")) {
        at += "...".length();
        if (expression() instanceof JsonObject spread) {
          spread.asMap().forEach(object::add);
        }
      } else if (token(at + 1).equals(":")) {
        at += 2;
        object.add(key, expression());
      } else if (token(at + 1).equals(",") || token(at + 1).equals("}")) {
        object.add(key, named(key));
      }
      skipItem();
    }
    at++;
    return object;
  }

  private JsonArray list() {
    JsonArray list = new JsonArray();
    while (!CLOSES.contains(token(at))) {
      list.add(expression());
      skipItem();
    }
    at++;
    return list;
  }

  /** Moves past the next comma, or up to the bracket that closes the list. */
  private void skipItem() {
    for (int open = 0; at < tokens.size(); at++) {
      if (open == 0 && (CLOSES.contains(token(at)) || take(","))) {
        return;
      }
      open += OPENS.contains(token(at)) ? 1 : CLOSES.contains(token(at)) ? -1 : 0;
    }
  }

  private JsonElement template(String body) {
    StringBuilder filled = new StringBuilder();
    Matcher hole = HOLE.matcher(body);
    while (hole.find()) {
      int end = tokens.size();
      addTokens("(" + hole.group(1) + ")");
      JsonElement inside = expressionAt(end + 1);
      tokens.subList(end, tokens.size()).clear();
      if (!(inside instanceof JsonPrimitive value)) {
        return UNKNOWN;
      }
      hole.appendReplacement(filled, Matcher.quoteReplacement(value.getAsString()));
    }
    return text(hole.appendTail(filled).toString());
  }

  private JsonElement named(String name) {
    return switch (name) {
      case "false" -> FALSE;
      case "__dirname", "import.meta.dirname" -> text(folder.toString());
      case "__filename", "import.meta.filename", "import.meta.url" -> text(file.toString());
      default -> parameters.containsKey(name) ? parameters.get(name) : constant(name);
    };
  }

  private JsonElement constant(String name) {
    int place = declared.getOrDefault(name, -1);
    if (place >= 0 && token(place + 1).equals("=") && !constants.containsKey(name)) {
      constants.put(name, UNKNOWN); // For one that is defined by itself.
      constants.put(name, expressionAt(place + 2));
    }
    return constants.getOrDefault(name, UNKNOWN);
  }

  private JsonElement expressionAt(int place) {
    int back = at;
    at = place;
    JsonElement value = expression();
    at = back;
    return value;
  }

  private JsonElement call(String name, JsonArray arguments) {
    List<String> parts = JsonFile.strings(arguments);
    if (parts.size() < arguments.size()) {
      return UNKNOWN;
    } else if (declared.containsKey(name)) {
      return parts.size() == 1 ? callOwn(declared.get(name), arguments.get(0)) : UNKNOWN;
    } else if (parts.isEmpty()) {
      return name.equals("process.cwd") ? text(folder.toString()) : UNKNOWN;
    }
    String first = parts.get(0);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "fileURLToPath", "normalizePath", "normalize" -> text(first);
      case "dirname" -> path(List.of(first, ".."));
      case "URL" ->
          parts.size() == 2 && parts.get(1).equals(file.toString())
              ? path(List.of(first))
              : UNKNOWN;
      case "join" -> path(List.of(String.join("/", parts)));
      case "resolve" ->
          name.equals("require.resolve") && !Specifiers.isRelative(first) ? UNKNOWN : path(parts);
      default -> UNKNOWN;
    };
  }

  /** Calls a helper of the script's own that takes one parameter and only returns a value. */
  private JsonElement callOwn(int place, JsonElement argument) {
    if (place < 0 || !parameters.isEmpty()) {
      return UNKNOWN;
    }
    int back = at;
    at = place + 1;
    take("=");
    boolean bracketed = take("(");
    parameters = Map.of(token(at++), argument);
    if (bracketed) {
      skipItem();
      take(")");
    }
    at += token(at).equals(":") ? 2 : 0;
    boolean arrow = take("=") && take(">");
    JsonElement value = (take("{") ? take("return") : arrow) ? expression() : UNKNOWN;
    parameters = Map.of();
    at = back;
    return value;
  }

  private JsonElement path(List<String> parts) {
    Path path = folder;
    for (String part : parts) {
      path = Specifiers.resolve(path, part);
    }
    return text(path.toString());
  }

  private static JsonElement text(String text) {
    return text.length() > LONGEST_PATH ? UNKNOWN : new JsonPrimitive(text);
  }

  private static boolean isLetter(byte[] text, int at) {
    return at < text.length && (text[at] == '$' || Bytes.isWordByte(text[at]));
  }

  private boolean take(String token) {
    boolean found = token(at).equals(token);
    at += found ? 1 : 0;
    return found;
  }

  private String token(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
  }

  private static String unquoted(String token) {
    boolean quoted = token.length() > 1 && "\"'`".indexOf(token.charAt(0)) >= 0;
    return quoted ? token.substring(1, token.length() - 1) : token;
  }
}
