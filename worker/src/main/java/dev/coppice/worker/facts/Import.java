package dev.coppice.worker.facts;

/**
 * A place where a file asks for another. Only the language's own resolver interprets it.
 *
 * @param specifier the module, path or type, as written
 * @param member what is taken from it, where that decides the file, as in Python; else empty
 * @param within the module or namespace in which it stands, where that matters; else empty
 * @param forms the bits of its {@link Form}s
 * @param implicit whether it is a mere mention, such as of a Java type from the same package
 * @param range the specifier in the text
 */
public record Import(
    String specifier,
    String member,
    String within,
    int forms,
    EdgeKind kind,
    boolean implicit,
    Range range) {
  /** Beside the bits of the forms: the code is prepared for the import to fail. */
  public static final int GUARDED = 1 << 20;

  /** Whether its failure is caught, or it is made only if its target exists. */
  public boolean isGuarded() {
    return (forms & GUARDED) != 0;
  }

  public boolean is(Form wanted) {
    return (forms & 1 << wanted.ordinal()) != 0;
  }

  /** The first of its forms, in the order of their enum. It must have one. */
  public <F extends Enum<F> & Form> F form(Class<F> all) {
    return all.getEnumConstants()[Integer.numberOfTrailingZeros(forms)];
  }
}
