package dev.coppice.server.bind;

/** What the interfaces of {@link Rules} share: the binder that their default methods call. */
public interface Hooks {
  Binder binder();
}
