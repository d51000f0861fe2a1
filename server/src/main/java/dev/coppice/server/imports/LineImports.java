package dev.coppice.server.imports;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Space;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Places imports for a language that needs no more than two patterns for that.
 *
 * @param statement an import at the start of a line, with what it is sorted by as its first group
 * @param head what must come before the imports; the last match before the name counts
 * @param section of a key, as in {@link ImportList.Order}
 */
public record LineImports(Pattern statement, Pattern head, ToIntFunction<String> section) {
  /** Adds an import for a name that stands at an offset. False if the name stands in an import. */
  public boolean add(Rewrite file, int offset, String key, String text) {
    int headEnd = 0;
    for (Matcher each = head.matcher(file.text()).region(file.top(), offset); each.find(); ) {
      headEnd = each.end();
    }
    ImportList list = new ImportList(file, false);
    Matcher each = statement.matcher(file.text()).region(file.top(), file.text().length());
    while (each.find() && each.start() < offset) {
      if (each.end() >= offset) {
        return false;
      } else if (each.group(1).equals(key)) {
        return true;
      }
      list.note(each.start(), each.end(), orderOf(each.group(1)));
    }
    if (list.isEmpty()) {
      ImportList.start(file, headEnd, text);
    } else {
      list.add(orderOf(key), text);
    }
    return true;
  }

  /** Whether a declaration's name means it at a site already. */
  public static boolean isInReach(Binder binder, Site site, Decl decl) {
    Binding found = binder.rules(site.unit()).names().lookup(site.asking(decl.name(), Space.ANY));
    return found.isExact() && found.decls().contains(decl);
  }

  private ImportList.Order orderOf(String key) {
    return new ImportList.Order(section.applyAsInt(key), key);
  }
}
