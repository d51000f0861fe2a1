package dev.coppice.server.language.jvm.maven;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.coppice.server.index.Host;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.jspecify.annotations.Nullable;

/**
 * What {@code .mvn/maven.config} and the user's {@code settings.xml} say about resolving.
 *
 * @param profiles ids as {@code -P} takes them, where {@code !} or {@code -} turns one off
 */
public record MavenSettings(
    Path repository, Map<String, String> properties, List<String> profiles) {
  private static final String LOCAL_REPOSITORY = "maven.repo.local";
  private static final Pattern OPTION =
      Pattern.compile(
          "(?<!\\S)(-D|--define|-P|--activate-profiles|--settings|-s)[=\\s]*+(?:\"([^\"]*+)\"|(\\S++))");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([\\w.]++)}");

  /** The settings for the project in a folder. */
  public static MavenSettings of(Workspace workspace, Path folder) {
    Host host = workspace.environment().host();
    Path top = folder;
    while (top != null && !workspace.disk().isFolder(top.resolve(".mvn"))) {
      top = top.getParent();
    }
    Path base = top == null ? folder : top;
    Map<String, String> properties = new HashMap<>();
    List<String> profiles = new ArrayList<>();
    String xml = null;
    StringBuilder options = new StringBuilder();
    // Of the user's variables only this is taken, since a POM could have any property shown.
    Matcher users =
        OPTION.matcher(
            host.variables().getOrDefault("MAVEN_OPTS", "")
                + " "
                + host.variables().getOrDefault("MAVEN_ARGS", ""));
    users
        .results()
        .map(MatchResult::group)
        .filter(each -> each.contains(LOCAL_REPOSITORY))
        .forEach(each -> options.append(each).append('\n'));
    options.append(workspace.text(base.resolve(".mvn/maven.config")).replaceAll("(?m)^#.*", ""));
    for (Matcher option = OPTION.matcher(options); option.find(); ) {
      String value = Objects.requireNonNullElse(option.group(2), option.group(3));
      switch (option.group(1)) {
        case "-D", "--define" -> {
          String[] pair = value.split("=", 2);
          properties.put(pair[0], pair.length == 2 ? pair[1] : "true");
        }
        case "-P", "--activate-profiles" -> profiles.addAll(Splitter.on(',').splitToList(value));
        default -> xml = workspace.text(Workspace.resolve(base, value));
      }
    }
    // Only the user's own file may name variables, as a workspace could have them shown.
    Map<String, String> variables =
        xml == null && !properties.containsKey(LOCAL_REPOSITORY) ? host.variables() : Map.of();
    Xpp3Dom settings =
        parse(
            xml != null ? xml : workspace.disk().consult(host.home().resolve(".m2/settings.xml")));
    for (Xpp3Dom list : settings.getChildren("activeProfiles")) {
      for (Xpp3Dom id : list.getChildren()) {
        profiles.add(Strings.nullToEmpty(id.getValue()));
      }
    }
    Xpp3Dom stated = settings.getChild("localRepository");
    String local =
        properties.getOrDefault(
            LOCAL_REPOSITORY, stated == null ? "" : Strings.nullToEmpty(stated.getValue()));
    Path repository =
        local.isEmpty()
            ? null
            : Workspace.resolve(base, expand(local, host.home(), base, variables));
    return new MavenSettings(
        repository != null ? repository : host.home().resolve(".m2/repository"),
        properties,
        profiles);
  }

  private static String expand(String path, Path home, Path top, Map<String, String> variables) {
    return VARIABLE
        .matcher(path)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    switch (name.group(1)) {
                      case "user.home" -> home.toString();
                      case "maven.multiModuleProjectDirectory", "session.rootDirectory" ->
                          top.toString();
                      default ->
                          variables.getOrDefault(name.group(1).replace("env.", ""), name.group());
                    }));
  }

  private static Xpp3Dom parse(@Nullable String xml) {
    try {
      return xml == null || xml.isEmpty()
          ? new Xpp3Dom("settings")
          : Xpp3DomBuilder.build(new StringReader(xml));
    } catch (IOException | XmlPullParserException | RuntimeException e) {
      return new Xpp3Dom("settings"); // The usual repository is the best that is left.
    }
  }
}
