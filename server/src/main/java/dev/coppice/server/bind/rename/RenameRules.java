package dev.coppice.server.bind.rename;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What differs between languages in a rename. The defaults suit most. A reason is a clause for the
 * user that follows the declaration's name, such as "is a test". Serves one query on one thread.
 */
public abstract class RenameRules extends RuleSet {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*");
  private static final Pattern OVERRIDE = Pattern.compile("\\b[oO]verride\\b");
  private static final Pattern ANNOTATION = Pattern.compile("@(?:[\\w]+[.:])*(\\w+)");

  private final Map<SourceFile, SourceText> texts;
  private final Set<String> keywords;

  /** Takes the query's texts, which it adds to, and keywords between spaces. */
  protected RenameRules(Binder binder, Map<SourceFile, SourceText> texts, String keywords) {
    super(binder);
    this.texts = texts;
    this.keywords = words(keywords);
  }

  /** Whether a declaration may bear a name at all. */
  public boolean isValid(Decl decl, String name) {
    return IDENTIFIER.matcher(name).matches() && !keywords.contains(name) && !name.equals("_");
  }

  /** Why a valid name would give a declaration another meaning, as by its first letter's case. */
  public @Nullable String whyNot(Decl decl, String name, List<Occurrence> uses) {
    return null;
  }

  /** Whether the language or its tools look for a declaration like this one under a name. */
  public boolean isSpecial(Decl decl, String name) {
    return false;
  }

  /** Why something that the binder does not see may read a declaration's name, if it may. */
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    return null;
  }

  /** Whether it takes part in overriding, by its name and its parameters. */
  public boolean canOverride(Decl member) {
    if (!isStaticallyTyped(member)) {
      return !member.has(Flag.PRIVATE);
    }
    return (member.kind() == Kind.METHOD || member.kind() == Kind.PROPERTY)
        && !member.has(Flag.STATIC | Flag.PRIVATE);
  }

  /** Whether it may override a member of a supertype that was not read. */
  public boolean mayOverrideUnread(Decl member) {
    return true;
  }

  /** Whether its text says that it overrides something. */
  public boolean claimsOverride(Decl member) {
    return OVERRIDE.matcher(preamble(member)).find();
  }

  /**
   * What else must be renamed with a declaration, besides its redeclarations and overrides.
   *
   * @param namesakes the workspace's declarations of the same name
   */
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    return List.of();
  }

  /**
   * The further declarations that must keep a family's name, because code takes one's object for
   * another's. It is asked again after any has joined.
   *
   * @param others the occurrences of the name that are not the family's
   */
  public Set<Decl> tiedByUse(Set<Decl> family, List<Occurrence> others) {
    return Set.of();
  }

  /** Whether code in a file may come by an object that has a member of the family. */
  public boolean mayHaveObjectWith(Decl member, Unit unit) {
    return true;
  }

  /** Whether code may take a namesake for the declaration, though nothing shows that it does. */
  public boolean mayStandFor(Decl decl, Decl namesake) {
    return false;
  }

  /**
   * What becomes of a name that belongs to a declaration, such as its getter's. One that is not
   * made from the declaration's name stays. Null where the new name gives none like it.
   */
  public @Nullable String respelled(Decl decl, String other, String name) {
    for (boolean capital : new boolean[] {false, true}) {
      String old = capital ? capitalized(decl.name()) : decl.name();
      int at = other.lastIndexOf(old);
      if (at >= 0) {
        return other.substring(0, at)
            + (capital ? capitalized(name) : name)
            + other.substring(at + old.length());
      }
    }
    return other;
  }

  /** The new name of a member that is generated from a declaration, as {@link #respelled}. */
  public @Nullable String respelled(Decl decl, Decl generated, String name) {
    return respelled(decl, generated.name(), name);
  }

  /** Whether a declaration may take the name of one that a library puts in every scope. */
  public boolean mayHide(Decl decl, Decl builtin) {
    return false;
  }

  /** Spellings by which templates or frameworks may name it, and which the binder does not bind. */
  public List<String> looseSpellings(Decl decl) {
    return List.of();
  }

  /** Whether only its own file can name it, unless an alias passes it on. */
  public boolean isConfined(Decl decl) {
    return switch (decl.kind()) {
      case PARAMETER -> !binder.rules(decl.unit()).has(Trait.NAMED_ARGUMENTS);
      case TYPE_PARAMETER -> true;
      case ALIAS -> decl.has(Flag.PRIVATE | Flag.LOCAL);
      default -> isLocal(decl);
    };
  }

  /** Whether code that imports nothing of the workspace can name it. */
  public boolean isGlobal(Decl decl) {
    return true;
  }

  /** Whether a word in this language's code, strings or comments may be a use. */
  public boolean mayName(Decl decl, Word word) {
    return word.isInString() ? !isLocal(decl) && word.isNameInString() : !word.isInComment();
  }

  /** The endings of the files in other languages whose code may use this one's declarations. */
  public Set<String> templateEndings() {
    return Set.of();
  }

  /** Whether a word in a file with one of the {@link #templateEndings} may be a use. */
  public boolean mayNameInTemplate(Decl decl, Word word) {
    return !isProse(word);
  }

  /** Whether some names are the same in any letter case. */
  public boolean ignoresCase() {
    return false;
  }

  /** Whether one name may be both a key and its value, as in {@code {limit}}. */
  public boolean hasShorthands() {
    return false;
  }

  /** Whether a name is also a key that its file's facts leave out. */
  public boolean hidesKey(Unit unit, int offset, String name) {
    return false;
  }

  /** The edit that gives an occurrence a new name. A shorthand is written out, or made again. */
  public Replacement replacement(Occurrence at, String name) {
    if (at.part() != Occurrence.Part.WHOLE) {
      boolean isKey = at.part() == Occurrence.Part.KEY;
      return new Replacement(
          at.offset(), at.end(), isKey ? name + ": " + at.name() : at.name() + ": " + name);
    }
    String text = text(at.unit()).text();
    int key = at.offset() - name.length() - 2;
    if (hasShorthands() && text.startsWith(name + ": ", key)) {
      if (isPair(at.unit(), key, at.offset(), at.end())) {
        return new Replacement(key, at.end(), name);
      }
    } else if (hasShorthands() && text.startsWith(": " + name, at.end())) {
      int end = at.end() + 2 + name.length();
      if (isPair(at.unit(), at.offset(), at.end() + 2, end)) {
        return new Replacement(at.offset(), end, name);
      }
    }
    return new Replacement(at.offset(), at.end(), name);
  }

  /** Whether its file must bear its name. */
  public boolean namesItsFile(Decl decl) {
    return false;
  }

  /** The spaces whose declarations a bare name could find, where it was read as one of some. */
  public int rivalSpaces(int spaces) {
    return spaces;
  }

  /** Whether a bare name at a site can reach the members of a type around it. */
  public boolean reachesMembers(Site site) {
    return binder.rules(site.unit()).has(Trait.IMPLICIT_SELF);
  }

  public final SourceText text(Unit unit) {
    return text(binder.snapshot(), texts, unit.file());
  }

  /** A file's text, read once for a query. It is empty where the file cannot be read. */
  public static SourceText text(
      Snapshot snapshot, Map<SourceFile, SourceText> texts, SourceFile file) {
    SourceText known = texts.get(file);
    if (known == null) {
      String text = Objects.requireNonNullElse(snapshot.sources().text(file.path()), "");
      known = new SourceText(text, file.language());
      texts.put(file, known);
    }
    return known;
  }

  public static boolean isMember(Decl decl) {
    return decl.scope().kind().holdsMembers() && decl.kind().canBeSymbol();
  }

  /** Whether only a bare name inside its function, block or generic declaration reaches it. */
  public static boolean isLocal(Decl decl) {
    return decl.kind() == Kind.PARAMETER
        || decl.kind() == Kind.TYPE_PARAMETER
        || (decl.has(Flag.LOCAL) && !isMember(decl));
  }

  /** Where the comments, annotations and modifiers before a declaration's name may start. */
  public static int preambleStart(Decl decl) {
    Decls decls = decl.unit().decls();
    int scope = decl.scope().id();
    int own = Math.min(decls.start(decl.id()), decl.nameAt());
    int start = decls.headEnd(scope) <= own ? decls.headEnd(scope) : decls.nameAt(scope);
    for (Decl sibling : decl.scope().children()) {
      start = decls.end(sibling.id()) <= own ? Math.max(start, decls.end(sibling.id())) : start;
    }
    return Math.max(0, Math.min(start, own));
  }

  /** The annotations and modifiers before a declaration's name, and what else stands there. */
  protected final String preamble(Decl decl) {
    return code(decl.unit(), preambleStart(decl), decl.nameAt());
  }

  /** A declaration's text from its name on. */
  protected final String body(Decl decl) {
    return code(decl.unit(), decl.nameAt(), decl.unit().decls().end(decl.id()));
  }

  protected final boolean hasModifier(Decl decl, String word) {
    return !new SourceText(preamble(decl), null).find(word, false).isEmpty();
  }

  /** The last part of each name that follows an at sign before a declaration. */
  protected final List<String> annotations(Decl decl) {
    return ANNOTATION.matcher(preamble(decl)).results().map(each -> each.group(1)).toList();
  }

  /** The supertypes of a type that libraries declare, read or not, by their names. */
  protected final List<String> librarySupertypes(Decl type) {
    Hierarchy.Ancestry ancestry = hierarchy.of(hierarchy.inside(type), type.unit());
    List<String> names = new ArrayList<>();
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (layer.holder().isInLibrary()) {
        names.add(layer.holder().name());
      }
    }
    for (Value other : ancestry.others()) {
      names.add(other instanceof Value.External outside ? outside.name() : "");
    }
    return names;
  }

  /** Whether a word is in the text between a page's tags. */
  protected static boolean isProse(Word word) {
    int before = word.offset();
    while (before > 0 && "<>{}".indexOf(word.text().at(before)) < 0) {
      before--;
    }
    int after = word.end();
    while (after < word.text().text().length() && "<>{}".indexOf(word.text().at(after)) < 0) {
      after++;
    }
    char opener = word.text().at(before);
    char closer = word.text().at(after);
    return ((opener == '>' && (closer == '<' || closer == '{')) || (opener == '}' && closer == '<'))
        && ".$@".indexOf(word.text().at(word.offset() - 1)) < 0;
  }

  /** As in {@code NAME = "NAME"}, which defines the string and looks nothing up. */
  protected static boolean isOwnValue(Decl decl, Word word) {
    return decl.unit().equals(word.unit())
        && word.offset() > decl.nameAt()
        && word.offset() < decl.unit().decls().end(decl.id())
        && !decl.kind().isType();
  }

  protected static boolean isUsed(List<Occurrence> occurrences) {
    return occurrences.stream().anyMatch(Occurrence::isUse);
  }

  protected static boolean startsUpper(String name) {
    return Character.isUpperCase(name.codePointAt(0));
  }

  protected static String capitalized(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  protected static Set<String> words(String list) {
    return Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(list.replace('\n', ' ')));
  }

  private boolean isStaticallyTyped(Decl decl) {
    return binder.rules(decl.unit()).has(Trait.STATIC_TYPES);
  }

  private String code(Unit unit, int start, int end) {
    SourceText text = text(unit);
    return start < end && end <= text.text().length() ? text.code(start, end) : "";
  }

  /** Whether a key and a variable are one whole entry between braces. */
  private boolean isPair(Unit unit, int key, int value, int end) {
    SourceText text = text(unit);
    int before = text.previous(key);
    SourceText.Literal comment = before < 0 ? null : text.literalAt(before);
    before = comment != null && comment.isComment() ? text.previous(comment.start()) : before;
    int keyReference = unit.referenceAt(key);
    int reference = unit.referenceAt(value);
    Decl declared = unit.declarationAt(value);
    Decl field = unit.declarationAt(key);
    int after = text.next(end);
    boolean isKey =
        unit.exprs().is(keyReference, Op.MEMBER)
            || (field != null && field.scope().kind() == Kind.OBJECT);
    boolean isVariable =
        reference >= 0
            ? unit.exprs().is(reference, Op.NAME)
                && (unit.exprs().spaces(reference) & Space.VALUE) != 0
            : declared != null && declared.kind() != Kind.ALIAS;
    return isKey
        && isVariable
        && "{,".indexOf(text.at(before)) >= 0
        && (",}".indexOf(text.at(after)) >= 0
            || text.text().startsWith("//", after)
            || (declared != null && text.at(after) == '='));
  }
}
