package dev.coppice.worker.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.FileFacts;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Mentions;
import dev.coppice.worker.facts.Names;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Symbols;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws a file's {@link FileSummary} from its facts. */
final class Summarizer {
  private static final int BANNER_BYTES = 512;

  private final FileFacts facts;
  private final Decls decls;
  private final NameTable table;

  Summarizer(FileFacts facts, NameTable table) {
    this.facts = facts;
    this.decls = facts.decls();
    this.table = table;
  }

  FileSummary summarize(
      String packageName,
      boolean truncated,
      int addedSignature,
      List<Import> imports,
      byte[] source,
      boolean isUtf8) {
    int signature = addedSignature * 31 + packageName.hashCode();
    int symbolCount = 0;
    for (int decl = 0; decl < decls.count(); decl++) {
      if (isSymbol(decl)) {
        symbolCount++;
        if (decls.kind(decl).isType() || decls.kind(decl).isModule()) {
          signature =
              signature * 31 + table.hash(decls.name(decl)) + (decls.scope(decl) == 0 ? 1 : 0);
        }
      }
    }
    return new FileSummary(
        packageName,
        isGenerated(source),
        truncated,
        !isUtf8,
        signature,
        symbolCount,
        symbols(),
        keys(packageName),
        mentions(),
        () -> imports);
  }

  private boolean isSymbol(int decl) {
    return decls.has(decl, Flag.SYMBOL) && decls.name(decl) >= 0;
  }

  private Symbols symbols() {
    Names all = facts.names();
    Ints listed = new Ints();
    Ints rows = new Ints();
    Ints ends = new Ints();
    int[] nearestRow = new int[decls.count()];
    nearestRow[Decls.FILE] = -1;
    int length = 0;
    for (int decl = 1; decl < decls.count(); decl++) {
      int container = nearestRow[decls.scope(decl)];
      Kind kind = decls.kind(decl);
      boolean isListed = isSymbol(decl) || (kind == Kind.EXTENSION && decls.name(decl) >= 0);
      nearestRow[decl] = isListed ? listed.size : container;
      if (isListed) {
        int line = facts.lines().lineOf(decls.nameAt(decl));
        listed.add(decl);
        rows.add(
            Symbols.pack(
                kind, isSymbol(decl), decls.has(decl, Flag.BODILESS | Flag.LOCAL), container));
        rows.add(line);
        rows.add(decls.nameAt(decl) - facts.lines().starts()[line]);
        length += all.length(decls.name(decl));
        ends.add(length);
      }
    }
    Names names = new Names(new byte[length], ends.toArray());
    for (int row = 0; row < listed.size; row++) {
      int name = decls.name(listed.get(row));
      int start = names.start(row);
      System.arraycopy(all.bytes(), all.start(name), names.bytes(), start, all.length(name));
    }
    return Symbols.of(names, rows.toArray());
  }

  private int[] keys(String packageName) {
    Ints keys = new Ints();
    Map<Integer, String> paths = new HashMap<>();
    paths.put(Decls.FILE, packageName);
    // For each scope whose members are global, the hash of its path.
    int[] pathHashes = new int[decls.count()];
    boolean[] global = new boolean[decls.count()];
    pathHashes[Decls.FILE] = Keys.hash(packageName);
    global[Decls.FILE] = true;
    for (int decl = 1; decl < decls.count(); decl++) {
      int scope = decls.scope(decl);
      int name = decls.name(decl);
      Kind kind = decls.kind(decl);
      if (global[scope] && (kind == Kind.NAMESPACE || decls.has(decl, Flag.TRANSPARENT))) {
        String path = paths.getOrDefault(scope, "");
        if (!decls.has(decl, Flag.TRANSPARENT) && name >= 0) {
          path = path.isEmpty() ? table.text(name) : path + "." + table.text(name);
        }
        paths.put(decl, path);
        pathHashes[decl] = Keys.hash(path);
        global[decl] = true;
      }
      if (decls.supertypes(decl) >= 0 && kind.holdsMembers()) {
        addHeirKeys(decl, keys);
      }
      if (name < 0 || decls.has(decl, Flag.LOCAL)) {
        continue;
      }
      if (decls.has(decl, Flag.OUTLINED)) {
        keys.add(Keys.outlined(table.hash(name)));
      } else if (kind == Kind.EXTENSION) {
        keys.add(Keys.extension(table.hash(name)));
      } else if (global[scope] && !decls.has(decl, Flag.PRIVATE)) {
        keys.add(Keys.global(pathHashes[scope], table.hash(name)));
      } else if (decls.kind(scope).holdsMembers() && kind.canBeSymbol()) {
        keys.add(Keys.member(table.hash(name)));
      }
    }
    int[] sorted = keys.toArray();
    Arrays.sort(sorted);
    return sorted;
  }

  private void addHeirKeys(int type, Ints keys) {
    Exprs exprs = facts.exprs();
    for (int supertype : exprs.list(decls.supertypes(type))) {
      int head = supertype;
      while (exprs.is(head, Op.APPLY) || exprs.is(head, Op.INSTANCE)) {
        head = exprs.first(head);
      }
      int name =
          head < 0
              ? -1
              : exprs.is(head, Op.DECLARED) ? decls.name(exprs.first(head)) : exprs.name(head);
      if (name >= 0) {
        keys.add(Keys.heir(table.hash(name)));
      }
    }
  }

  private Mentions mentions() {
    Exprs exprs = facts.exprs();
    boolean[] seen = new boolean[facts.names().count()];
    Ints hashes = new Ints(seen.length);
    int[] rows = exprs.rows();
    for (int at = 0; at < rows.length; at += Exprs.STRIDE) {
      int name = rows[at + Exprs.NAME];
      if (name >= 0 && !seen[name]) {
        seen[name] = true;
        hashes.add(table.hash(name));
      }
    }
    return Mentions.of(hashes.values, hashes.size);
  }

  private static boolean isGenerated(byte[] source) {
    String banner =
        new String(source, 0, Math.min(source.length, BANNER_BYTES), ISO_8859_1)
            .toLowerCase(Locale.ROOT);
    return banner.contains("generated")
        && (banner.contains("@generated")
            || banner.contains("not edit")
            || banner.contains("auto-generated")
            || banner.contains("autogenerated")
            || banner.contains("generated by"));
  }
}
