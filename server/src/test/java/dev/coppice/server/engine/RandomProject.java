package dev.coppice.server.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A small project in one language, whose files change one choice at a time. It is read from a
 * template under {@code src/test/projects}: {@code --- name} starts a file, {@code --- name ->} a
 * link whose text is its target, and {@code «a|b»} is a choice. The text {@code ABSENT} stands for
 * no file, and {@code HERE} for the project's folder.
 */
final class RandomProject {
  private static final Path TEMPLATES = Path.of("src", "test", "projects");
  private static final Pattern CHOICE = Pattern.compile("«(.*?)»", Pattern.DOTALL);

  /** One file, with the option that it has taken at each choice. */
  static final class File {
    final Path path;
    final boolean isLink;
    private final String template;
    private final int[] taken;

    private File(Path path, boolean isLink, String template) {
      this.path = path;
      this.isLink = isLink;
      this.template = template;
      this.taken = new int[(int) CHOICE.matcher(template).results().count()];
    }

    /** Moves one of its choices on to another option. */
    void vary(Random random) {
      taken[random.nextInt(taken.length)] += 1 + random.nextInt(4) / 3;
    }

    boolean isAbsent() {
      return text().strip().equals("ABSENT");
    }

    String text() {
      StringBuilder text = new StringBuilder();
      Matcher choice = CHOICE.matcher(template);
      for (int i = 0; choice.find(); i++) {
        String[] options = choice.group(1).split("\\|", -1);
        choice.appendReplacement(
            text, Matcher.quoteReplacement(options[taken[i] % options.length]));
      }
      return choice.appendTail(text).toString();
    }

    void write() throws IOException {
      Files.createDirectories(path.getParent());
      if (isLink || isAbsent()) {
        Files.deleteIfExists(path);
      }
      if (isLink && !isAbsent()) {
        Files.createSymbolicLink(path, Path.of(text().strip()));
      } else if (!isAbsent()) {
        Files.writeString(path, text());
      }
    }
  }

  private final List<File> variable = new ArrayList<>();

  /** Writes the project into a folder, with the first option of each choice. */
  RandomProject(String name, Path folder) throws IOException {
    String template = Files.readString(TEMPLATES.resolve(name + ".txt"));
    String[] parts = template.replace("HERE", folder.toString()).split("(?m)^--- ", -1);
    for (int i = 1; i < parts.length; i++) {
      String[] headAndText = parts[i].split("\n", 2);
      Path path = folder.resolve(headAndText[0].replace(" ->", ""));
      File file = new File(path, headAndText[0].endsWith("->"), headAndText[1]);
      file.write();
      if (file.taken.length > 0) {
        variable.add(file);
      }
    }
  }

  /** Changes one file, so far only in memory. */
  File vary(Random random) {
    File file = variable.get(random.nextInt(variable.size()));
    file.vary(random);
    return file;
  }
}
