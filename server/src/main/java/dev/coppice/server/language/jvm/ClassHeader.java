package dev.coppice.server.language.jvm;

import dev.coppice.worker.facts.Kind;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Reads a class file's access flags. It only skips forward, so a damaged file can do no harm. */
final class ClassHeader {
  private static final int PUBLIC = 0x1;
  private static final int INTERFACE = 0x200;
  private static final int SYNTHETIC = 0x1000;
  private static final int ENUM = 0x4000;

  private ClassHeader() {}

  /** What sort of type it is; empty unless it is public. */
  static Optional<Kind> publicKind(byte[] classFile) {
    try {
      ByteBuffer in = ByteBuffer.wrap(classFile).position(8);
      for (int left = in.getChar() - 1; left > 0; left--) {
        int tag = in.get();
        int size =
            switch (tag) {
              case 1 -> in.getChar();
              case 7, 8, 16, 19, 20 -> 2;
              case 15 -> 3;
              case 5, 6 -> 8;
              default -> 4;
            };
        left -= tag == 5 || tag == 6 ? 1 : 0; // A long and a double take two slots.
        in.position(in.position() + size);
      }
      int flags = in.getChar();
      return (flags & (PUBLIC | SYNTHETIC)) != PUBLIC
          ? Optional.empty()
          : Optional.of(
              (flags & INTERFACE) != 0
                  ? Kind.INTERFACE
                  : (flags & ENUM) != 0 ? Kind.ENUM : Kind.CLASS);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
