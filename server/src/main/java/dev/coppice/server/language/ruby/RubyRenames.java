package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.Replacement;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renaming in Ruby, where a name's first and last characters tell what it is. */
public final class RubyRenames extends RenameRules {
  private static final String KEYWORDS =
      """
      BEGIN END alias and begin break case class def defined do else elsif end ensure false for if
      in module next nil not or redo rescue retry return self super then true undef unless until
      when while yield
      """;

  /** Methods that the language and its core library call by name. */
  private static final Set<String> PROTOCOL =
      words(
          """
          initialize initialize_copy method_missing respond_to_missing? const_missing included
          extended inherited prepended each call coerce hash eql? inspect to_s to_str to_a to_ary
          to_h to_hash to_i to_int to_proc to_json as_json to_param succ deconstruct
          deconstruct_keys marshal_dump marshal_load perform ClassMethods
          """);

  private static final Pattern BARE_SUPER = Pattern.compile("\\bsuper\\b(?!\\()");
  private static final Pattern SIGILS = Pattern.compile("(@{0,2}|\\$)([^@$?!=]+)([?!=]?)");
  private static final Set<String> TEMPLATES =
      words("haml slim jbuilder builder rabl rbs rbi liquid");

  public RubyRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  @Override
  public boolean isValid(Decl decl, String name) {
    Matcher old = SIGILS.matcher(decl.name());
    Matcher given = SIGILS.matcher(name);
    return old.matches()
        && given.matches()
        && old.group(1).equals(given.group(1))
        && old.group(3).equals("=") == given.group(3).equals("=")
        && (given.group(3).isEmpty() || decl.kind().isFunction())
        && startsUpper(name) == startsUpper(decl.name())
        && super.isValid(decl, given.group(2) + (name.equals(given.group(2)) ? "" : "_"));
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return !isLocal(decl) && PROTOCOL.contains(name);
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (uses.stream().anyMatch(use -> hidesKey(use.unit(), use.offset(), use.name()))) {
      return "is also a key in a shorthand, which would be written out for good";
    } else if (decl.kind() == Kind.PARAMETER) {
      return BARE_SUPER.matcher(body(decl.scope())).find()
              && text(decl.unit()).at(decl.nameAt() + decl.name().length()) == ':'
          ? "is passed on by super under its name"
          : null;
    } else if (isLocal(decl)) {
      return decl.file().language() == Language.ERB || body(decl.scope()).contains("binding")
          ? "may be read by a template"
          : null;
    } else if (decl.kind().isClassLike()
        && decl.scope().kind() == Kind.EXTENSION
        && !(hierarchy.inside(decl.scope()) instanceof Value.Instance outer
            && outer.type().kind().isClassLike())) {
      return "may reopen a library's class";
    } else if (startsUpper(decl.name())) {
      return Guesses.plain(decl.name()).equals(Guesses.plain(decl.file().stem()))
          ? "may be loaded by the name of its file"
          : null;
    } else if (decl.kind() == Kind.PROPERTY
        && !preamble(decl).contains("attr_")
        && !text(decl.unit()).lineBefore(decl.nameAt()).contains("attr_")) {
      return "is declared by a macro, which may make other names of it";
    } else if (decl.kind().isFunction() && text(decl.unit()).at(decl.nameAt() - 1) == ':') {
      return "is declared by a macro, which may make other names of it";
    }
    boolean hasLibraryBase =
        isMember(decl)
            && !Set.of("Object", "Kernel", "BasicObject")
                .containsAll(librarySupertypes(decl.scope()));
    return hasLibraryBase && !isUsed(uses)
        ? "has no use in the workspace, so a library may call it"
        : null;
  }

  @Override
  public boolean canOverride(Decl member) {
    return !startsUpper(member.name());
  }

  /** An attribute goes with its variable and its setter, and a method with its redefinitions. */
  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    List<Decl> found = new ArrayList<>();
    if (!isMember(decl)) {
      return found;
    }
    String variable = "@" + decl.name();
    for (Hierarchy.Layer layer :
        hierarchy.of(hierarchy.inside(decl.scope()), decl.unit()).layers()) {
      if (decl.name().startsWith("@")) {
        layer.holder().declared(decl.name().substring(1)).stream()
            .filter(each -> each.kind() == Kind.PROPERTY)
            .forEach(found::add);
      } else if (decl.kind() == Kind.PROPERTY) {
        found.addAll(layer.holder().declared(variable));
      }
    }
    for (SourceFile file :
        decl.kind() == Kind.PROPERTY
            ? binder.snapshot().declaring(Keys.member(Keys.hash(variable)))
            : List.<SourceFile>of()) {
      for (Decl each : binder.unit(file).named(variable)) {
        if (hierarchy.of(hierarchy.inside(each.scope()), each.unit()).indexOf(decl.scope()) >= 0) {
          found.add(each);
        }
      }
    }
    return found;
  }

  @Override
  public @Nullable String respelled(Decl decl, String other, String name) {
    return decl.name().equals(other + "=")
        ? name.substring(0, name.length() - 1)
        : super.respelled(decl, other, name);
  }

  /** A call by {@code send} may put a name together from a prefix. */
  @Override
  public List<String> looseSpellings(Decl decl) {
    int cut = decl.name().indexOf('_', 1);
    return decl.kind().isFunction() && cut > 0
        ? List.of(decl.name().substring(0, cut + 1))
        : List.of();
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    boolean isKey = word.text().at(word.end()) == ':' || word.text().at(word.offset() - 1) == ':';
    boolean isKeyword = decl.kind() == Kind.PARAMETER && !isConfined(decl);
    return super.mayName(decl, word) && !(isLocal(decl) && isKey && !isKeyword);
  }

  @Override
  public boolean isConfined(Decl decl) {
    return decl.kind() == Kind.PARAMETER
        ? text(decl.unit()).at(decl.nameAt() + decl.name().length()) != ':'
        : super.isConfined(decl);
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean reachesMembers(Site site) {
    return true;
  }

  /** A variable hides a method. */
  @Override
  public int rivalSpaces(int spaces) {
    int both = Space.VALUE | Space.CALLABLE;
    return (spaces & both) == 0 ? spaces : spaces | both;
  }

  /** In {@code f(name:)}, the name is a key and its value. */
  @Override
  public boolean hidesKey(Unit unit, int offset, String name) {
    SourceText text = text(unit);
    int end = offset + name.length();
    return text.at(end) == ':'
        && text.at(end + 1) != ':'
        && unit.exprs().is(unit.referenceAt(offset), Op.NAME);
  }

  @Override
  public Replacement replacement(Occurrence at, String name) {
    if (hidesKey(at.unit(), at.offset(), at.name())) {
      return new Replacement(at.offset(), at.end() + 1, at.name() + ": " + name);
    }
    return new Replacement(at.offset(), at.end(), name);
  }
}
