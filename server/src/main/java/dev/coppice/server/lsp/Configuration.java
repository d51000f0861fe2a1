package dev.coppice.server.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.workspace.Limits;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the client's settings, at start and whenever they change. */
final class Configuration {
  private static final String SECTION = "coppice";
  private static final int MAX_JOBS = 256;
  private static final int MAX_FILE_MEGABYTES = (int) (Limits.MOST_FILE_BYTES >> 20);

  private Configuration() {}

  static void register(Session session, Routes routes) {
    routes.onNotification(
        "workspace/didChangeConfiguration",
        JsonObject.class,
        params -> {
          if (Params.at(params, "settings", SECTION) instanceof JsonObject section) {
            configure(session, section);
          } else if (session.supports("workspace", "configuration")) {
            askForSettings(session);
          }
        });
  }

  /** A key that is missing changes nothing, and nor does a bad value, of which it warns. */
  static Settings apply(JsonElement section, Settings base, Consumer<String> warn) {
    Settings settings = base;
    double jobs = number(section, "jobs", MAX_JOBS, warn);
    if (jobs >= 0) {
      settings = settings.withJobs(jobs == 0 ? Settings.defaults().jobs() : (int) Math.ceil(jobs));
    }
    double megabytes = number(section, "maxFileSizeMB", MAX_FILE_MEGABYTES, warn);
    if (megabytes >= 0) {
      long bytes = (long) Math.ceil(megabytes * (1 << 20));
      settings = settings.withMaxFileBytes(bytes == 0 ? Settings.defaults().maxFileBytes() : bytes);
    }
    return settings;
  }

  /** 0 for the default, and -1 for no change. */
  private static double number(JsonElement section, String key, int most, Consumer<String> warn) {
    JsonElement value = section instanceof JsonObject object ? object.get(key) : null;
    if (value == null || value.isJsonNull()) {
      return value == null ? -1 : 0;
    }
    double number =
        value instanceof JsonPrimitive plain && plain.isNumber() ? plain.getAsDouble() : -1;
    if (number < 0 || number > most) {
      warn.accept(
          "Ignored coppice." + key + ": it must be a number from 0 (the default) to " + most);
      return -1;
    }
    return number;
  }

  private static void configure(Session session, JsonElement section) {
    Engine engine = session.engine();
    engine.configure(apply(section, engine.settings(), session::warn));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A refusal leaves the settings as they are.
  private static void askForSettings(Session session) {
    session
        .client()
        .request("workspace/configuration", Map.of("items", List.of(Map.of("section", SECTION))))
        .thenAccept(
            answer -> {
              if (answer instanceof JsonArray sections && !sections.isEmpty()) {
                configure(session, sections.get(0));
              }
            });
  }
}
