package dev.coppice.server.resolve;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** A project file in TOML: as much of it as can be read, and the first thing wrong with it. */
public record TomlFile(TomlTable table, @Nullable Problem problem) {
  public static TomlFile parse(Path file, String text) {
    TomlParseResult parsed;
    try {
      parsed = Toml.parse(text);
    } catch (RuntimeException | StackOverflowError e) {
      return new TomlFile(Toml.parse(""), new Problem(file, 0, "cannot be read as TOML"));
    }
    if (!parsed.hasErrors()) {
      return new TomlFile(parsed, null);
    }
    TomlParseError error = parsed.errors().get(0);
    String message = String.valueOf(error.getMessage());
    return new TomlFile(parsed, new Problem(file, error.position().line() - 1, message));
  }
}
