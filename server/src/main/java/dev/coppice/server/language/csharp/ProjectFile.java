package dev.coppice.server.language.csharp;

import com.google.common.base.CharMatcher;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The items of one MSBuild file, read as data: conditions count as true, and no property is
 * evaluated. Of a broken file, what stands before the fault still counts.
 */
final class ProjectFile extends DefaultHandler {
  static final String ENDING = ".csproj";

  private static final String OWN_FOLDER = "$(MSBuildThisFileDirectory)";
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

  final List<Path> references = new ArrayList<>();
  final List<Using> usings = new ArrayList<>();

  /** The names of the assemblies, and of the projects at unknown paths, that it references. */
  final List<String> assemblies = new ArrayList<>();

  /** The files and folders that it compiles from outside its own folder. */
  final List<Path> linked = new ArrayList<>();

  /** The names of its NuGet packages. */
  final List<String> packages = new ArrayList<>();

  /** Whether it has code written as it is built, or takes items from files that are not read. */
  boolean generates;

  @Nullable Problem problem;

  private final Path folder;

  ProjectFile(Path path, String text) {
    folder = Objects.requireNonNullElse(path.getParent(), path);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(NO_DOCTYPE, true);
      factory.newSAXParser().parse(new InputSource(new StringReader(text)), this);
    } catch (SAXException | IOException | ParserConfigurationException e) {
      int line = e instanceof SAXParseException at ? Math.max(0, at.getLineNumber() - 1) : 0;
      problem = new Problem(path, line, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void startElement(String uri, String localName, String element, Attributes attributes) {
    generates |=
        element.equals("Import")
            || element.equals("Target")
            || "Analyzer".equals(attributes.getValue("OutputItemType"));
    String items = attributes.getValue("Include");
    for (String item : items == null ? new String[0] : items.split(";", -1)) {
      switch (element) {
        case "ProjectReference" -> addProject(item.strip());
        case "Reference" -> assemblies.add(item.split(",", -1)[0].strip());
        case "PackageReference", "GlobalPackageReference" -> packages.add(item.strip());
        case "Protobuf", "OpenApiReference", "Analyzer", "COMReference" -> generates = true;
        case "Compile" -> addPath(item.strip(), linked);
        case "Using" -> usings.add(using(item.strip(), attributes));
        default -> {}
      }
    }
  }

  /** Where a property hides the path, the file's name still says which project it is. */
  private void addProject(String item) {
    if (item.replace(OWN_FOLDER, "").contains("$(")) {
      assemblies.add(
          item.substring(CharMatcher.anyOf("/\\)").lastIndexIn(item) + 1).replace(ENDING, ""));
    } else {
      addPath(item, references);
    }
  }

  /** A pattern stands for the folder in which it starts. */
  private void addPath(String item, List<Path> paths) {
    String written = item.replace('\\', '/').replace(OWN_FOLDER, "./");
    int star = written.indexOf('*');
    try {
      String plain = star < 0 ? written : written.substring(0, written.lastIndexOf('/', star) + 1);
      paths.add(folder.resolve(plain).normalize());
    } catch (InvalidPathException e) {
      // It names no file.
    }
  }

  private static Using using(String target, Attributes attributes) {
    String alias = Objects.requireNonNullElse(attributes.getValue("Alias"), "");
    boolean isStatic = Boolean.parseBoolean(attributes.getValue("Static"));
    CSharpForm form = isStatic ? CSharpForm.USING_STATIC : CSharpForm.USING;
    return new Using(alias.isEmpty() ? form : CSharpForm.USING_ALIAS, target, alias, "", null);
  }
}
