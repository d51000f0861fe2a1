package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PhpFacts.PhpForm;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.HashMap;
import java.util.Map;

/** Namespaces, {@code use} declarations, and the names of classes, functions and constants. */
final class PhpNames extends Part {
  private final Map<String, String> aliases = new HashMap<>();

  /** By the number of their namespace's section: the names that need no further mention. */
  private final ScopedNames settled = new ScopedNames();

  /** The same for mentions in doc comments, which make weaker edges. */
  private final ScopedNames settledInDocs = new ScopedNames();

  private String namespace = "";
  private int section;
  private int home = Decls.FILE;

  PhpNames(PhpExtractor php) {
    super(php);
  }

  /** The scope of classes and functions, wherever they stand. */
  int home() {
    return home;
  }

  /** The only namespace of a file is its package; one of several is a scope. */
  int namespace(int node) {
    int nameNode = tree.child(node, "name");
    int body = tree.child(node, "body");
    namespace = text(nameNode);
    aliases.clear();
    int next = body == NONE ? tree.next(node) : NONE;
    while (next != NONE && !tree.is(next, "namespace_definition")) {
      next = tree.next(next);
    }
    String dotted = namespace.replace('\\', '.');
    if (section++ == 0 && body == NONE && next == NONE) {
      out.packageName(dotted);
      return NONE;
    }
    out.enter(Decls.FILE);
    home = declare(Kind.NAMESPACE, out.name(dotted), nameNode, node, 0);
    out.set(home, Decls.HEAD_END, body == NONE ? tree.end(node) : tree.start(body));
    if (body == NONE) {
      out.set(home, Decls.END, next == NONE ? out.source().length : tree.start(next) - 1);
    }
    out.enter(home);
    return walk(body);
  }

  int use(int node) {
    int group = tree.child(node, "body");
    int list = group == NONE ? node : group;
    String prefix = group == NONE ? "" : text(tree.childOfKind(node, "namespace_name")) + "\\";
    int sort = tree.child(node, "type");
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "namespace_use_clause")) {
        int own = tree.child(each, "type");
        sort = group == NONE && own != NONE ? own : sort;
        // Blade's @use has its alias after a comma.
        boolean directive = group == NONE && Bytes.at(out.source(), tree.start(node) - 1) == '@';
        int alias = directive ? tree.firstNamed(tree.nextNamed(each)) : tree.child(each, "alias");
        clause(node, each, alias, prefix, own == NONE ? sort : own);
        if (directive) {
          break;
        }
      }
    }
    return NONE;
  }

  /** Notes a class that the file declares, which is then no dependency. */
  void declared(int name) {
    settled.put(section, name, 0);
  }

  /** A reference by a plain or a qualified name. */
  int named(int node, int space) {
    return named(tree.start(node), tree.end(node), space, false);
  }

  /**
   * The class that a string names, which is always by its full name. Without a backslash it may be
   * any word: it then needs a capital, and is neither a reference nor a dependency.
   */
  int inString(int string) {
    int start = tree.start(string) + 1;
    int end = tree.end(string) - 1;
    int last = Bytes.wordStart(out.source(), end);
    if (last == start && Character.isUpperCase(out.source()[start])) {
      return out.member(out.namespace(""), out.name(start, end), Space.TYPE, NONE);
    }
    if (last <= start || last == end || out.source()[last - 1] != '\\') {
      return NONE;
    }
    String written = out.text(out.name(start, end)).replace("\\\\", "\\");
    String full = written.startsWith("\\") ? written.substring(1) : written;
    if (!full.chars().allMatch(c -> c == '\\' || c > 127 || Bytes.isWordByte(c))) {
      return NONE;
    }
    out.addMention(full, "", start, end, PhpForm.CLASS);
    return inNamespace(full, last, end, Space.TYPE);
  }

  int named(int start, int end, int space, boolean documented) {
    int last = end;
    while (last > start && out.source()[last - 1] != '\\') {
      last--;
    }
    int whole = out.name(start, end);
    ScopedNames seen = documented ? settledInDocs : settled;
    if (space == Space.TYPE
        && whole != NONE
        && settled.get(section, whole) == NONE
        && seen.get(section, whole) == NONE) {
      seen.put(section, whole, 0);
      out.addMention(
          qualified(out.text(whole)),
          "",
          start,
          end,
          documented ? PhpForm.DOCUMENTED : PhpForm.CLASS);
    }
    return last == start
        ? out.reference(whole, space, start)
        : inNamespace(qualified(out.text(whole)), last, end, space);
  }

  private void clause(int declaration, int clause, int alias, String prefix, int sort) {
    int path = tree.firstNamed(clause);
    int last = tree.is(path, "name") ? path : tree.lastNamed(path);
    if (name(last) == NONE) {
      return;
    }
    String full = prefix + text(path);
    full = full.startsWith("\\") ? full.substring(1) : full;
    boolean function = tree.is(sort, "function");
    PhpForm form = sort == NONE ? PhpForm.CLASS : function ? PhpForm.FUNCTION : PhpForm.CONSTANT;
    int space = sort == NONE ? Space.TYPE : function ? Space.CALLABLE : Space.CONSTANT;
    out.addImport(full, "", "", EdgeKind.IMPORT, tree.start(path), tree.end(path), form);
    alias = alias == NONE ? last : alias;
    out.value(
        declare(Kind.ALIAS, alias, declaration, space | Flag.PRIVATE),
        inNamespace(full, tree.start(last), tree.end(last), space));
    if (sort == NONE) {
      aliases.put(text(alias), full);
      declared(name(alias));
    }
  }

  private int inNamespace(String full, int start, int end, int space) {
    String path = full.substring(0, Math.max(0, full.lastIndexOf('\\'))).replace('\\', '.');
    return out.member(out.namespace(path), out.name(start, end), space, start);
  }

  private String qualified(String written) {
    int slash = written.indexOf('\\');
    if (slash == 0) {
      return written.substring(1);
    }
    String head = slash < 0 ? written : written.substring(0, slash);
    String imported = aliases.get(head);
    if (imported != null) {
      return imported + written.substring(head.length());
    }
    String rest = head.equals("namespace") ? written.substring(slash + 1) : written;
    return namespace.isEmpty() ? rest : namespace + "\\" + rest;
  }
}
