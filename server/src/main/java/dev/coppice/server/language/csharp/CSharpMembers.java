package dev.coppice.server.language.csharp;

import static dev.coppice.worker.facts.CSharpFacts.ATTRIBUTE_ENDING;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.Primitives;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** C#'s members: who may use them, which parts declare them, and when an extension is tried. */
final class CSharpMembers extends RuleSet implements MemberRules, UseRules {
  private static final Pattern TUPLE_ITEM = Pattern.compile("Item[1-9]");

  private final CSharpNames names;
  private final Conversions conversions;
  private final ExtensionMethods extensions;

  CSharpMembers(
      Binder binder, CSharpNames names, Conversions conversions, ExtensionMethods extensions) {
    super(binder);
    this.names = names;
    this.conversions = conversions;
    this.extensions = extensions;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Binding found = CSharpNames.withAttributeEnding(site, each -> members.of(receiver, each));
    if (receiver instanceof Value.Type type && !found.hasDecls() && site.isWritten()) {
      Binding own =
          type.instance() instanceof Value.Instance object
              ? names.inBlocksOf(object.type(), site)
              : Binding.ABSENT;
      return own.or(() -> extensions.findStatic(type.instance(), site)).or(() -> found);
    }
    boolean isObject =
        receiver instanceof Value.Instance
            || receiver instanceof Value.Variable
            || receiver instanceof Value.External;
    if (!isObject || !site.isWritten()) {
      return found;
    }
    if (!found.hasDecls() && TUPLE_ITEM.matcher(site.name()).matches()) {
      int index = site.name().charAt(site.name().length() - 1) - '1';
      Value item = binder.rules(site.unit()).values().nth(receiver, index, site.unit());
      return item.isKnown() ? Binding.to(item) : found;
    }
    if (!site.wants(Space.CALLABLE)) {
      // A name that is not called may be a library's property, and that hides an extension method.
      Binding extension =
          found.hasDecls() ? Binding.ABSENT : extensions.find(receiver, site, List.of());
      boolean hidden =
          !extension.hasDecls()
              || (extension.first().kind() != Kind.PROPERTY && hasUnreadMembers(receiver, site));
      return hidden ? found : extension;
    }
    if (!found.hasDecls() || names.cannotBeCalled(found, site)) {
      return extensions.find(receiver, site, List.of()).or(() -> found);
    }
    boolean misfits =
        site.call() >= 0
            && found.first().kind().isFunction()
            && extensions.exist(site)
            && found.found().stream()
                .noneMatch(each -> overloads.accepts(each, site.unit(), site.call()));
    return misfits ? extensions.find(receiver, site, found.found()).or(() -> found) : found;
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    if (member.has(CSharpMark.UNNAMEABLE) || !names.hasArity(member, site)) {
      return false;
    }
    return !member.has(Flag.PRIVATE)
        || member.isInLibrary()
        || names.parts(ExtensionMethods.classOf(member)).stream().anyMatch(site.scope()::isInside);
  }

  /** After {@code ?.}, a nullable value has the members of what it holds. */
  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    Value held = conversions.notNull(receiver);
    return held == receiver ? null : held;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> all = hierarchy.writtenSupertypes(decl);
    if (!decl.name().equals("Object")) {
      all.add(values.builtin("Object", decl.unit()));
    }
    return all;
  }

  @Override
  public List<Decl> otherParts(Decl type) {
    List<Decl> others = new ArrayList<>(names.parts(type));
    others.remove(type);
    return others;
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.has(CSharpMark.PARTIAL) || decl.kind().isClassLike()) {
      return names.parts(decl);
    }
    int count = decl.children(Kind.PARAMETER).size();
    return names.parts(decl.scope()).stream()
        .flatMap(part -> part.declared(decl.name()).stream())
        .filter(
            each -> each.has(CSharpMark.PARTIAL) && each.children(Kind.PARAMETER).size() == count)
        .toList();
  }

  @Override
  public List<String> otherNames(Decl decl) {
    String name = decl.name();
    return decl.kind() != Kind.METHOD && name.endsWith(ATTRIBUTE_ENDING)
        ? List.of(name.substring(0, name.length() - ATTRIBUTE_ENDING.length()))
        : List.of();
  }

  private boolean hasUnreadMembers(Value object, Site site) {
    return !Primitives.nameOf(object).isEmpty()
        || !hierarchy.of(object, site.unit()).others().isEmpty();
  }
}
