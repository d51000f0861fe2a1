package dev.coppice.server.language.jvm.maven;

/** Ends the work on a manifest that would never finish. The message is a clause for the user. */
final class TooLarge extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooLarge(String reason) {
    super(reason, null, false, false);
  }
}
