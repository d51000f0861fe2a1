package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SerializedTypes;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renaming in Go, where a first letter exports and a method may satisfy any interface. */
public final class GoRenames extends RenameRules implements SerializedTypes.Conventions {
  private static final String KEYWORDS =
      """
      break case chan const continue default defer else fallthrough for func go goto if import
      interface map package range return select struct switch type var
      """;

  /** Methods that libraries look for in any value, with no import to show it. */
  private static final Set<String> PROBED_METHODS =
      words(
          """
          String GoString Format Error Unwrap Is As Cause Timeout Temporary MarshalJSON
          UnmarshalJSON MarshalText UnmarshalText MarshalBinary UnmarshalBinary MarshalXML
          UnmarshalXML MarshalYAML UnmarshalYAML GobEncode GobDecode Scan Value LogValue Read Write
          Close Seek ReadAt WriteAt ReadFrom WriteTo Flush Len Less Swap ServeHTTP
          """);

  private static final Set<String> SERIALIZERS =
      words(
          """
          Marshal MarshalIndent Unmarshal UnmarshalStrict Encode Decode DecodeFile Execute
          ExecuteTemplate JSON BindJSON ShouldBind ShouldBindJSON StructScan
          """);
  private static final Set<String> TEMPLATES = words("s tmpl gotmpl gohtml tpl templ html y");
  private static final Pattern TEST = Pattern.compile("(Test|Benchmark|Example|Fuzz)(\\P{Ll}.*)?");
  private static final Pattern NAMING_TAG = Pattern.compile("\\w+:\"\\w");

  private final GoMembers methods = (GoMembers) binder.rules(Language.GO).members();

  public GoRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  @Override
  public @Nullable String whyNot(Decl decl, String name, List<Occurrence> uses) {
    if (decl.kind() == Kind.FUNCTION
        && decl.file().stem().endsWith("_test")
        && TEST.matcher(name).matches() != TEST.matcher(decl.name()).matches()) {
      return "the name of " + decl.name() + " decides whether it runs as a test";
    } else if (isLocal(decl)
        || decl.kind() == Kind.ALIAS
        || startsUpper(name) == startsUpper(decl.name())) {
      return null;
    } else if (decl.kind() == Kind.FIELD && isSerialized(decl)) {
      return "the first letter of " + decl.name() + " decides whether it is serialized";
    }
    boolean leavesPackage =
        uses.stream()
            .map(Occurrence::unit)
            .anyMatch(
                unit ->
                    !unit.file().folder().equals(decl.file().folder())
                        || !unit.root().qualifiedName().equals(decl.unit().root().qualifiedName()));
    return leavesPackage ? name + " would not be exported, and another package uses it" : null;
  }

  @Override
  public boolean isSpecial(Decl decl, String name) {
    if (decl.kind() == Kind.METHOD) {
      return PROBED_METHODS.contains(name) && name.equals(decl.name());
    }
    return decl.scope().isFile()
        && (name.equals("init")
            || (name.equals("main") && decl.scope().qualifiedName().equals("main"))
            || name.equals("TestMain"));
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    if (decl.kind() == Kind.FUNCTION && decl.has(Flag.BODILESS)) {
      return "is defined outside Go";
    } else if (!startsUpper(decl.name())) {
      return null;
    } else if (decl.kind() == Kind.METHOD) {
      Decl wanted = libraryMethodLike(decl);
      if (wanted != null) {
        return "may implement " + wanted.qualifiedName();
      }
      return isUsed(uses) ? null : "has no use in the workspace, so a library may call it";
    }
    boolean isEmbedded =
        uses.stream().anyMatch(use -> use.declared().contains(decl) && use.isUse());
    return decl.kind() == Kind.FIELD
            && !isEmbedded
            && !hasNamingTag(decl)
            && !skips(decl)
            && isSerialized(decl)
        ? "is serialized under its name"
        : null;
  }

  @Override
  public boolean canOverride(Decl member) {
    return false;
  }

  /** The same declaration for another platform, and the methods that an interface ties to it. */
  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    return namesakes.stream()
        .filter(each -> isVariant(decl, each) || isTied(decl, each) || isTied(each, decl))
        .toList();
  }

  /** A type may satisfy an interface only once it is embedded, and like structs convert. */
  @Override
  public boolean mayStandFor(Decl decl, Decl namesake) {
    if (decl.kind() == Kind.FIELD && namesake.kind() == Kind.FIELD) {
      return fieldNames(decl.scope()).equals(fieldNames(namesake.scope()));
    }
    return decl.kind() == Kind.METHOD
        && namesake.kind() == Kind.METHOD
        && (isAbstract(decl) || isAbstract(namesake))
        && methods.haveOneSignature(decl, namesake);
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    String line = word.text().lineBefore(word.offset());
    if (word.isInComment()) {
      return line.startsWith("//go:linkname ") || line.startsWith("//export ");
    } else if (!word.isInString()) {
      return !line.startsWith("package ");
    }
    // Only templates and reflection read names, and only those of exported members.
    SourceText.Literal string = Objects.requireNonNull(word.text().literalAt(word.offset()));
    String before = word.text().text().substring(string.start(), word.offset());
    return isMember(decl)
        && startsUpper(decl.name())
        && ((before.endsWith(".") && before.contains("{{")) || line.contains("ByName("));
  }

  @Override
  public boolean mayHide(Decl decl, Decl builtin) {
    return builtin.isStub() || builtin.file().stem().equals("builtin");
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean mayNameInTemplate(Decl decl, Word word) {
    if (word.ending().equals("s") || word.ending().equals("y")) {
      return Objects.equals(word.file().getParent(), decl.file().folder());
    }
    return isMember(decl) && startsUpper(decl.name()) && word.text().at(word.offset() - 1) == '.';
  }

  @Override
  public Set<String> serializers() {
    return SERIALIZERS;
  }

  @Override
  public boolean skips(Decl field) {
    return body(field).contains(":\"-\"") || !startsUpper(field.name());
  }

  /** An unexported type that a file both sends through a pipe and reads: a message to itself. */
  @Override
  public boolean staysInside(Decl type, Unit serializing) {
    return !type.name().isEmpty()
        && !startsUpper(type.name())
        && serializing.name("Pipe") >= 0
        && Stream.of(Set.of("Encode", "Marshal"), Set.of("Decode", "Unmarshal"))
            .allMatch(names -> names.stream().anyMatch(name -> isGiven(type, serializing, name)));
  }

  private boolean isGiven(Decl type, Unit unit, String function) {
    return Arrays.stream(unit.references(function))
        .map(unit.exprs()::callOf)
        .filter(call -> call >= 0)
        .flatMap(call -> Arrays.stream(unit.exprs().operands(call)))
        .anyMatch(
            each ->
                values.of(unit, each) instanceof Value.Instance object
                    && object.type().equals(type));
  }

  private static boolean isVariant(Decl decl, Decl other) {
    return !other.has(Flag.LOCAL)
        && !decl.has(Flag.LOCAL)
        && other.kind() != Kind.ALIAS
        && (other.scope().isFile() || isMember(other))
        && !other.unit().equals(decl.unit())
        && other.file().folder().equals(decl.file().folder())
        && other.qualifiedName().equals(decl.qualifiedName());
  }

  /** Whether one method serves as another, an interface's. */
  private boolean isTied(Decl method, Decl wanted) {
    return method.kind() == Kind.METHOD
        && wanted.kind() == Kind.METHOD
        && isAbstract(wanted)
        && (startsUpper(method.name()) || method.file().folder().equals(wanted.file().folder()))
        && hierarchy.inside(method.scope()) instanceof Value.Instance object
        && methods.satisfies(object.type(), wanted.scope());
  }

  private static boolean isAbstract(Decl method) {
    return method.scope().kind() != Kind.EXTENSION;
  }

  /** A method like it in an interface of any package that the workspace imports. */
  private @Nullable Decl libraryMethodLike(Decl method) {
    ImportedPackages packages =
        binder.snapshot().layoutMemo().get(ImportedPackages.class, this::importedPackages);
    int key = Keys.member(Keys.hash(method.name()));
    for (SourceFile file : packages.files.declaring(key)) {
      for (Decl each : binder.unit(file).named(method.name())) {
        if (each.kind() == Kind.METHOD
            && isAbstract(each)
            && methods.haveOneSignature(method, each)) {
          return each;
        }
      }
    }
    return null;
  }

  private record ImportedPackages(FileTable files) {}

  private ImportedPackages importedPackages() {
    GoLibraries libraries = new GoLibraries(binder);
    Set<String> seen = new HashSet<>();
    List<SourceFile> files = new ArrayList<>();
    for (SourceFile file : binder.snapshot().files(Set.of(Language.GO))) {
      for (Import each : file.summary().imports().get()) {
        if (seen.add(each.specifier())) {
          libraries
              .imported(file, each.specifier())
              .ifPresent(
                  found ->
                      libraries
                          .files(found.folder(), binder.unit(file))
                          .forEach(table -> files.addAll(table.files())));
        }
      }
    }
    return new ImportedPackages(new FileTable(files));
  }

  private boolean isSerialized(Decl field) {
    return field.scope().children(Kind.FIELD).stream().anyMatch(this::hasNamingTag)
        || SerializedTypes.include(binder, field.scope(), this);
  }

  private boolean hasNamingTag(Decl field) {
    return NAMING_TAG.matcher(body(field)).find();
  }

  private static List<String> fieldNames(Decl struct) {
    return struct.children(Kind.FIELD).stream().map(Decl::name).toList();
  }
}
