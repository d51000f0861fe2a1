package dev.coppice.worker;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.syntax.Parsers;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A build step: extracts each language's library, so that the server has its facts without a
 * worker. A library is a stub, in the language itself, of the standard types through which values
 * flow, such as lists and futures. {@code libraries/x.library.y} becomes {@code libraries/x.facts}.
 */
public final class LibraryCompiler {
  private LibraryCompiler() {}

  /** Takes the folder of the compiled classes and resources. */
  public static void main(String[] args) throws IOException {
    Parser parser = Parsers.best();
    Path folder = Path.of(args[0], "libraries");
    try (DirectoryStream<Path> sources = Files.newDirectoryStream(folder, "*.library.*")) {
      for (Path source : sources) {
        String name = source.getFileName().toString();
        Language language = Objects.requireNonNull(Language.ofFileName(name), name);
        Request request = new Request(Request.Job.FACTS, language, Files.readAllBytes(source));
        Reply reply = WorkerMain.answer(parser, request);
        if (reply instanceof Reply.Failure failure) {
          throw new IOException(name + " " + failure.reason());
        }
        Files.write(
            folder.resolve(name.substring(0, name.indexOf('.')) + ".facts"), reply.encode());
      }
    }
  }
}
