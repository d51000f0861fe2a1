package dev.coppice.server.language.kotlin;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.java.Accessors;
import dev.coppice.server.language.java.JavaMembers;
import dev.coppice.server.language.java.JvmTypes;
import dev.coppice.server.language.java.Packages;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The standard types that are Java's on the JVM, such as {@code Int} and {@code MutableList}. A
 * value always has Java's type, so it passes between the languages unchanged. The members that
 * Kotlin sees on it come from Kotlin's own declaration of the type, where its source is installed.
 */
final class MappedTypes extends RuleSet {
  /** Java's types, and Kotlin's for each, the read-only one first. */
  private static final ImmutableListMultimap<String, String> TWINS =
      ImmutableListMultimap.<String, String>builder()
          .put("Object", "kotlin.Any")
          .put("Integer", "kotlin.Int")
          .put("Character", "kotlin.Char")
          .putAll(alike("String", "CharSequence", "Throwable", "Number", "Comparable", "Enum"))
          .putAll(alike("Boolean", "Byte", "Short", "Long", "Float", "Double", "Cloneable"))
          .putAll(collections("Iterable", "Iterator", "ListIterator", "Collection"))
          .putAll(collections("List", "Set", "Map"))
          .putAll(
              "Map.Entry",
              "kotlin.collections.Map.Entry",
              "kotlin.collections.MutableMap.MutableEntry")
          .put(JvmFacts.ARRAY, "kotlin.Array")
          .build();

  /** Kotlin's arrays of primitives, by the stub of their items' type. */
  private static final ImmutableBiMap<String, String> ARRAYS =
      JvmTypes.BOXES.keySet().stream()
          .collect(
              ImmutableBiMap.toImmutableBiMap(
                  item -> item,
                  item -> "kotlin." + Accessors.capitalized(item.substring(1)) + "Array"));

  /** Those of whose members in Java, Kotlin shows none. */
  private static final Set<String> REPLACED =
      ImmutableSet.<String>builder()
          .add("Object", "String", "CharSequence", "Number", "Enum", JvmFacts.ARRAY)
          .addAll(JvmTypes.BOXES.values())
          .build();

  private final Packages packages;

  MappedTypes(Binder binder, Packages packages) {
    super(binder);
    this.packages = packages;
  }

  /** An object of the Java type for which one of Kotlin's declarations stands; else unknown. */
  Value inJava(Decl type) {
    String name = type.isInLibrary() && type.kind().isClassLike() ? type.qualifiedName() : "";
    String item = ARRAYS.inverse().get(name);
    if (item != null) {
      return javaType(JvmFacts.ARRAY, type, values.builtin(item, type.unit()));
    }
    List<String> twins = TWINS.inverse().get(name);
    return twins.isEmpty() ? Value.UNKNOWN : javaType(twins.get(0), type);
  }

  /** An object's layers as Kotlin sees them: its own declaration of a type comes before Java's. */
  List<Layer> layersOf(Value object, Site site) {
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : hierarchy.of(object, site.unit()).layers()) {
      List<Layer> twins = twinsOf(layer, site);
      layers.addAll(twins);
      if (twins.isEmpty() || !REPLACED.contains(javaName(layer.holder()))) {
        layers.add(layer);
      }
    }
    return layers;
  }

  /** The names of the members that Kotlin's own declarations give an object. */
  List<String> memberNames(Value object, Site site) {
    return hierarchy.of(object, site.unit()).layers().stream()
        .flatMap(layer -> twinsOf(layer, site).stream())
        .flatMap(twin -> twin.holder().children().stream())
        .map(Decl::name)
        .toList();
  }

  /** The companion of a class, or of Kotlin's declaration of it, as in {@code Int.MAX_VALUE}. */
  Value companionOf(Decl type, Site site) {
    List<Layer> twins = twinsOf(new Layer(type, Substitution.EMPTY), site);
    return JavaMembers.companionOf(twins.isEmpty() ? type : twins.get(0).holder());
  }

  /** Whether it is one of the Java types that Kotlin declares anew. */
  static boolean isMapped(Decl type) {
    return TWINS.containsKey(javaName(type));
  }

  /** Whether Kotlin code never means the members that this Java type declares. */
  static boolean isReplaced(Decl type) {
    return REPLACED.contains(javaName(type));
  }

  private List<Layer> twinsOf(Layer layer, Site site) {
    String name = javaName(layer.holder());
    if (!TWINS.containsKey(name)) {
      return List.of();
    }
    List<Value> arguments = values.typeArguments(new Value.Instance(layer.holder(), layer.with()));
    String array =
        name.equals(JvmFacts.ARRAY) ? ARRAYS.get(JvmTypes.nameOf(arguments.get(0))) : null;
    List<Layer> twins = new ArrayList<>();
    for (String each : array == null ? TWINS.get(name) : List.of(array)) {
      Binding twin = kotlinType(each, site);
      if (twin.hasDecls() && twin.first().file().language() == Language.KOTLIN) {
        Value generic = new Value.Instance(twin.first(), Substitution.EMPTY).asType();
        if (values.applied(generic, arguments).instance() instanceof Value.Instance object) {
          twins.add(new Layer(object.type(), object.with()));
        }
      }
    }
    return twins;
  }

  private Binding kotlinType(String qualified, Site site) {
    int dot = qualified.lastIndexOf('.');
    String outer = qualified.substring(0, dot);
    Site asked = site.asking(qualified.substring(dot + 1), Space.TYPE);
    if (!TWINS.containsValue(outer)) {
      return packages.inLibraries(outer, asked);
    }
    Binding holder = kotlinType(outer, site);
    return holder.hasDecls() ? scopes.declaredIn(holder.first(), asked, decl -> true) : holder;
  }

  private Value javaType(String name, Decl asker, Value... arguments) {
    Value type = Value.UNKNOWN;
    for (String part : Splitter.on('.').split(name)) {
      Site site = Site.hidden(part, Space.TYPE, asker.unit().root());
      type = values.of(type.isKnown() ? members.of(type, site) : packages.standard(site));
    }
    return values.applied(type, List.of(arguments)).instance();
  }

  /** The name of a stub, or of a type of {@code java.lang} or {@code java.util} without that. */
  private static String javaName(Decl type) {
    String home = type.file().summary().packageName();
    if (!type.name().isEmpty()
        && (type.isStub() || home.equals("java.lang") || home.equals("java.util"))) {
      return type.qualifiedName().substring(home.isEmpty() ? 0 : home.length() + 1);
    }
    return "";
  }

  private static List<Map.Entry<String, String>> alike(String... names) {
    return Stream.of(names).map(name -> Map.entry(name, "kotlin." + name)).toList();
  }

  private static List<Map.Entry<String, String>> collections(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                Stream.of(name, "Mutable" + name)
                    .map(twin -> Map.entry(name, "kotlin.collections." + twin)))
        .toList();
  }
}
