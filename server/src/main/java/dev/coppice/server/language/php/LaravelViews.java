package dev.coppice.server.language.php;

import com.google.common.base.CaseFormat;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.PhpFacts.PhpForm;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds views and components where Laravel keeps them. A file in that place is the evidence. */
record LaravelViews(Snapshot layout) implements Convention {
  private static final String VIEWS = "resources/views/";
  private static final String BLADE = ".blade.php";

  @Override
  public @Nullable Resolution resolve(SourceFile from, Import wanted, Context context) {
    if (!wanted.is(PhpForm.VIEW) && !wanted.is(PhpForm.COMPONENT)) {
      return null;
    }
    String name = wanted.specifier().replace('.', '/');
    for (String path :
        wanted.is(PhpForm.VIEW)
            ? List.of(VIEWS + name + BLADE, VIEWS + name + ".php")
            : componentPaths(name)) {
      Resolution found = PathProbe.below(layout, PathProbe.upwards(layout, from), path, wanted);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** A class comes before a template, which may be the index or the namesake in a folder. */
  private static List<String> componentPaths(String name) {
    String type =
        Arrays.stream(name.split("/", -1))
            .map(part -> CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, part))
            .collect(Collectors.joining("/"));
    String stem = VIEWS + "components/" + name;
    return List.of(
        "app/View/Components/" + type + ".php",
        stem + BLADE,
        stem + "/index" + BLADE,
        stem + stem.substring(stem.lastIndexOf('/')) + BLADE);
  }
}
