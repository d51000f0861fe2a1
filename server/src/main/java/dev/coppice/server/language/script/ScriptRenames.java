package dev.coppice.server.language.script;

import com.google.common.base.CaseFormat;
import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.Replacement;
import dev.coppice.server.bind.rename.SerializedTypes;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Renaming in scripts and components. Types are structural, so {@link ObjectFlows} tells which
 * members must keep one name. Where it loses track of an object, any namesake is a doubt.
 */
public final class ScriptRenames extends RenameRules implements SerializedTypes.Conventions {
  private static final String KEYWORDS =
      """
      arguments await break case catch class const continue debugger default delete do else enum
      eval export extends false finally for function if implements import in instanceof interface
      let new null package private protected public return static super switch this throw true try
      typeof undefined var void while with yield
      """;
  private static final Set<String> TYPE_KEYWORDS =
      words("any bigint boolean infer keyof never number object string symbol unknown");

  /** Members that the language, the platform or a view library calls or reads by name. */
  private static final Set<String> SPECIAL_MEMBERS =
      words(
          """
          constructor prototype __proto__ toString toJSON valueOf then children displayName
          defaultProps propTypes contextType getDerivedStateFromProps getDerivedStateFromError
          connectedCallback disconnectedCallback attributeChangedCallback observedAttributes
          handleEvent ngOnInit ngOnDestroy ngOnChanges ngAfterViewInit ngAfterContentInit
          """);

  /** Exports that routers and hosts load from a file by name. */
  private static final Set<String> LOADED_EXPORTS =
      words(
          """
          GET HEAD POST PUT PATCH DELETE OPTIONS Route ErrorBoundary HydrateFallback Layout action
          actions activate clientAction clientLoader config csr deactivate dynamic down frontmatter
          generateMetadata generateStaticParams getServerSideProps getStaticPaths getStaticProps
          handle handleError handleFetch handler headers links load loader match meta metadata
          middleware onRequest prerender proxy register revalidate runtime ssr up viewport
          """);

  private static final Set<String> SERIALIZERS = words("stringify json postMessage");
  private static final Set<String> TEMPLATES = words("mdx astro hbs ejs pug njk marko coffee");
  private static final Pattern TYPE_TEST = Pattern.compile("\\b(extends\\s|Extract<|Exclude<)");
  private static final Pattern VARIANT =
      Pattern.compile("\\.(d|ios|android|native|web|browser|node)$");

  private final Supplier<Binder> flowsBinder = Suppliers.memoize(binder::apart);
  private @Nullable ObjectFlows flows;

  public ScriptRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  @Override
  public boolean isValid(Decl decl, String name) {
    boolean isHidden = decl.name().startsWith("#");
    String plain = name.substring(isHidden && name.startsWith("#") ? 1 : 0).replace('$', 'S');
    return isHidden == name.startsWith("#")
        && !plain.isEmpty()
        && super.isValid(decl, isMember(decl) ? plain + "_" : plain)
        && !(decl.has(Space.TYPE) && decl.kind() != Kind.ALIAS && TYPE_KEYWORDS.contains(name))
        && !(decl.file().language() == Language.SVELTE && name.startsWith("$"));
  }

  @Override
  public @Nullable String whyNot(Decl decl, String name, List<Occurrence> uses) {
    for (Occurrence use : Character.isLowerCase(name.charAt(0)) ? uses : List.<Occurrence>of()) {
      SourceText text = text(use.unit());
      if (text.at(use.offset() - 1) == '<'
          && text.at(use.end()) != '.'
          && startsUpper(use.name())
          && decl.has(Space.VALUE)) {
        return "a tag with a small first letter is no component";
      }
    }
    return null;
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return isMember(decl)
        ? SPECIAL_MEMBERS.contains(name)
        : name.equals(ScriptFacts.DEFAULT_EXPORT);
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (isLocal(decl)) {
      return null;
    } else if (isAmbient(decl)) {
      return "only describes something that is defined elsewhere";
    } else if (!isMember(decl)) {
      boolean isImported = uses.stream().anyMatch(use -> !use.unit().equals(decl.unit()));
      if (decl.has(Flag.EXPORTED) && !isImported && LOADED_EXPORTS.contains(decl.name())) {
        return "is an export that a framework may load by its name";
      }
      return annotations(decl).contains("Entity") || annotations(decl).contains("ObjectType")
          ? "is the name under which a framework stores or serves it"
          : null;
    } else if (decl.kind() != Kind.METHOD && !annotations(decl).isEmpty()) {
      return "may be read at run time, as @" + annotations(decl).get(0) + " shows";
    } else if (isNominal(decl)) {
      return null;
    } else if (decl.scope().kind() == Kind.CLASS && !isUsed(uses)) {
      return librarySupertypes(decl.scope()).isEmpty() && annotations(decl).isEmpty()
          ? null
          : "has no use in the workspace, so a library may call it";
    }
    String given = flows == null ? null : flows.givenUnknown();
    // Where the workspace sets the member, a value of unknown type is taken for one of its own.
    boolean isSet =
        uses.stream().flatMap(use -> use.declared().stream()).anyMatch(ScriptRenames::isDefined);
    if (flows != null
        && given != null
        && decl.scope().kind() != Kind.CLASS
        && (!isSet || flows.givenParsed())) {
      return "may come with a value of unknown type (" + given + ")";
    } else if (!decl.kind().isFunction() && SerializedTypes.include(binder, decl.scope(), this)) {
      return "is serialized under its name";
    }
    boolean isLost = flows != null && flows.isLost();
    return isLost
            && decl.scope().has(ScriptMark.LITERAL)
            && uses.stream().allMatch(use -> !use.declared().isEmpty())
        ? "is never read in the workspace, so other code may read it"
        : null;
  }

  @Override
  public Set<Decl> tiedByUse(Set<Decl> family, List<Occurrence> others) {
    Set<Decl> structural = new LinkedHashSet<>(family);
    structural.removeIf(decl -> !isMember(decl) || isNominal(decl));
    if (structural.isEmpty()) {
      return Set.of();
    }
    // Objects of a class go far, and without a namesake there is nothing to tell apart.
    boolean ofClass = structural.stream().anyMatch(decl -> decl.scope().kind() == Kind.CLASS);
    boolean hasNamesake =
        others.stream()
            .anyMatch(
                each ->
                    each.declared().stream().anyMatch(RenameRules::isMember)
                        || each.references().stream()
                            .anyMatch(use -> each.unit().exprs().is(use.expr(), Op.MEMBER)));
    flows = new ObjectFlows(flowsBinder.get(), structural, hasNamesake || !ofClass);
    return flows.tied();
  }

  @Override
  public boolean mayHaveObjectWith(Decl member, Unit unit) {
    return flows == null || flows.reaches(unit);
  }

  @Override
  public Set<String> serializers() {
    return SERIALIZERS;
  }

  @Override
  public boolean canOverride(Decl member) {
    return !member.name().startsWith("#") && member.kind() != Kind.ENUM_MEMBER;
  }

  /** A getter goes with its setter, and a script with its declaration file and its variants. */
  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    return namesakes.stream()
        .filter(each -> each.kind() != Kind.ALIAS && !isLocal(each) && !isLocal(decl))
        .filter(
            each ->
                each.scope().equals(decl.scope()) ? each.has(decl.spaces()) : isVariant(decl, each))
        .toList();
  }

  @Override
  public boolean mayStandFor(Decl decl, Decl namesake) {
    if (!namesake.name().equals(decl.name())) {
      return false;
    } else if (!isMember(namesake)) {
      // A tool that imports names by itself declares them as globals.
      return !isMember(decl)
          && !isConfined(decl)
          && !namesake.isInLibrary()
          && namesake.kind() != Kind.ALIAS
          && !isLocal(namesake)
          && isAmbient(namesake);
    } else if (!isMember(decl)) {
      return !namesake.isInLibrary() && isKeyFor(decl, namesake);
    } else if (isNominal(decl) || isNominal(namesake)) {
      return false;
    } else if (flows != null && !flows.isLost()) {
      return isTested(decl) || (flows.reaches(namesake.unit()) && isTested(namesake));
    }
    return !(isApart(decl.scope(), namesake.scope()) || isApart(namesake.scope(), decl.scope()));
  }

  /** A template writes a prop, a component or a directive with hyphens. */
  @Override
  public List<String> looseSpellings(Decl decl) {
    boolean meetsTemplate =
        decl.file().language().isComponent() || (isMember(decl) && decl.unit().name("props") >= 0);
    return meetsTemplate && !isLocal(decl)
        ? List.of(CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, decl.name()))
        : List.of();
  }

  @Override
  public boolean isGlobal(Decl decl) {
    return !decl.unit().root().has(ScriptMark.ES_MODULE);
  }

  @Override
  public boolean isConfined(Decl decl) {
    return super.isConfined(decl)
        || decl.name().startsWith("#")
        || (decl.has(Flag.PRIVATE)
            && decl.scope().isFile()
            && decl.file().language() != Language.HTML);
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    Language language = Objects.requireNonNull(word.unit()).file().language();
    if (word.isInComment()) {
      return false;
    } else if (language == Language.HTML) {
      boolean isGlobal = isGlobal(decl) || decl.unit().equals(word.unit());
      return (isGlobal
              || decl.scope().kind() == Kind.CLASS
              || decl.scope().kind() == Kind.INTERFACE)
          && !isProse(word)
          && !isTag(word);
    } else if (!word.isInString()) {
      return !(language != Language.TYPESCRIPT
          && (isProse(word) || isTag(word) || (!isMember(decl) && isAttribute(word, decl))));
    } else if (decl.kind() == Kind.ENUM_MEMBER && isOwnValue(decl, word)) {
      return false;
    } else if (isMember(decl)) {
      // A template literal may be a query or a component's template.
      SourceText.Literal string = Objects.requireNonNull(word.text().literalAt(word.offset()));
      return word.isNameInString() || word.text().at(string.start()) == '`';
    }
    String line = word.text().lineBefore(word.offset());
    return !isConfined(decl)
        && word.isNameInString()
        && (line.contains("spyOn")
            || line.contains("stub(")
            || line.contains("typeof ")
            || line.stripTrailing().endsWith("['"));
  }

  @Override
  public boolean mayHide(Decl decl, Decl builtin) {
    return !isGlobal(decl) && Globals.isStandard(builtin);
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean hasShorthands() {
    return true;
  }

  @Override
  public boolean hidesKey(Unit unit, int offset, String name) {
    return isSvelteAttribute(unit, offset, name);
  }

  /** Svelte's {@code {name}} in a tag is short for {@code name={name}}. */
  @Override
  public Replacement replacement(Occurrence at, String name) {
    String text = text(at.unit()).text();
    int attribute = at.offset() - name.length() - 2;
    if (isSvelteAttribute(at.unit(), at.offset(), at.name())) {
      return new Replacement(at.offset() - 1, at.end(), at.name() + "={" + name);
    } else if (at.unit().file().language() == Language.SVELTE
        && text.startsWith(name + "={" + at.name() + "}", attribute)
        && Character.isWhitespace(text(at.unit()).at(attribute - 1))) {
      return new Replacement(attribute, at.end(), "{" + name);
    }
    return super.replacement(at, name);
  }

  private boolean isSvelteAttribute(Unit unit, int offset, String name) {
    if (unit.file().language() != Language.SVELTE) {
      return false;
    }
    SourceText text = text(unit);
    if (!text.text().startsWith("{" + name + "}", offset - 1)
        || !Character.isWhitespace(text.at(offset - 2))) {
      return false;
    }
    int depth = 0;
    for (int at = offset - 2; at >= 0 && depth >= 0; at--) {
      depth += text.at(at) == '}' ? 1 : text.at(at) == '{' ? -1 : 0;
      if (depth == 0 && (text.at(at) == '<' || text.at(at) == '>')) {
        return text.at(at) == '<' && text.literalAt(offset) == null;
      }
    }
    return false;
  }

  /** Whether a key may stand for a variable or an export: a template's ref, or a module's mock. */
  private boolean isKeyFor(Decl decl, Decl key) {
    if (key.unit().equals(decl.unit())) {
      return text(key.unit()).lineBefore(key.nameAt()).endsWith("ref=\"");
    }
    return !isConfined(decl)
        && key.scope().kind() == Kind.OBJECT
        && (key.unit().name("mock") >= 0 || key.unit().name("doMock") >= 0)
        && text(key.unit()).text().contains("ock(");
  }

  /** Whether only its own class or enum has it, whatever other types look like. */
  private boolean isNominal(Decl member) {
    return member.kind() == Kind.ENUM_MEMBER
        || member.name().startsWith("#")
        || (member.scope().kind() == Kind.CLASS
            && (member.has(Flag.STATIC)
                || (!member.isInLibrary()
                    && (hasModifier(member, "private") || hasModifier(member, "protected")))));
  }

  /** Whether an object of a class is surely never taken for another type. */
  private boolean isApart(Decl type, Decl other) {
    if (type.kind() != Kind.CLASS || type.isInLibrary()) {
      return false;
    } else if (binder.snapshot().mentioning(type.name()).isEmpty() && !type.name().isEmpty()) {
      return true;
    }
    return other.kind() == Kind.CLASS && lacksMemberOf(type, other) && lacksMemberOf(other, type);
  }

  private boolean lacksMemberOf(Decl type, Decl other) {
    Value object = hierarchy.inside(type);
    return other.children().stream()
        .filter(each -> isMember(each) && !each.has(Flag.STATIC) && each.kind() != Kind.CONSTRUCTOR)
        .anyMatch(
            each ->
                !members
                    .inherited(object, true, Site.hidden(each.name(), Space.VALUE, type))
                    .hasDecls());
  }

  /** Whether it is in a type against which others are matched, where no value is converted. */
  private boolean isTested(Decl member) {
    Decl holder = member.scope();
    return holder.kind() == Kind.OBJECT
        && !member.isInLibrary()
        && TYPE_TEST
            .matcher(text(member.unit()).lineBefore(member.unit().decls().start(holder.id())))
            .find();
  }

  private static boolean isDefined(Decl member) {
    return member.scope().kind() == Kind.CLASS || member.scope().has(ScriptMark.LITERAL);
  }

  private boolean isAmbient(Decl decl) {
    boolean isDescription = decl.file().stem().endsWith(".d");
    for (Decl at = decl; !at.isFile(); at = at.scope()) {
      isDescription |= at.scope().isFile() && hasModifier(at, "declare");
    }
    boolean isTypeOnly = decl.kind() == Kind.INTERFACE || decl.kind() == Kind.TYPE_ALIAS;
    return isDescription && !(isTypeOnly && decl.scope().isFile());
  }

  /** As in a.js, a.d.ts and a.ios.js. */
  private static boolean isVariant(Decl decl, Decl other) {
    return !decl.unit().equals(other.unit())
        && decl.file().folder().equals(other.file().folder())
        && decl.qualifiedName().equals(other.qualifiedName())
        && !decl.has(Flag.PRIVATE | Flag.LOCAL)
        && !other.has(Flag.PRIVATE | Flag.LOCAL)
        && baseName(decl.file()).equals(baseName(other.file()));
  }

  private static String baseName(SourceFile file) {
    return VARIANT.matcher(file.stem()).replaceFirst("");
  }

  private static boolean isTag(Word word) {
    String text = word.text().text();
    return !startsUpper(word.name())
        && (text.startsWith("<", word.offset() - 1) || text.startsWith("</", word.offset() - 2));
  }

  /** An attribute's name means no variable, unless it is a shorthand or a directive's own name. */
  private static boolean isAttribute(Word word, Decl decl) {
    boolean isProp = decl.has(Flag.EXPORTED) && decl.file().language().isComponent();
    return word.text().at(word.end()) == '=' && word.name().equals(decl.name()) && !isProp;
  }
}
