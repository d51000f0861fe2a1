package dev.coppice.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.classfile.StubWriter;
import dev.coppice.worker.facts.Extraction;
import dev.coppice.worker.syntax.MissingGrammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.syntax.Parsers;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Frames;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Objects;

/** A worker process: answers requests one at a time until its input closes. */
public final class WorkerMain implements Runnable {
  /** Extractors recurse, to the depth that they limit themselves to. */
  public static final long STACK_BYTES = 256L << 20;

  private static final int BUFFER_BYTES = 1 << 16;

  private WorkerMain() {}

  public static void main(String[] args) {
    System.setOut(System.err); // Stdout belongs to the frames.
    new Thread(null, new WorkerMain(), "worker", STACK_BYTES).start();
  }

  @Override
  public void run() {
    Parser parser = Parsers.best();
    try (DataInputStream in =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream out =
            new DataOutputStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), BUFFER_BYTES))) {
      Frames.write(out, parser.name().getBytes(UTF_8));
      while (true) {
        Frames.write(out, answer(parser, Request.decode(Frames.read(in))).encode());
      }
    } catch (IOException serverIsGone) {
      // Nobody is left to tell.
    }
  }

  /** Does one request's work. A fault in it costs that file alone. */
  public static Reply answer(Parser parser, Request request) {
    try {
      if (request.job() == Request.Job.STUB) {
        return StubWriter.answer(request.source());
      }
      if (request.job() == Request.Job.SHAPE) {
        return new Reply.Shaped(
            Codec.encode(Extractors.shape(parser, request.language(), request.source())));
      }
      Extraction extraction = Extractors.extract(parser, request.language(), request.source());
      return new Reply.Facts(Codec.encode(extraction.summary()), Codec.encode(extraction.facts()));
    } catch (OutOfMemoryError e) {
      return new Reply.Failure("too large to parse in the worker's memory");
    } catch (StackOverflowError e) {
      return new Reply.Failure("nested too deeply");
    } catch (MissingGrammar e) {
      return new Reply.Failure(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      return new Reply.Failure(
          "could not be parsed: "
              + Objects.requireNonNullElse(e.getMessage(), "a fault in Coppice"));
    }
  }
}
