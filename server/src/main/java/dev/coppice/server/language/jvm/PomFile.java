package dev.coppice.server.language.jvm;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.graph.Traverser;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.codehaus.plexus.util.SelectorUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/**
 * What one POM says as it is written, with all its profiles.
 *
 * @param needed the artifacts of its parent, its dependencies and its plugins
 * @param patterns what it tells the test plugins to include
 * @param hidesTests whether it chooses tests in a way that is not read, such as by a suite file
 */
record PomFile(String artifact, List<String> needed, List<String> patterns, boolean hidesTests) {
  private static final Set<String> RUNNERS =
      Set.of("maven-surefire-plugin", "maven-failsafe-plugin");

  static PomFile of(String text) {
    List<String> needed = new ArrayList<>();
    List<String> patterns = new ArrayList<>();
    Xpp3Dom root;
    try {
      root = Xpp3DomBuilder.build(new StringReader(text.isEmpty() ? "<project/>" : text));
    } catch (IOException | XmlPullParserException | RuntimeException e) {
      return new PomFile("", needed, patterns, true);
    }
    boolean hides = false;
    for (Xpp3Dom element : below(root)) {
      String artifact = artifactOf(element);
      if (element.getParent() != null) {
        needed.add(artifact);
      }
      for (Xpp3Dom setting : RUNNERS.contains(artifact) ? below(element) : List.<Xpp3Dom>of()) {
        String value = Strings.nullToEmpty(setting.getValue());
        if (setting.getName().equals("include")) {
          Splitter.on(',').trimResults().split(value).forEach(patterns::add);
          hides |= value.contains("$") || value.contains("%");
        }
        hides |= setting.getName().matches("suiteXmlFiles|includesFile|test");
      }
    }
    return new PomFile(artifactOf(root), needed, patterns, hides);
  }

  /** Takes the path of a source file. */
  boolean includes(String path) {
    String bare = path.substring(0, path.lastIndexOf('.'));
    return patterns.stream()
        .map(each -> "**/" + each.replaceFirst("\\.(java|class|kt|\\*)$", "").replace('.', '/'))
        .anyMatch(each -> SelectorUtils.matchPath(each, bare, "/", true));
  }

  private static Iterable<Xpp3Dom> below(Xpp3Dom top) {
    return Traverser.<Xpp3Dom>forTree(each -> List.of(each.getChildren())).breadthFirst(top);
  }

  private static String artifactOf(Xpp3Dom element) {
    Xpp3Dom id = element.getChild("artifactId");
    return id == null ? "" : Strings.nullToEmpty(id.getValue());
  }
}
