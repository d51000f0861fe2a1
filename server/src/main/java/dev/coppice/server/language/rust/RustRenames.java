package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.Replacement;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renaming in Rust. */
public final class RustRenames extends RenameRules {
  private static final String KEYWORDS =
      """
      Self abstract as async await become box break const continue crate do dyn else enum extern
      false final fn for gen if impl in let loop macro match mod move mut override priv pub ref
      return self static struct super trait true try type typeof unsafe unsized use virtual where
      while yield
      """;
  private static final Set<String> PLAIN_DERIVES =
      words("Clone Copy Debug Default Eq Error Hash Ord PartialEq PartialOrd");
  private static final Pattern FILE_MODULE = Pattern.compile("\\bmod\\s+\\w+\\s*;");
  private static final Pattern DERIVE = Pattern.compile("derive\\(([^)]*)\\)");
  private static final Pattern LINKED =
      Pattern.compile(
          "no_mangle|wasm_bindgen|pyfunction|pyclass|pymethods|napi|tauri::command|proc_macro");

  public RustRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  /** In a pattern, a name that a constant or a variant has is no new variable. */
  @Override
  public @Nullable String whyNot(Decl decl, String name, List<Occurrence> uses) {
    if (decl.kind() == Kind.MODULE
        && (!body(decl).contains("{") || FILE_MODULE.matcher(body(decl)).find())) {
      return decl.name() + " is named after its file or folder";
    } else if (decl.kind() == Kind.ALIAS
        && text(decl.unit()).lineBefore(decl.nameAt()).contains("extern crate")) {
      return decl.name() + " names a crate in every module";
    } else if (isInForeignImpl(decl)) {
      return decl.name() + " is named by a trait that is not in the workspace";
    }
    boolean inPatterns =
        decl.has(Space.VALUE) && !decl.kind().isFunction() && decl.kind() != Kind.FIELD;
    return inPatterns && startsUpper(name) != startsUpper(decl.name())
        ? "the case of the first letter tells a variable from a constant in a pattern"
        : null;
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return name.equals("self") || (name.equals("main") && decl.scope().isFile());
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (isLocal(decl)) {
      return null;
    }
    boolean isForeign = decl.kind() == Kind.FUNCTION && decl.has(Flag.BODILESS);
    if (isForeign || LINKED.matcher(preamble(decl) + preamble(decl.scope())).find()) {
      return "is linked under its name";
    }
    boolean isPart = decl.kind() == Kind.FIELD || decl.kind() == Kind.ENUM_MEMBER;
    Decl type = decl.scope().kind() == Kind.ENUM_MEMBER ? decl.scope().scope() : decl.scope();
    Matcher derives =
        DERIVE.matcher(isPart && !preamble(decl).contains("rename") ? preamble(type) : "");
    while (derives.find()) {
      for (String each :
          Splitter.on(',').trimResults().omitEmptyStrings().split(derives.group(1))) {
        if (!PLAIN_DERIVES.contains(each.substring(each.lastIndexOf(':') + 1))) {
          return "may be read by the derived " + each;
        }
      }
    }
    return null;
  }

  @Override
  public boolean canOverride(Decl member) {
    return false;
  }

  /** A trait's item goes with its implementations, and an item with its twin under another cfg. */
  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    List<Decl> found = new ArrayList<>();
    for (Decl trait : traitsOf(decl)) {
      found.addAll(trait.declared(decl.name()));
    }
    for (Decl each : isLocal(decl) ? List.<Decl>of() : namesakes) {
      if (traitsOf(each).contains(decl.scope()) || isTwin(decl, each)) {
        found.add(each);
      }
    }
    return found;
  }

  /**
   * Of modules under opposite conditions only one is bound, and the other offers the same names.
   */
  @Override
  public boolean mayStandFor(Decl decl, Decl namesake) {
    if (isLocal(decl)
        || isLocal(namesake)
        || namesake.isInLibrary()
        || !namesake.has(decl.spaces())) {
      return false;
    } else if (isInForeignImpl(namesake)) {
      return decl.scope().kind() == Kind.INTERFACE;
    } else if (namesake.kind() == Kind.ALIAS
        || namesake.has(Flag.PRIVATE)
        || decl.has(Flag.PRIVATE)) {
      return false;
    }
    return isMember(decl)
        ? isMember(namesake)
            && namesake.scope().name().equals(decl.scope().name())
            && traitsOf(namesake).isEmpty()
            && traitsOf(decl).isEmpty()
        : !isMember(namesake);
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    SourceText text = word.text();
    SourceText.Literal literal = text.literalAt(word.offset());
    if (literal == null) {
      return "$'".indexOf(text.at(word.offset() - 1)) < 0;
    } else if (literal.isComment()) {
      // An example in documentation is compiled.
      String before = text.text().substring(literal.start(), word.offset());
      return !isLocal(decl)
          && !decl.has(Flag.PRIVATE)
          && !decl.has(RustMark.RESTRICTED)
          && before.split("```", -1).length % 2 == 0;
    }
    return text.at(word.offset() - 1) == '{'
        || text.at(word.end()) == '$'
        || (word.isNameInString() && text.lineBefore(word.offset()).contains("#["));
  }

  /** A module's children see its private imports. */
  @Override
  public boolean isConfined(Decl decl) {
    return isLocal(decl);
  }

  @Override
  public boolean hasShorthands() {
    return true;
  }

  /** A pattern's {@code ref} or {@code mut} belongs to the variable, after the field's name. */
  @Override
  public Replacement replacement(Occurrence at, String name) {
    SourceText text = text(at.unit());
    int start = at.offset();
    for (String word : List.of("mut ", "ref ")) {
      start -= text.text().startsWith(word, start - word.length()) ? word.length() : 0;
    }
    String modifiers = text.text().substring(start, at.offset());
    for (String own :
        at.declared().isEmpty() ? List.of("ref ", "mut ", "ref mut ") : List.<String>of()) {
      int end = at.end() + 2 + own.length() + name.length();
      if (text.text().startsWith(": " + own + name, at.end())
          && ",}".indexOf(text.at(text.next(end))) >= 0) {
        return new Replacement(at.offset(), end, own + name);
      }
    }
    if (modifiers.isEmpty()) {
      return super.replacement(at, name);
    }
    int key = start - name.length() - 2;
    return switch (at.part()) {
      case KEY -> new Replacement(start, at.end(), name + ": " + modifiers + at.name());
      case VALUE -> new Replacement(start, at.end(), at.name() + ": " + modifiers + name);
      case WHOLE ->
          text.text().startsWith(name + ": ", key)
                  && at.unit().exprs().is(at.unit().referenceAt(key), Op.MEMBER)
                  && !at.declared().isEmpty()
              ? new Replacement(key, at.end(), modifiers + name)
              : new Replacement(at.offset(), at.end(), name);
    };
  }

  private boolean isTwin(Decl decl, Decl other) {
    if (isLocal(other) || !other.has(decl.spaces())) {
      return false;
    }
    return other.owner().equals(decl.owner())
        || (isInherent(decl)
            && isInherent(other)
            && hierarchy.inside(decl.scope()) instanceof Value.Instance one
            && hierarchy.inside(other.scope()) instanceof Value.Instance another
            && one.type().equals(another.type()));
  }

  private static boolean isInherent(Decl member) {
    return member.scope().kind() == Kind.EXTENSION && member.scope().supertypeExprs().length == 0;
  }

  private boolean isInForeignImpl(Decl decl) {
    return isMember(decl)
        && decl.scope().kind() == Kind.EXTENSION
        && !isInherent(decl)
        && traitsOf(decl).stream().allMatch(trait -> trait.declared(decl.name()).isEmpty());
  }

  /** The trait whose implementation a declaration is in. */
  private List<Decl> traitsOf(Decl member) {
    List<Decl> traits = new ArrayList<>();
    if (isMember(member) && member.scope().kind() == Kind.EXTENSION) {
      for (Value each : hierarchy.writtenSupertypes(member.scope())) {
        if (each instanceof Value.Instance object) {
          traits.add(object.type());
        }
      }
    }
    return traits;
  }
}
