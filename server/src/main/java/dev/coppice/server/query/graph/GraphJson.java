package dev.coppice.server.query.graph;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The graph's answers as maps and lists, ready to be written as JSON. Front ends share these
 * shapes, and differ only in how they spell a file and a range.
 *
 * @param fileKey the key of an entry's own file, such as {@code uri}
 */
public record GraphJson(
    String fileKey,
    Function<Path, String> nameOf,
    Function<Range, Object> rangeOf,
    Snapshot snapshot,
    Budget budget) {
  public Map<String, Object> dependencies(@Nullable SourceFile file, Dependencies found) {
    Map<String, Object> answer = dependents(file, found.files());
    answer.put(
        "external",
        each(
            found.external(), it -> object("name", it.name(), "range", rangeOf.apply(it.range()))));
    answer.put(
        "unresolved",
        each(
            found.unresolved(),
            it ->
                object(
                    "specifier", it.specifier(),
                    "reason", it.reason(),
                    "range", rangeOf.apply(it.range()))));
    return answer;
  }

  /** Takes null for a file that is not indexed. */
  public Map<String, Object> dependents(
      @Nullable SourceFile file, List<Dependencies.Reached> files) {
    return object("files", each(files, this::reached), "incomplete", gapsAround(file));
  }

  /** Both lists are empty where no chain leads from one file to the other. */
  public Map<String, Object> path(
      @Nullable SourceFile from, @Nullable SourceFile to, List<Step> steps) {
    List<Object> files = each(steps, step -> name(step.from()));
    if (to != null && (!steps.isEmpty() || from == to)) {
      files.add(name(to));
    }
    return object(
        "files",
        files,
        "steps",
        each(steps, this::step),
        "incomplete",
        gapsAround(to == null ? null : from));
  }

  public Map<String, Object> cycles(List<Cycle> cycles, boolean ofFolders) {
    return object(
        "cycles",
        each(cycles, cycle -> cycle(cycle, ofFolders)),
        "incomplete",
        with(Gaps.all(snapshot)));
  }

  public Map<String, Object> stats(Stats stats) {
    return object(
        "files", stats.files(),
        "symbols", stats.symbols(),
        "edges", stats.edges(),
        "unresolved", stats.unresolved(),
        "cycles", stats.cycles(),
        "languages", stats.languages(),
        "hubs", each(stats.hubs(), this::hub),
        "external", stats.external());
  }

  private List<String> gapsAround(@Nullable SourceFile file) {
    return file == null ? List.of("the file is not indexed") : with(Gaps.around(snapshot, file));
  }

  private List<String> with(List<String> gaps) {
    return Answer.none().lacking(gaps).lacking(budget.causes()).incomplete();
  }

  private Map<String, Object> hub(Stats.Hub hub) {
    return object(
        fileKey,
        name(hub.file()),
        "dependents",
        hub.dependents(),
        "dependencies",
        hub.dependencies());
  }

  private Map<String, Object> reached(Dependencies.Reached reached) {
    Step step = reached.step();
    Map<String, Object> entry = object(fileKey, name(reached.file()), "kind", step.kind().id());
    entry.put("range", rangeOf.apply(step.range()));
    entry.put("depth", reached.depth());
    if (reached.depth() > 1) {
      entry.put("via", name(reached.via()));
    }
    return entry;
  }

  private Map<String, Object> cycle(Cycle cycle, boolean ofFolders) {
    Map<String, Object> entry = object("size", cycle.members().size());
    entry.put(ofFolders ? "folders" : "files", each(cycle.members(), nameOf));
    entry.put("loop", each(cycle.loop(), hop -> hop(hop, ofFolders)));
    entry.put("cuts", each(cycle.cuts(), cut -> cut(cut, ofFolders)));
    return entry;
  }

  private Map<String, Object> cut(Cycle.Cut cut, boolean ofFolders) {
    Map<String, Object> entry = hop(cut.hop(), ofFolders);
    entry.put("imports", cut.imports());
    entry.put("remaining", cut.remaining());
    return entry;
  }

  private Map<String, Object> hop(Cycle.Hop hop, boolean ofFolders) {
    Map<String, Object> entry = step(hop.step());
    if (ofFolders) {
      entry.put("fromFolder", nameOf.apply(hop.from()));
      entry.put("toFolder", nameOf.apply(hop.to()));
    }
    return entry;
  }

  private Map<String, Object> step(Step step) {
    return object(
        "from", name(step.from()),
        "to", name(step.to()),
        "kind", step.kind().id(),
        "range", rangeOf.apply(step.range()));
  }

  private String name(SourceFile file) {
    return nameOf.apply(file.path());
  }

  private static <T> List<Object> each(List<T> items, Function<? super T, ?> shape) {
    List<Object> shaped = new ArrayList<>(items.size() + 1);
    for (T item : items) {
      shaped.add(shape.apply(item));
    }
    return shaped;
  }

  /** Takes keys and values by turns, and keeps their order. */
  public static Map<String, Object> object(Object... entries) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      object.put((String) entries[i], entries[i + 1]);
    }
    return object;
  }
}
