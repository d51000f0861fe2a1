package dev.coppice.server.language.rust;

import com.google.common.base.Suppliers;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.RustFacts.RustForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What a Linux test build with all features leaves out: by its own {@code cfg}, or by the one that
 * a wrapping macro puts on it. Reads only summaries, as the module tree rests on it. Safe for all
 * threads.
 */
final class Conditions {
  private record Macro(SourceFile file, boolean disabling) {}

  private final Supplier<Map<String, List<Macro>>> macros;

  /** Takes the files that may define the macros. */
  Conditions(Supplier<List<SourceFile>> files) {
    macros = Suppliers.memoize(() -> findMacros(files.get()));
  }

  /** Tells which of a file's imports are left out. */
  Predicate<Import> inactiveAmong(SourceFile file, List<Import> imports) {
    List<Range> disabled = disabled(file, imports);
    return each -> each.is(RustForm.CONFIGURED_OUT) || isIn(disabled, each.range());
  }

  /** The parts of a file that wrapping macros leave out. Of namesakes, the nearest macro counts. */
  List<Range> disabled(SourceFile file, List<Import> imports) {
    List<Range> ranges = new ArrayList<>();
    for (Import each : imports) {
      List<Macro> named = each.is(RustForm.WRAPPER) ? macros.get().get(each.specifier()) : null;
      if (named != null
          && Collections.max(
                  named,
                  Comparator.comparingInt(
                      (Macro macro) -> Nearness.shared(macro.file.path(), file.path())))
              .disabling) {
        ranges.add(each.range());
      }
    }
    return ranges;
  }

  static boolean isIn(List<Range> ranges, Range inner) {
    return ranges.stream().anyMatch(range -> range.touches(inner.line(), inner.column()));
  }

  private static Map<String, List<Macro>> findMacros(List<SourceFile> files) {
    Map<String, List<Macro>> found = new HashMap<>();
    for (SourceFile file : files) {
      for (Import each : file.summary().imports().get()) {
        if (each.is(RustForm.MACRO) && !each.is(RustForm.CONFIGURED_OUT)) {
          found
              .computeIfAbsent(each.specifier(), unused -> new ArrayList<>())
              .add(new Macro(file, each.is(RustForm.DISABLING)));
        }
      }
    }
    return found;
  }
}
