package dev.coppice.server;

import dev.coppice.server.install.Installation;
import java.util.logging.LogManager;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Sets up the slowest libraries on a second core, which is idle while the first reads the arguments
 * or the editor's first message.
 */
final class WarmUp extends Thread {
  WarmUp() {
    super("warm-up");
    setDaemon(true);
  }

  @Override
  @SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"})
  public void run() {
    try {
      LogManager.getLogManager(); // LSP4J and the SQLite driver both start by asking for a logger.
      Installation.useUnpackedSqlite();
      SQLiteJDBCLoader.initialize();
      new SQLiteConfig().toProperties();
    } catch (Exception | LinkageError e) {
      // The cache meets the same fault, and reports it.
    }
  }
}
