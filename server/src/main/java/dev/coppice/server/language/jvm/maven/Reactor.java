package dev.coppice.server.language.jvm.maven;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.util.xml.pull.EntityReplacementMap;
import org.codehaus.plexus.util.xml.pull.MXParser;
import org.codehaus.plexus.util.xml.pull.XmlPullParser;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.jspecify.annotations.Nullable;

/** The workspace's own Maven projects, by their coordinates. Thread-safe. */
public final class Reactor {
  private record Module(Path pom, String group, String version) {}

  private final Workspace workspace;
  private final List<Path> poms;
  private @Nullable Map<String, List<Module>> byArtifact;

  public Reactor(Workspace workspace, List<Path> poms) {
    this.workspace = workspace;
    this.poms = poms;
  }

  /** The POM of a module. A version that a property gives, such as a CI's revision, fits any. */
  synchronized @Nullable Path find(String group, String artifact, String version) {
    if (byArtifact == null) {
      byArtifact = new HashMap<>();
      for (Path pom : poms) {
        Map<String, String> ids = skim(workspace.text(pom));
        byArtifact
            .computeIfAbsent(ids.getOrDefault("artifactId", ""), unused -> new ArrayList<>())
            .add(new Module(pom, inherited(ids, "groupId"), inherited(ids, "version")));
      }
    }
    for (Module module : byArtifact.getOrDefault(artifact, List.of())) {
      if (fits(module.group, group) && fits(module.version, version)) {
        return module.pom;
      }
    }
    return null;
  }

  private static boolean fits(String stated, String asked) {
    return stated.equals(asked) || stated.contains("${");
  }

  private static String inherited(Map<String, String> ids, String name) {
    return ids.getOrDefault(name, ids.getOrDefault("parent." + name, ""));
  }

  /** Reads only the coordinates, which is far quicker than making a model of each POM. */
  private static Map<String, String> skim(String xml) {
    Map<String, String> ids = new HashMap<>();
    try {
      XmlPullParser parser = new MXParser(EntityReplacementMap.defaultEntityReplacementMap);
      parser.setInput(new StringReader(xml));
      String section = "";
      for (int event = parser.next(); event != XmlPullParser.END_DOCUMENT; event = parser.next()) {
        if (event == XmlPullParser.START_TAG) {
          String name = parser.getName();
          section = parser.getDepth() == 2 ? name : section;
          boolean inParent = parser.getDepth() == 3 && section.equals("parent");
          if ((parser.getDepth() == 2 || inParent)
              && (name.equals("groupId") || name.equals("artifactId") || name.equals("version"))) {
            ids.put(inParent ? "parent." + name : name, parser.nextText().strip());
          }
        }
      }
    } catch (IOException | XmlPullParserException | RuntimeException e) {
      // The fault is reported for that module itself.
    }
    return ids;
  }
}
