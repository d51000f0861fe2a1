package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SerializedTypes;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renaming in C#. */
public final class CSharpRenames extends RenameRules implements SerializedTypes.Conventions {
  private static final String KEYWORDS =
      """
      abstract as await base bool break byte case catch char checked class const continue decimal
      default delegate do double else enum event explicit extern false finally fixed float for
      foreach goto if implicit in int interface internal is lock long namespace new null object
      operator out override params private protected public readonly ref return sbyte sealed short
      sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked
      unsafe ushort using var virtual void volatile while
      """;

  /** Members that the compiler or a host looks for by name. */
  private static final Set<String> PATTERNS =
      words(
          """
          Main GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync Current GetAwaiter GetResult
          IsCompleted Deconstruct Dispose DisposeAsync ConfigureServices InvokeAsync this
          """);

  /** Members that initializers, ranges and queries use without naming them. */
  private static final Set<String> IMPLIED =
      words("Add Count Length Slice Select SelectMany Where Configure");

  private static final Set<String> SERIALIZERS =
      words(
          """
          Serialize SerializeAsync SerializeObject Deserialize DeserializeAsync DeserializeObject
          ReadFromJsonAsync GetFromJsonAsync PostAsJsonAsync Ok Json Map Query QueryAsync
          """);
  private static final Set<String> ENDPOINTS = words("Controller ControllerBase ApiController");
  private static final Set<String> TEMPLATES = words("cshtml razor xaml axaml aspx ascx vb fs tt");
  private static final Pattern MAPPED =
      Pattern.compile(
          "\\[[^\\]]*\\b(Serializ\\w+|Data(Contract|Member)|Table|Column|Key|Xml\\w+|Bson\\w+|DllImport|LibraryImport|ObservableProperty|RelayCommand|Parameter|From(Query|Route|Form|Header))\\b");

  public CSharpRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    return (isMember(decl) && PATTERNS.contains(name))
        || (isLocal(decl)
            && name.equals("value")
            && !name.equals(decl.name())
            && decl.scope().scope().kind() == Kind.PROPERTY);
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    Decl type = decl.scope();
    boolean isData =
        decl.kind() == Kind.PROPERTY
            || decl.kind() == Kind.FIELD
            || decl.kind() == Kind.ENUM_MEMBER;
    Matcher mapped = MAPPED.matcher(preamble(decl) + (isData ? preamble(type) : ""));
    if (mapped.find()) {
      return "is read at run time, as [" + mapped.group(1) + "] shows";
    } else if (isRouted(decl)) {
      return "is part of a route";
    } else if (isStored(isData ? type : decl)) {
      return "is stored under its name";
    } else if (!isMember(decl)) {
      return null;
    } else if (type.kind() == Kind.OBJECT) {
      return "names a member of an anonymous type, which may be read at run time";
    } else if (IMPLIED.contains(decl.name())) {
      return "may be used by an initializer, a range or a query";
    } else if (isData && !decl.has(Flag.PRIVATE) && SerializedTypes.include(binder, type, this)) {
      return "is serialized under its name";
    }
    List<String> bases = new ArrayList<>(librarySupertypes(type));
    bases.removeIf(
        name -> name.equalsIgnoreCase("object") || name.equals("ValueType") || name.equals("Enum"));
    return decl.kind() == Kind.METHOD && !bases.isEmpty() && !isUsed(uses)
        ? "has no use in the workspace, so a library may call it"
        : null;
  }

  @Override
  public boolean canOverride(Decl member) {
    return member.has(CSharpMark.UNNAMEABLE)
        || (!member.has(Flag.PRIVATE) && member.kind() != Kind.ENUM_MEMBER);
  }

  /** Only an interface is implemented without a word. */
  @Override
  public boolean mayOverrideUnread(Decl member) {
    return member.has(CSharpMark.UNNAMEABLE)
        || (hasModifier(member, "public")
            && librarySupertypes(member.scope()).stream()
                .anyMatch(
                    name ->
                        name.isEmpty()
                            || (name.length() > 1
                                && name.charAt(0) == 'I'
                                && startsUpper(name.substring(1)))));
  }

  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    List<Decl> found = new ArrayList<>();
    for (Decl each : namesakes) {
      if (each.scope().equals(decl) && each.has(CSharpMark.UNNAMEABLE)) { // A static constructor.
        found.add(each);
      }
    }
    found.addAll(decl.declared("~" + decl.name()));
    return found;
  }

  /** An attribute is written without its ending. */
  @Override
  public @Nullable String respelled(Decl decl, String other, String name) {
    String ending = CSharpFacts.ATTRIBUTE_ENDING;
    if (decl.name().equals(other + ending)) {
      return name.endsWith(ending) ? name.substring(0, name.length() - ending.length()) : null;
    }
    return super.respelled(decl, other, name);
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    return super.mayName(decl, word)
        && !word.text().lineBefore(word.offset()).stripLeading().startsWith("#region");
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public Set<String> serializers() {
    return SERIALIZERS;
  }

  @Override
  public Set<String> endpoints() {
    return ENDPOINTS;
  }

  /** A controller, its actions and their parameters. */
  private boolean isRouted(Decl decl) {
    Decl action = decl.kind() == Kind.PARAMETER ? decl.scope() : decl;
    Decl type = action.kind() == Kind.METHOD ? action.scope() : action;
    return type.kind() == Kind.CLASS
        && !action.has(Flag.PRIVATE)
        && !Collections.disjoint(librarySupertypes(type), ENDPOINTS);
  }

  /** Whether a context of Entity Framework has a set of it. */
  private boolean isStored(Decl type) {
    return type.kind() == Kind.CLASS
        && binder.snapshot().mentioning("DbSet").stream()
            .anyMatch(
                file -> text(binder.unit(file)).text().contains("DbSet<" + type.name() + ">"));
  }
}
