package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SerializedTypes;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that Java's and Kotlin's frameworks read at run time. */
final class JvmFrameworks implements SerializedTypes.Conventions {
  /** Annotations by which a class's properties are columns, keys or settings. */
  private static final Pattern MAPPED_TYPE =
      Pattern.compile(
          "Entity|Table|Embeddable|MappedSuperclass|Document|Node|RedisHash|DynamoDb\\w+"
              + "|ConfigurationProperties|ConfigMapping|Xml\\w+|Json\\w+|Jacksonized|ApiModel|Schema"
              + "|Serializable|Serdeable|Introspected");

  private static final Pattern MAPPED_MEMBER =
      Pattern.compile(
          "Column|Id|EmbeddedId|Embedded|Join\\w+|\\w+To(One|Many)|Field|Xml\\w+|Json(?!Ignore)\\w+"
              + "|ApiModelProperty|Schema|Expose|FXML|Resource|Parameter|\\w*(Query|Mutation|Schema)Mapping"
              + "|ManagedAttribute|ManagedOperation|WebMethod|JavascriptInterface");

  /** Annotations that state the outside name, so that the member's own is free. */
  private static final Pattern NAMED_OUTSIDE =
      Pattern.compile("@(JsonProperty|SerializedName|SerialName)\\(\\s*(value\\s*=\\s*)?\"");

  /** An annotation that takes a parameter's name where it states none. */
  private static final Pattern NAMELESS_BINDING =
      Pattern.compile(
          "@(PathVariable|RequestParam|RequestHeader|RequestPart|CookieValue|MatrixVariable|Argument"
              + "|RequestAttribute|SessionAttribute|QueryValue|RestQuery|RestPath)\\b"
              + "(?!\\(\\s*(\"|[\\w.]+\\s*\\)|[^)]*\\b(name|value)\\s*=))");

  private static final Pattern PROPERTY = Pattern.compile("(get|set|is)\\p{Lu}.*");
  private static final Set<String> COMPONENTS =
      Set.of("Component", "Service", "Repository", "Controller", "RestController", "Named");
  private static final Set<String> ENDPOINTS =
      Set.of(
          "RestController",
          "Controller",
          "FeignClient",
          "Produces",
          "Consumes",
          "Mapper",
          "GET",
          "POST");
  private static final Set<String> SERIALIZERS =
      Set.of(
          "writeValue",
          "writeValueAsString",
          "writeValueAsBytes",
          "readValue",
          "convertValue",
          "valueToTree",
          "treeToValue",
          "toJson",
          "fromJson",
          "marshal",
          "unmarshal",
          "copyProperties",
          "getForObject",
          "postForObject",
          "getForEntity",
          "postForEntity",
          "bodyToMono",
          "bodyValue");

  private final Binder binder;
  private final Function<Decl, List<String>> annotations;
  private final Function<Decl, String> preamble;

  JvmFrameworks(
      Binder binder, Function<Decl, List<String>> annotations, Function<Decl, String> preamble) {
    this.binder = binder;
    this.annotations = annotations;
    this.preamble = preamble;
  }

  @Override
  public Set<String> serializers() {
    return SERIALIZERS;
  }

  @Override
  public Set<String> endpoints() {
    return ENDPOINTS;
  }

  boolean isComponent(Decl decl) {
    return decl.kind() == Kind.CLASS && !Collections.disjoint(annotations.apply(decl), COMPONENTS);
  }

  /** Why a framework may read a declaration's name, given its type's ancestors in libraries. */
  @Nullable String reader(Decl decl, List<String> ancestors) {
    Decl type = decl.scope();
    if (decl.kind() == Kind.PARAMETER) {
      return NAMELESS_BINDING.matcher(preamble.apply(decl)).find()
          ? "names a part of a request"
          : null;
    } else if (decl.kind().isClassLike()) {
      List<String> own = annotations.apply(decl);
      return own.contains("Entity") || own.contains("Document") || own.contains("XmlRootElement")
          ? "is the name under which a framework stores and queries it"
          : null;
    } else if (!RenameRules.isMember(decl) || decl.kind() == Kind.CONSTRUCTOR) {
      return null;
    } else if (decl.kind() == Kind.METHOD && isDerivedQuery(decl, ancestors)) {
      return "is a query that a framework derives from its name";
    } else if (decl.kind() == Kind.ENUM_MEMBER) {
      return isSerialized(type) || isStored(type) ? "is stored or sent as its name" : null;
    } else if (decl.has(Flag.STATIC)
        || preamble.apply(decl).contains("transient ")
        || NAMED_OUTSIDE.matcher(preamble.apply(decl)).find()) {
      return null;
    }
    String marker = find(decl, MAPPED_MEMBER);
    boolean isField = decl.kind() != Kind.METHOD;
    if (marker == null && (isField || PROPERTY.matcher(decl.name()).matches())) {
      marker = find(type, MAPPED_TYPE);
    }
    if (marker != null) {
      return "is read at run time, as @" + marker + " shows";
    }
    boolean isProperty = isField || (PROPERTY.matcher(decl.name()).matches() && hasField(decl));
    return isProperty
            && type.kind() != Kind.ENUM
            && (isSerialized(type) || (isField && !type.declared("serialVersionUID").isEmpty()))
        ? "is serialized under its name"
        : null;
  }

  private boolean isDerivedQuery(Decl method, List<String> ancestors) {
    return method.scope().kind() == Kind.INTERFACE
        && method.has(Flag.BODILESS)
        && !annotations.apply(method).contains("Query")
        && (ancestors.stream().anyMatch(name -> name.endsWith("Repository"))
            || annotations.apply(method.scope()).contains("Repository"));
  }

  private static boolean hasField(Decl accessor) {
    return accessor.children(Kind.PARAMETER).size() == (accessor.name().startsWith("set") ? 1 : 0);
  }

  /** Whether an enum is written by its names to a database, or read back from them. */
  private boolean isStored(Decl type) {
    for (SourceFile file : binder.snapshot().mentioning(type.name())) {
      Unit unit = binder.unit(file);
      if (unit.name("Enumerated") >= 0) {
        return true;
      }
      for (int reference : unit.references("valueOf")) {
        if (binder.bind(unit, reference).decls().stream()
            .anyMatch(each -> each.scope().equals(type))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isSerialized(Decl type) {
    return SerializedTypes.include(binder, type, this);
  }

  private @Nullable String find(Decl decl, Pattern names) {
    return annotations.apply(decl).stream()
        .filter(names.asMatchPredicate())
        .findFirst()
        .orElse(null);
  }
}
