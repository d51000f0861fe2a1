package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What Django adds to a model as it runs: its manager, the objects behind its relations, and their
 * reverse accessors. A manager or a query set is an external value whose arguments are the model's
 * object and, if it has one, the manager's own class. So Django need not be installed.
 */
final class DjangoModels extends RuleSet {
  private static final String QUERY_SET = "QuerySet";
  private static final String ONE_TO_ONE = "OneToOneField";
  private static final String MANY_TO_MANY = "ManyToManyField";
  private static final List<String> RELATIONS = List.of("ForeignKey", ONE_TO_ONE, MANY_TO_MANY);

  private final PythonRules python;

  /** The workspace's relations, by the name of their reverse accessor. */
  private @Nullable Map<String, List<Decl>> reverse;

  DjangoModels(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
  }

  /** The object that a manager or a query set gives; unknown for any other value. */
  static Value rowOf(Value rows) {
    return rows instanceof Value.External outside
            && outside.origin().equals(PythonFacts.DJANGO)
            && outside.name().equals(QUERY_SET)
            && !outside.arguments().isEmpty()
        ? outside.arguments().get(0)
        : Value.UNKNOWN;
  }

  /** Corrects what Python's own rules have found for a member. */
  Binding member(Value receiver, Site site, Binding found) {
    if (rowOf(receiver).isKnown()) {
      return ofRows(receiver, site, found);
    }
    Value object = receiver.instance();
    if (!found.hasDecls()) {
      return isModel(object, site.unit()) ? added(receiver, site).or(() -> found) : found;
    }
    Decl field = found.first();
    String maker = field.kind() == Kind.FIELD && field.typeExpr() < 0 ? maker(field) : "";
    boolean throughClass = receiver instanceof Value.Type;
    if (maker.isEmpty()
        || !(throughClass || RELATIONS.contains(maker))
        || !isModel(object, site.unit())) {
      return found;
    }
    Value held =
        throughClass
            ? declaredManager(field, object)
            : maker.equals(MANY_TO_MANY) ? rows(target(field), site) : target(field);
    return held.isKnown() ? new Binding(found.state(), found.found(), held, found.origin()) : found;
  }

  /** What a call gives that fetches rows; unknown for any other. */
  Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    String name = calleeName(unit, call);
    if (name.equals("get_object_or_404") && exprs.operands(call).length > 0) {
      Value source = values.of(unit, exprs.operands(call)[0]);
      return isModel(source.instance(), unit) ? source.instance() : rowOf(source);
    }
    Value rows = exprs.is(callee, Op.MEMBER) ? values.of(unit, exprs.first(callee)) : Value.UNKNOWN;
    Value row = rowOf(rows);
    if (!row.isKnown()) {
      return row;
    }
    return switch (name) {
      case "get",
          "create",
          "create_user",
          "create_superuser",
          "first",
          "last",
          "earliest",
          "latest",
          "aget",
          "acreate",
          "afirst",
          "alast",
          "aearliest",
          "alatest" ->
          row;
      case "get_or_create", "update_or_create", "aget_or_create", "aupdate_or_create" ->
          new Value.Tuple(List.of(row, values.builtin("bool", unit)));
      case "all",
          "alias",
          "annotate",
          "db_manager",
          "defer",
          "difference",
          "distinct",
          "exclude",
          "extra",
          "filter",
          "get_queryset",
          "intersection",
          "none",
          "only",
          "order_by",
          "prefetch_related",
          "reverse",
          "select_for_update",
          "select_related",
          "union",
          "using" ->
          rows;
      case "iterator", "aiterator" -> values.builtin("Iterator", unit, row);
      case "bulk_create" -> values.builtin("list", unit, row);
      default -> Value.UNKNOWN;
    };
  }

  /** A manager has its own methods, and passes the others on to a query set. */
  private Binding ofRows(Value rows, Site site, Binding otherwise) {
    List<Value> arguments = values.typeArguments(rows);
    Binding own =
        arguments.size() > 1 ? members.inherited(arguments.get(1), true, site) : Binding.ABSENT;
    if (own.hasDecls()) {
      return own;
    }
    Value module = values.of(python.modules.find(site.file(), "django.db.models.query"));
    Binding usual =
        module instanceof Value.Module
            ? members.inherited(
                members.valueOf(module, QUERY_SET, site.scope()).instance(), true, site)
            : Binding.ABSENT;
    return usual.hasDecls() ? usual : otherwise;
  }

  private Binding added(Value receiver, Site site) {
    String name = site.name();
    if (receiver instanceof Value.Type) {
      boolean manages =
          name.equals("objects") || name.equals("_default_manager") || name.equals("_base_manager");
      return manages
          ? Binding.to(
              new Value.External(QUERY_SET, PythonFacts.DJANGO, List.of(receiver.instance())))
          : Binding.ABSENT;
    }
    Hierarchy.Ancestry ancestry = hierarchy.of(receiver, site.unit());
    for (Decl field : reverse().getOrDefault(name, List.of())) {
      if (target(field) instanceof Value.Instance related
          && ancestry.layerOf(related.type()) != null) {
        Value owner = values.of(field.scope()).instance();
        return generatedFrom(field, maker(field).equals(ONE_TO_ONE) ? owner : rows(owner, site));
      }
    }
    Binding key =
        name.endsWith("_id")
            ? members.inherited(
                receiver,
                true,
                site.asking(name.substring(0, name.length() - "_id".length()), Space.VALUE))
            : Binding.ABSENT;
    return key.hasDecls() && RELATIONS.contains(maker(key.first()))
        ? generatedFrom(key.first(), new Value.External("", PythonFacts.DJANGO))
        : Binding.ABSENT;
  }

  private static Binding generatedFrom(Decl field, Value value) {
    return new Binding(Binding.State.EXACT, List.of(new Found(field)), value, "");
  }

  /** The rows of a related model, which its default manager gives. */
  private Value rows(Value object, Site site) {
    if (!object.isKnown()) {
      return object;
    }
    Binding own =
        members.inherited(object, true, Site.hidden("objects", Space.VALUE, site.scope()));
    return (own.hasDecls() ? declaredManager(own.first(), object) : Value.UNKNOWN)
        .or(() -> new Value.External(QUERY_SET, PythonFacts.DJANGO, List.of(object)));
  }

  /** For a field that is given {@code SomeManager()} or {@code SomeQuerySet.as_manager()}. */
  private Value declaredManager(Decl field, Value object) {
    Unit unit = field.unit();
    if (maker(field).isEmpty()) {
      return Value.UNKNOWN;
    }
    int callee = unit.exprs().first(initializer(field));
    boolean fromQuerySet = maker(field).equals("as_manager") && unit.exprs().is(callee, Op.MEMBER);
    Value manager = values.of(unit, fromQuerySet ? unit.exprs().first(callee) : callee).instance();
    return fromQuerySet || derivesFrom(manager, "Manager", unit)
        ? new Value.External(QUERY_SET, PythonFacts.DJANGO, List.of(object, manager))
        : Value.UNKNOWN;
  }

  /** An object of the model that a relation leads to; unknown for any other field. */
  private Value target(Decl field) {
    int argument = RELATIONS.contains(maker(field)) ? argument(field, "to", true) : Exprs.NONE;
    Value written = values.of(field.unit(), argument);
    if (!(written instanceof Value.Constant label)) {
      return written instanceof Value.Type ? written.instance() : Value.UNKNOWN;
    }
    if (label.text().equals("self")) {
      return values.of(field.scope()).instance();
    }
    int dot = label.text().indexOf('.');
    Site site = Site.hidden(label.text().substring(dot + 1), Space.VALUE, field);
    List<Decl> models = scopes.workspaceGlobals(new Value.Namespace(""), site);
    models.removeIf(
        each ->
            !each.kind().isClassLike()
                || !(dot < 0
                    ? appOf(each).equals(appOf(field))
                    : String.valueOf(appOf(each).getFileName())
                        .equals(label.text().substring(0, dot)))
                || !isModel(values.of(each).instance(), field.unit()));
    return models.size() == 1 ? values.of(models.get(0)).instance() : Value.UNKNOWN;
  }

  /** The folder that holds the {@code models} module or package. */
  private static Path appOf(Decl decl) {
    Path folder = decl.file().folder();
    return folder.endsWith("models")
        ? Objects.requireNonNullElse(folder.getParent(), folder)
        : folder;
  }

  private Map<String, List<Decl>> reverse() {
    if (reverse == null) {
      Set<SourceFile> files = new TreeSet<>(Snapshot.BY_PATH);
      RELATIONS.forEach(name -> files.addAll(binder.snapshot().mentioning(name)));
      files.removeIf(
          file -> file.language() != Language.PYTHON || file.folder().endsWith("migrations"));
      Map<String, List<Decl>> found = new HashMap<>();
      for (SourceFile file : files) {
        for (Decl model : binder.unit(file).root().children(Kind.CLASS)) {
          for (Decl field : model.children(Kind.FIELD)) {
            if (RELATIONS.contains(maker(field))) {
              found.computeIfAbsent(accessor(field), unused -> new ArrayList<>()).add(field);
            }
          }
        }
      }
      reverse = found;
    }
    return reverse;
  }

  private static String accessor(Decl field) {
    int named = argument(field, "related_name", false);
    if (named >= 0) {
      return field.unit().exprs().is(named, Op.CONSTANT) ? field.unit().nameOf(named) : "";
    }
    return field.scope().name().toLowerCase(Locale.ROOT)
        + (maker(field).equals(ONE_TO_ONE) ? "" : "_set");
  }

  /** An argument of the call that makes a field, by its keyword or else as the first. */
  private static int argument(Decl field, String keyword, boolean mayBeFirst) {
    Exprs exprs = field.unit().exprs();
    for (int each : exprs.operands(initializer(field))) {
      if (exprs.is(each, Op.KEYWORD) ? field.unit().nameOf(each).equals(keyword) : mayBeFirst) {
        return exprs.is(each, Op.KEYWORD) ? exprs.first(each) : each;
      }
    }
    return Exprs.NONE;
  }

  /** The name of what is called to make a field, or empty. */
  private static String maker(Decl field) {
    return calleeName(field.unit(), initializer(field));
  }

  /** What the class's body gives a field, before what its methods assign. */
  private static int initializer(Decl field) {
    Exprs exprs = field.unit().exprs();
    int value = field.valueExpr();
    while (exprs.is(value, Op.FIRST)) {
      value = exprs.first(value);
    }
    return value;
  }

  private static String calleeName(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.is(call, Op.CALL) ? exprs.first(call) : Exprs.NONE;
    return exprs.is(callee, Op.NAME) || exprs.is(callee, Op.MEMBER) ? unit.nameOf(callee) : "";
  }

  private boolean isModel(Value object, Unit asker) {
    return (object instanceof Value.Instance || object instanceof Value.Variable)
        && derivesFrom(object, "Model", asker);
  }

  /** Whether an object is of one of Django's classes, be that installed or not. */
  private boolean derivesFrom(Value object, String name, Unit asker) {
    Hierarchy.Ancestry ancestry = hierarchy.of(object, asker);
    return DjangoNames.is(object, name)
        || ancestry.others().stream().anyMatch(base -> DjangoNames.is(base, name))
        || ancestry.layers().stream().anyMatch(layer -> DjangoNames.is(layer.holder(), name));
  }
}
