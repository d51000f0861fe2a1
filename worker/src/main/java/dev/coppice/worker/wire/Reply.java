package dev.coppice.worker.wire;

/** A worker's answer to one {@link Request}. Its parts are in the forms of the {@link Codec}. */
public sealed interface Reply {
  /** A file's summary, and the body that holds the rest of its facts. */
  record Facts(byte[] summary, byte[] body) implements Reply {}

  record Shaped(byte[] shape) implements Reply {}

  /** The file could not be parsed, and the worker lives on. */
  record Failure(String reason) implements Reply {}

  default byte[] encode() {
    if (this instanceof Facts facts) {
      Packer out = new Packer(facts.summary().length + facts.body().length + 16);
      return out.number(0).bytes(facts.summary()).bytes(facts.body()).finish();
    }
    if (this instanceof Shaped shaped) {
      return new Packer(0).number(1).bytes(shaped.shape()).finish();
    }
    return new Packer(0).number(2).text(((Failure) this).reason()).finish();
  }

  static Reply decode(byte[] frame) {
    Unpacker in = new Unpacker(frame);
    return switch (in.number()) {
      case 0 -> new Facts(in.bytes(), in.bytes());
      case 1 -> new Shaped(in.bytes());
      default -> new Failure(in.text());
    };
  }
}
