package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.WORD;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Reads C++20's {@code module}, {@code import} and {@code export}, and hides them from the parser.
 */
final class ModuleSyntax {
  private final FactsBuilder out;
  private final Tokens tokens;

  /** The bytes of the exported declarations. */
  private final BitSet exported = new BitSet(0);

  /** The module that the file is a unit of, without its partition; empty if there is none. */
  private String module = "";

  private boolean changed;

  ModuleSyntax(FactsBuilder out, Tokens tokens) {
    this.out = out;
    this.tokens = tokens;
  }

  /** Returns whether the text has changed, so that its tokens must be read again. */
  boolean read(Edits edits) {
    int at = 0;
    while (at < tokens.count()) {
      int after = tokens.kind(at) == WORD ? directive(at) : at;
      if (after > at) {
        edits.blank(at, after);
        changed = true;
        at = after;
      } else if (module.isEmpty()) {
        at = tokens.after(at); // Only a module's unit has anything to read inside brackets.
      } else {
        if (tokens.reads(at, "export")) {
          export(at, edits);
        }
        at++;
      }
    }
    return changed;
  }

  /** To be called once all is declared. */
  void flagExports() {
    for (int decl = Decls.FILE + 1; !exported.isEmpty() && decl < out.declCount(); decl++) {
      if (exported.get(out.get(decl, Decls.NAME_AT))
          && !out.has(decl, Flag.LOCAL)
          && out.kind(decl) != Kind.MACRO) {
        out.flag(decl, Flag.EXPORTED);
      }
    }
  }

  /** Reads the module declaration or import that starts here, if one does, and returns its end. */
  private int directive(int from) {
    if (!tokens.startsLine(from) && tokens.kind(from - 1) != ';') {
      return from;
    }
    boolean exports = tokens.reads(from, "export");
    int keyword = exports ? from + 1 : from;
    boolean imports = tokens.reads(keyword, "import");
    if (!imports && !tokens.reads(keyword, "module")) {
      return from;
    }
    int first = keyword + 1;
    if (imports && (tokens.kind(first) == STRING || tokens.kind(first) == '<')) {
      return headerUnit(from, first, exports);
    }
    StringBuilder name = new StringBuilder();
    int after = first;
    while (tokens.kind(after) == '.'
        || tokens.kind(after) == ':'
        || (tokens.kind(after) >= WORD && (after == first || tokens.kind(after - 1) < WORD))) {
      name.append(text(tokens.start(after), tokens.end(after)));
      after++;
    }
    int semicolon = tokens.kind(after) == '[' ? tokens.after(after) : after;
    if (tokens.kind(semicolon) != ';' || tokens.kind(first) == '.') {
      return from;
    }
    int start = tokens.start(first);
    int end = tokens.end(after - 1);
    if (imports && after > first) {
      String whole = tokens.kind(first) == ':' ? module + name : name.toString();
      addImport(whole, start, end, exports, IncludeForm.MODULE);
    } else if (tokens.kind(first) >= WORD && module.isEmpty()) {
      declare(name.toString(), start, end, exports);
    }
    return semicolon + 1;
  }

  private void declare(String name, int start, int end, boolean isInterface) {
    int colon = name.indexOf(':');
    module = colon < 0 ? name : name.substring(0, colon);
    boolean importable = isInterface || colon >= 0;
    IncludeForm form = importable ? IncludeForm.IMPORTABLE_UNIT : IncludeForm.IMPLEMENTATION_UNIT;
    out.addMention(name, "", start, end, form);
    out.addToSignature(name + " " + form);
    out.declareAt(Kind.ALIAS, out.name(CFacts.MODULE_UNIT), Flag.MEMBER_ONLY, 0);
    if (!importable) {
      addImport(name, start, end, false, IncludeForm.MODULE);
    }
  }

  private int headerUnit(int from, int first, boolean exports) {
    boolean angled = tokens.kind(first) == '<';
    int last = first;
    while (angled && tokens.kind(last) != '>' && !tokens.startsLine(last + 1)) {
      last++;
    }
    int start = tokens.start(first) + 1;
    int end = tokens.end(last) - 1;
    if (tokens.kind(last + 1) != ';' || start >= end) {
      return from;
    }
    if (angled) {
      addImport(text(start, end), start, end, exports, IncludeForm.HEADER_UNIT, IncludeForm.ANGLED);
    } else {
      addImport(text(start, end), start, end, exports, IncludeForm.HEADER_UNIT);
    }
    return last + 2;
  }

  private void addImport(String name, int start, int end, boolean exports, Form... forms) {
    List<Form> all = new ArrayList<>(List.of(forms));
    if (exports) {
      all.add(IncludeForm.EXPORTED);
    }
    out.addImport(name, "", "", EdgeKind.IMPORT, start, end, all.toArray(Form[]::new));
  }

  private void export(int keyword, Edits edits) {
    int last = keyword + 1;
    for (int kind = tokens.kind(last);
        kind != ';' && kind != '}' && kind != END && !(kind == '{' && isBody(last));
        kind = tokens.kind(last)) {
      last =
          kind == REQUIRES
              ? afterRequirements(last)
              : kind >= WORD ? tokens.afterAngles(last + 1) : tokens.after(last);
    }
    exported.set(tokens.start(keyword), tokens.end(tokens.closer(last)));
    edits.blank(keyword, keyword + 1);
    if (tokens.kind(keyword + 1) == '{') {
      edits.blank(last, last + 1);
      edits.blank(tokens.closer(last), Math.min(tokens.after(last), tokens.count()));
    }
    changed = true;
  }

  /** Whether braces end their declaration, unlike those in {@code typedef struct {} Name;}. */
  private boolean isBody(int open) {
    int after = tokens.after(open);
    boolean named = tokens.kind(after) == WORD && tokens.kind(after + 1) == ';';
    return tokens.reads(open - 1, "export") || !(named || tokens.kind(after) == ',');
  }

  /** The token after {@code requires}, and after the braces of an expression that it begins. */
  private int afterRequirements(int keyword) {
    int body = tokens.kind(keyword + 1) == '(' ? tokens.after(keyword + 1) : keyword + 1;
    boolean isExpression = tokens.kind(keyword - 1) == REQUIRES && tokens.kind(body) == '{';
    return isExpression ? tokens.after(body) : keyword + 1;
  }

  private String text(int start, int end) {
    return new String(tokens.source, start, end - start, UTF_8);
  }
}
