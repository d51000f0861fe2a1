package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;

/** Which members Java sees, those of Kotlin's classes too, and which files can use one. */
public final class JavaMembers extends RuleSet implements MemberRules, UseRules {
  private final boolean meetsKotlin;

  JavaMembers(Binder binder, JavaResolver resolver) {
    super(binder);
    meetsKotlin = !resolver.kotlinFiles().isEmpty();
  }

  /** The companion object of a class, or an unknown value. */
  public static Value companionOf(Decl type) {
    for (Decl nested : type.children(Kind.CLASS)) {
      if (nested.has(JvmMark.COMPANION)) {
        return new Value.Instance(nested, Substitution.EMPTY);
      }
    }
    return Value.UNKNOWN;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Binding own = members.of(receiver, site);
    return own.hasDecls() ? own : generatedByKotlin(receiver, site).or(() -> own);
  }

  /** What a member stands for that Kotlin's compiler adds: an instance, an accessor or a static. */
  Binding generatedByKotlin(Value receiver, Site site) {
    if (!meetsKotlin) {
      return Binding.ABSENT;
    }
    if (site.name().equals("INSTANCE")
        && receiver instanceof Value.Instance object
        && object.type().has(JvmMark.SINGLETON)) {
      return Binding.of(object.type());
    }
    for (String name : Accessors.properties(site.name())) {
      Binding found = members.of(receiver, site.asking(name, Space.VALUE));
      if (site.wants(Space.CALLABLE) && found.hasDecls() && found.first().kind() == Kind.PROPERTY) {
        return found;
      }
    }
    Binding found =
        receiver instanceof Value.Type && receiver.instance() instanceof Value.Instance object
            ? member(companionOf(object.type()), site)
            : Binding.ABSENT;
    return found.hasDecls() ? found : Binding.ABSENT;
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    boolean fromJava = site.file().language() == Language.JAVA;
    return (!member.has(Flag.PRIVATE) || member.unit().equals(site.unit()))
        && !member.has(fromJava ? JvmMark.KOTLIN_ONLY : JvmMark.JAVA_ONLY);
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> written = hierarchy.writtenSupertypes(decl);
    return written.isEmpty() && !decl.name().equals("Object")
        ? List.of(values.builtin("Object", decl.unit()))
        : written;
  }

  @Override
  public List<String> otherNames(Decl decl) {
    return meetsKotlin ? Accessors.otherNames(decl) : List.of();
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    Decl subject = subjects.get(0);
    SourceFile home = subject.file();
    if (subjects.size() > 1) {
      return files;
    }
    if (subject.has(Flag.PRIVATE | Flag.LOCAL)) {
      files.removeIf(file -> file != home);
    } else if (!subject.has(Flag.EXPORTED) && subject.scope().kind() != Kind.INTERFACE) {
      files.removeIf(file -> !file.summary().packageName().equals(home.summary().packageName()));
    }
    return files;
  }
}
