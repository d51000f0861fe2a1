package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;

/** What Java sees of Kotlin's classes and files, beyond the members that they declare by name. */
public record KotlinMembers(Binder binder, Site site) {
  /** The companion object of a class, or an unknown value. */
  public static Value companionOf(Binder binder, Decl type) {
    if (type.file().language() == Language.KOTLIN) {
      for (Decl nested : type.children(Kind.CLASS)) {
        if (nested.has(KotlinForms.SINGLETON) && nested.has(Flag.STATIC)) {
          return binder.values().of(nested);
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** Completes what Java's own rules have found in a receiver. */
  Binding addTo(Binding own, Value receiver) {
    if (own.hasDecls() && own.first().file().language() == Language.JAVA) {
      return own;
    }
    if (site.name().equals("INSTANCE")
        && receiver instanceof Value.Instance object
        && object.type().has(KotlinForms.SINGLETON)) {
      return Binding.of(object.type());
    }
    Binding found = renamed(receiver);
    found = found.hasDecls() || !own.hasDecls() ? found : own;
    if (!found.hasDecls()
        && receiver instanceof Value.Type
        && receiver.instance() instanceof Value.Instance object) {
      found = binder.member(companionOf(binder, object.type()), site);
    }
    return found.hasDecls() ? found : own;
  }

  /** The function or property that a method's name stands for, by annotation or by convention. */
  private Binding renamed(Value receiver) {
    if ((site.spaces() & Space.CALLABLE) == 0) {
      return Binding.ABSENT;
    }
    Binding found = binder.members().of(receiver, site.asking(site.name(), KotlinForms.JVM_NAME));
    if (found.hasDecls()) {
      return found;
    }
    for (String name : Accessors.properties(site.name())) {
      found = binder.members().of(receiver, site.asking(name, Space.VALUE));
      if (found.hasDecls() && found.first().kind() == Kind.PROPERTY) {
        return binder.members().of(receiver, site).hasDecls() ? Binding.ABSENT : found;
      }
    }
    return Binding.ABSENT;
  }
}
