package dev.coppice.server.language.ruby;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RubyFacts.RubyForm;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How Rails ties views to controllers and helpers, by their places below {@code app}. That layout
 * is the evidence for it. The tables are made on first use, and are safe for all threads.
 */
final class RailsViews implements Convention {
  static final Side BASE_CONTROLLER = new Side("ApplicationController", false);

  private static final Pattern PLACE =
      Pattern.compile("(|.*/)app/(views|controllers|helpers|mailers)/((?:.*/)?)([^/.]*)([^/]*)");

  /**
   * A file's path in parts: {@code shop/}, app, {@code views}, {@code carts/}, its stem, the rest.
   */
  private record Place(String project, String role, String folder, String stem, String endings) {
    boolean isView() {
      return role.equals("views");
    }

    /** Whether it renders whole templates, from the folder that is named after it. */
    boolean hasActions() {
      return role.equals("controllers") || role.equals("mailers");
    }
  }

  /** What the views of a project can call: helper modules, and by name methods of controllers. */
  private record Offers(ListMultimap<String, Side> modules, ListMultimap<String, Import> methods) {}

  private final Snapshot layout;
  private final Constants constants;
  private final Supplier<ListMultimap<String, SourceFile>> views =
      Suppliers.memoize(this::findViews);
  private final Supplier<Offers> offers = Suppliers.memoize(this::findOffers);

  RailsViews(Snapshot layout, Constants constants) {
    this.layout = layout;
    this.constants = constants;
  }

  /** The template that {@code render} loads. One in another template language is not known. */
  @Override
  public @Nullable Resolution resolve(SourceFile from, Import wanted, Context context) {
    boolean rendered =
        wanted.is(RubyForm.VIEW) || wanted.is(RubyForm.PARTIAL) || wanted.is(RubyForm.TEMPLATE);
    Place place = rendered ? placeOf(from) : null;
    if (place == null) {
      return null;
    }
    String name = wanted.specifier();
    int slash = name.lastIndexOf('/') + 1;
    boolean partial =
        wanted.is(RubyForm.PARTIAL) || (wanted.is(RubyForm.VIEW) && !place.hasActions());
    String stem = (partial ? "_" : "") + name.substring(slash);
    List<String> folders =
        slash > 0
            ? List.of(name.substring(name.startsWith("/") ? 1 : 0, slash))
            : place.isView()
                ? List.of(place.folder, "application/")
                : place.hasActions()
                    ? List.of(
                        place.folder + place.stem.replaceFirst("_controller$", "") + "/",
                        "application/")
                    : List.of();
    for (String folder : folders) {
      List<SourceFile> files =
          new ArrayList<>(views.get().get(place.project + "app/views/" + folder + stem));
      if (place.isView()) { // A controller may answer in each of the formats.
        Preference.keep(files, file -> file.path().toString().endsWith(stem + place.endings));
      }
      if (!files.isEmpty()) {
        return Resolution.of(files, wanted);
      }
    }
    return null;
  }

  /** Whether a file's code runs on a view: it is a template or a helper. */
  boolean runsOnView(SourceFile file) {
    Place place = placeOf(file);
    return place != null && !place.hasActions();
  }

  /** The modules and the controllers in which a view's code may find a method of this name. */
  Set<Side> helpers(SourceFile file, String method) {
    Place place = placeOf(file);
    Set<Side> found = new LinkedHashSet<>();
    if (place != null) {
      found.addAll(offers.get().modules.get(place.project));
      for (Import each : offers.get().methods.get(place.project + method)) {
        constants.nesting(each.within()).stream()
            .limit(1)
            .forEach(path -> found.add(new Side(path, false)));
      }
    }
    return found;
  }

  /** The controller or the mailer that a view's folder is named after. */
  @Nullable Side ownerOf(SourceFile view) {
    Place place = placeOf(view);
    if (place == null || !place.isView() || place.folder.isEmpty()) {
      return null;
    }
    String folder = place.folder;
    String last = folder.substring(folder.lastIndexOf('/', folder.length() - 2) + 1);
    for (String suffix : List.of("controller", "")) {
      for (String path : constants.namedLike(Guesses.plain(last + suffix))) {
        if (Guesses.plain(path).equals(Guesses.plain(folder + suffix)) && hasActions(path)) {
          return new Side(path, false);
        }
      }
    }
    return null;
  }

  /** Whether a class is a controller or a mailer, by its place or by its ancestor. */
  private boolean hasActions(String path) {
    return constants.outsideAncestors(new Side(path, false)).contains(Core.MAILER)
        || constants.chain(new Side(path, false)).contains(new Side(Core.MAILER, false))
        || constants.files(path).stream()
            .map(this::placeOf)
            .anyMatch(each -> each != null && each.hasActions());
  }

  /** Whether any controller may render a view, as it may a partial. */
  boolean isShared(SourceFile view) {
    Place place = placeOf(view);
    return place == null || place.stem.startsWith("_");
  }

  private @Nullable Place placeOf(SourceFile file) {
    String path = file.isLibrary() ? "" : layout.relative(file.path());
    Matcher parts = path.contains("app/") ? PLACE.matcher(path) : null;
    return parts != null && parts.matches()
        ? new Place(parts.group(1), parts.group(2), parts.group(3), parts.group(4), parts.group(5))
        : null;
  }

  private ListMultimap<String, SourceFile> findViews() {
    ListMultimap<String, SourceFile> found = ArrayListMultimap.create();
    for (SourceFile file : layout.files(Set.of(Language.ERB))) {
      Place place = placeOf(file);
      if (place != null && place.isView()) {
        found.put(place.project + "app/views/" + place.folder + place.stem, file);
      }
    }
    return found;
  }

  private Offers findOffers() {
    Offers found = new Offers(ArrayListMultimap.create(), ArrayListMultimap.create());
    for (SourceFile file : layout.files(Set.of(Language.RUBY))) {
      Place place = placeOf(file);
      if (place != null && place.hasActions()) {
        file.summary().imports().get().forEach(each -> addOffer(place, each, found));
      } else if (place != null && place.stem.endsWith("_helper")) {
        for (String path : constants.namedLike(Guesses.plain(place.stem))) {
          if (constants.files(path).stream().anyMatch(each -> each.id() == file.id())) {
            found.modules.put(place.project, new Side(path, false));
          }
        }
      }
    }
    return found;
  }

  private void addOffer(Place place, Import mention, Offers found) {
    if (mention.is(RubyForm.HELPER_METHOD)) {
      found.methods.put(place.project + mention.specifier(), mention);
    } else if (mention.is(RubyForm.HELPER)) {
      List<String> paths =
          constants.follow(constants.nesting(mention.within()), mention.specifier());
      if (!paths.isEmpty()
          && paths.get(paths.size() - 1).endsWith(Constants.lastName(mention.specifier()))) {
        found.modules.put(place.project, new Side(paths.get(paths.size() - 1), false));
      }
    }
  }
}
