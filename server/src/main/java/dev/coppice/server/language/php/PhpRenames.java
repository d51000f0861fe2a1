package dev.coppice.server.language.php;

import com.google.common.base.Ascii;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renaming in PHP, where the names of classes and functions are the same in any letter case. */
public final class PhpRenames extends RenameRules {
  private static final String KEYWORDS =
      """
      abstract and array as bool break callable case catch class clone const continue declare
      default die do echo else elseif empty enum eval exit extends false final finally float fn for
      foreach function global goto if implements include instanceof insteadof int interface isset
      iterable list match mixed namespace never new null object or parent print private protected
      public readonly require return self static string switch throw trait true try unset use var
      void while xor yield
      """;

  /** What reads or makes variables by their names. */
  private static final Pattern BY_NAME =
      Pattern.compile(
          "\\$\\$|\\b(compact|extract|get_defined_vars|include|require|global)(_once)?\\b");

  private static final Pattern ELOQUENT =
      Pattern.compile("scope\\p{Lu}.*|[gs]et\\w+Attribute|test.*");
  private static final Set<String> TEMPLATES =
      words("twig tpl latte volt inc module install theme");

  public PhpRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  /** A variable or a member may bear a keyword. */
  @Override
  public boolean isValid(Decl decl, String name) {
    boolean isFree = decl.has(Space.VALUE) || (isMember(decl) && !name.equals("class"));
    return !name.isEmpty() && super.isValid(decl, isFree ? name + "_" : Ascii.toLowerCase(name));
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return name.startsWith("__")
        || (decl.has(Space.VALUE) && !isMember(decl) && name.equals("this"));
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (decl.kind() == Kind.VARIABLE && decl.scope().isFile()) {
      return "is shared with the files that include this one, or that it includes";
    } else if (isLocal(decl)) {
      return BY_NAME.matcher(body(decl.scope())).find()
          ? "may be read or set under its name"
          : null;
    }
    Decl type = isMember(decl) ? decl.scope() : decl;
    List<String> bases = type.kind().isClassLike() ? librarySupertypes(type) : List.of();
    boolean isField = decl.kind() == Kind.FIELD;
    if (bases.contains("Model") && !decl.has(Flag.PRIVATE)) {
      return "may be read by Eloquent under its name";
    } else if ((isField || !isMember(decl)) && preambleWithComments(decl).contains("ORM\\")) {
      return "is stored under its name";
    }
    return isMember(decl)
            && !bases.isEmpty()
            && !decl.has(Flag.PRIVATE)
            && (!isUsed(uses) || ELOQUENT.matcher(decl.name()).matches())
        ? "has no use in the workspace, so a library may use it"
        : null;
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    SourceText text = word.text();
    boolean isVariable = text.at(word.offset() - 1) == '$';
    if (word.isInComment()
        || text.lineBefore(word.offset()).stripLeading().startsWith("namespace ")) {
      return false;
    } else if (text.text().startsWith(word.name(), word.offset())) {
      return isLocal(decl) ? isVariable && !word.isInString() : super.mayName(decl, word);
    }
    boolean isCalled =
        text.at(text.next(word.end())) == '(' && !text.lineBefore(word.offset()).endsWith("new ");
    return !word.isInString()
        && !isVariable
        && (decl.kind().isFunction()
            ? isCalled
            : decl.kind().isType() && !isCalled && text.at(word.offset() - 1) != '>');
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean ignoresCase() {
    return true;
  }

  /** An autoloader finds a class by its file's name. */
  @Override
  public boolean namesItsFile(Decl decl) {
    return decl.kind().isClassLike();
  }

  private String preambleWithComments(Decl decl) {
    return text(decl.unit()).text().substring(preambleStart(decl), decl.nameAt());
  }
}
