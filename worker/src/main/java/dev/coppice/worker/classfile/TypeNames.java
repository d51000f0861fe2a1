package dev.coppice.worker.classfile;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How one stub spells the types that it names: by their simple names and with imports, unless two
 * would clash. The JVM allows nearly any text as a name, so none is written unchecked.
 */
final class TypeNames {
  static final String OBJECT = "java/lang/Object";

  private static final Set<String> RESERVED =
      Set.of(
          ("_ abstract assert boolean break byte case catch char class const continue default do"
                  + " double else enum extends false final finally float for goto if implements"
                  + " import instanceof int interface long native new null package private"
                  + " protected public return short static strictfp super switch synchronized this"
                  + " throw throws transient true try void volatile while")
              .split(" ", -1));

  private final Map<String, CompiledClass.Nesting> nestings = new HashMap<>();

  /** The member types and type variables, which hide imports. */
  private final Set<String> declared = new HashSet<>();

  private final Map<String, String> bySimpleName = new HashMap<>();
  private final Set<String> imports = new TreeSet<>();

  TypeNames(String topLevel, Collection<CompiledClass> classes) {
    bySimpleName.put(simpleName(topLevel), topLevel);
    for (CompiledClass each : classes) {
      nestings.putAll(each.nestings);
      CompiledClass.Nesting own = each.nestings.get(each.name);
      if (own != null) {
        declared.add(own.name());
      }
    }
  }

  static boolean isIdentifier(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!Character.isJavaIdentifierPart(c) || Character.isIdentifierIgnorable(c)) {
        return false;
      }
    }
    return !name.isEmpty()
        && Character.isJavaIdentifierStart(name.charAt(0))
        && !RESERVED.contains(name);
  }

  /** Whether Java can spell each part of a name such as {@code java/util/List}. */
  static boolean isSpellable(String name) {
    for (String part : name.split("/", -1)) {
      if (!isIdentifier(part)) {
        return false;
      }
    }
    return true;
  }

  static String simpleName(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** A name that stands in for one which Java cannot spell, and binds to nothing. */
  static String safe(String name) {
    return isIdentifier(name) ? name : "$unnamed";
  }

  String declareVariable(String name) {
    declared.add(name);
    return safe(name);
  }

  String of(String name) {
    CompiledClass.Nesting nesting = nestings.get(name);
    if (nesting != null && nesting.outer().length() < name.length()) {
      return of(nesting.outer()) + "." + safe(nesting.name());
    }
    if (!isSpellable(name)) {
      return safe("");
    }
    String simple = simpleName(name);
    String full = name.replace('/', '.');
    if (declared.contains(simple)) {
      return full;
    }
    String holder = bySimpleName.putIfAbsent(simple, name);
    if (holder == null && !simple.equals(name)) {
      imports.add(full);
    }
    return holder == null || holder.equals(name) ? simple : full;
  }

  List<String> imports() {
    return List.copyOf(imports);
  }
}
