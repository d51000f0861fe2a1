package dev.coppice.server.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Reads what a client sent, which may lack anything. */
final class Params {
  private Params() {}

  static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw invalid("\"" + name + "\" is missing");
    }
    return value;
  }

  static ResponseErrorException invalid(String reason) {
    return refusal(ResponseErrorCode.InvalidParams, reason);
  }

  static ResponseErrorException refusal(ResponseErrorCode code, String reason) {
    return new ResponseErrorException(new ResponseError(code, reason, null));
  }

  /** What lies at the end of these keys; JSON's null where one is missing. */
  static JsonElement at(JsonElement tree, String... keys) {
    JsonElement found = tree;
    for (String key : keys) {
      found =
          found instanceof JsonObject object && object.has(key)
              ? object.get(key)
              : JsonNull.INSTANCE;
    }
    return found;
  }

  static boolean isTrue(JsonElement tree, String... keys) {
    return at(tree, keys) instanceof JsonPrimitive value
        && value.isBoolean()
        && value.getAsBoolean();
  }

  /** A whole number, or 0 where there is nothing. */
  static int number(JsonElement tree, String... keys) {
    JsonElement found = at(tree, keys);
    if (found instanceof JsonPrimitive value && value.isNumber()) {
      return value.getAsInt();
    }
    if (!found.isJsonNull()) {
      throw invalid("\"" + keys[keys.length - 1] + "\" is not a number");
    }
    return 0;
  }

  static @Nullable String text(JsonElement tree, String... keys) {
    return at(tree, keys) instanceof JsonPrimitive value && value.isString()
        ? value.getAsString()
        : null;
  }
}
