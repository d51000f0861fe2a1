package dev.coppice.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.classfile.StubWriter;
import dev.coppice.worker.facts.Extraction;
import dev.coppice.worker.syntax.AbridgingParser;
import dev.coppice.worker.syntax.MissingGrammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.syntax.Parsers;
import dev.coppice.worker.syntax.TreeTooLarge;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Frames;
import dev.coppice.worker.wire.Heap;
import dev.coppice.worker.wire.Progress;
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
    try {
      serve();
    } catch (IOException serverIsGone) {
      // Nobody is left to tell.
    } catch (OutOfMemoryError e) {
      giveUp("the worker ran out of memory");
    } catch (VirtualMachineError | LinkageError e) {
      giveUp("the worker could not load its code: " + e);
    }
  }

  /** A class that failed to load stays broken in this process, so a new one must take over. */
  private static void giveUp(String reason) {
    try {
      System.err.println(reason);
    } finally {
      Runtime.getRuntime().halt(Frames.STARVED);
    }
  }

  private static void serve() throws IOException {
    Parser parser = Parsers.best();
    Progress.Reporter progress = Progress.Reporter.start();
    try (DataInputStream in =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream out =
            new DataOutputStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), BUFFER_BYTES))) {
      Frames.write(out, parser.name().getBytes(UTF_8));
      while (true) {
        Request request = Request.decode(Frames.read(in));
        progress.begin();
        Reply reply = answer(parser, request);
        if (reply instanceof Reply.Failure failure && Parsers.isStandIn(parser)) {
          reply = new Reply.Failure(failure.reason(), false);
        }
        byte[] frame = reply.encode();
        progress.end();
        Frames.write(out, frame);
        Heap.trim();
      }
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
      Extraction extraction =
          Extractors.extract(new AbridgingParser(parser), request.language(), request.source());
      return new Reply.Facts(Codec.encode(extraction.summary()), Codec.encode(extraction.facts()));
    } catch (StackOverflowError e) {
      return new Reply.Failure("nested too deeply");
    } catch (MissingGrammar | TreeTooLarge e) {
      return new Reply.Failure(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      // With no file handle left, for one, a resource seems to be missing.
      return new Reply.Failure(
          "could not be parsed: "
              + Objects.requireNonNullElse(e.getMessage(), "a fault in Coppice"),
          false);
    }
  }
}
