package dev.coppice.server.query.rules;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The findings that a project has accepted for now. An entry has no line, so it survives edits
 * around it. The file has one sorted entry a line, which merges well. Immutable.
 */
public final class Baseline {
  public static final String FILE_NAME = ".coppice-baseline.json";
  public static final Baseline EMPTY = new Baseline(Set.of());
  private static final int VERSION = 1;

  private record Entry(String file, String rule, String target) {
    static Entry of(Snapshot snapshot, Finding finding) {
      return new Entry(snapshot.relative(finding.file().path()), finding.rule(), finding.target());
    }

    static List<Entry> accepting(Snapshot snapshot, Finding finding) {
      Entry own = of(snapshot, finding);
      return finding.declaration().isEmpty()
          ? List.of(own)
          : List.of(own, new Entry(own.file, own.rule, finding.declaration()));
    }
  }

  private final Set<Entry> entries;

  private Baseline(Set<Entry> entries) {
    this.entries = entries;
  }

  public static Baseline of(Snapshot snapshot, List<Finding> findings) {
    Set<Entry> entries = new HashSet<>();
    findings.forEach(finding -> entries.add(Entry.of(snapshot, finding)));
    return new Baseline(entries);
  }

  /** Adds to {@code problems} whatever is wrong with the file. */
  public static Baseline read(JsonFile file, List<Problem> problems) {
    Set<Entry> entries = new HashSet<>();
    if (file.problem() != null) {
      problems.add(file.problem());
    } else if (!JsonFile.string(file.root(), "version").equals(String.valueOf(VERSION))) {
      problems.add(
          file.problemAt("\"version\"", "this Coppice reads only baselines of version " + VERSION));
    } else if (file.root().get("findings") instanceof JsonArray list) {
      for (JsonElement each : list) {
        List<String> parts = JsonFile.strings(each);
        if (parts.size() != 3) {
          problems.add(
              file.problemAt(each.toString(), "expected [file, rule, target], not " + each));
          break;
        }
        entries.add(new Entry(parts.get(0), parts.get(1), parts.get(2)));
      }
    } else {
      problems.add(file.problemAt("\"findings\"", "expected a list of \"findings\""));
    }
    return new Baseline(entries);
  }

  public int size() {
    return entries.size();
  }

  /** An entry that names a declaration file also accepts the script behind it. */
  public boolean accepts(Snapshot snapshot, Finding finding) {
    return !entries.isEmpty() && !Collections.disjoint(entries, Entry.accepting(snapshot, finding));
  }

  /** How many entries none of the present findings needs. */
  public int stale(Snapshot snapshot, List<Finding> findings) {
    Set<Entry> unneeded = new HashSet<>(entries);
    for (Finding finding : entries.isEmpty() ? List.<Finding>of() : findings) {
      Entry.accepting(snapshot, finding).forEach(unneeded::remove);
    }
    return unneeded.size();
  }

  public String text() {
    List<Entry> sorted = new ArrayList<>(entries);
    sorted.sort(
        Comparator.comparing(Entry::file).thenComparing(Entry::rule).thenComparing(Entry::target));
    Gson gson = new GsonBuilder().disableHtmlEscaping().create();
    List<String> lines = new ArrayList<>();
    for (Entry entry : sorted) {
      lines.add("\n    " + gson.toJson(List.of(entry.file, entry.rule, entry.target)));
    }
    return "{\n  \"version\": "
        + VERSION
        + ",\n  \"findings\": ["
        + String.join(",", lines)
        + "\n  ]\n}\n";
  }
}
