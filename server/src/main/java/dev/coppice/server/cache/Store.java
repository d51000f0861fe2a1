package dev.coppice.server.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;

/**
 * One connection, and all the SQL. Heads and bodies lie in separate tables, so that a start reads
 * few pages. Nothing is synced to the disk, as a checksum over key and bytes guards each record,
 * and a lost one is only parsed again. Not thread-safe.
 */
final class Store implements AutoCloseable {
  private static final String SETUP =
      """
      PRAGMA page_size = 16384;
      PRAGMA synchronous = OFF;
      PRAGMA trusted_schema = OFF;
      PRAGMA journal_size_limit = 16777216;
      PRAGMA journal_mode = WAL;
      CREATE TABLE IF NOT EXISTS keys(id INTEGER PRIMARY KEY, key BLOB UNIQUE, used INTEGER);
      CREATE TABLE IF NOT EXISTS heads(id INTEGER PRIMARY KEY, checksum INTEGER, bytes BLOB);
      CREATE TABLE IF NOT EXISTS bodies(id INTEGER PRIMARY KEY, checksum INTEGER, bytes BLOB);
      CREATE TABLE IF NOT EXISTS files(name BLOB PRIMARY KEY, stamp INTEGER, key BLOB) WITHOUT ROWID;
      """;
  private static final byte[] EMPTY = {};
  private static final String OLDEST = "(SELECT id FROM keys ORDER BY used, id LIMIT ?)";

  private final SQLiteConnection connection;
  private final String product;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Store(Path file, String product) throws SQLException {
    this.product = product;
    Properties options = new Properties();
    options.setProperty("busy_timeout", "5000");
    options.setProperty("jdbc.get_generated_keys", "false");
    connection = JDBC.createConnection("jdbc:sqlite:" + file.toUri(), options);
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(SETUP);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  void forEachFile(Path folder, FactCache.FileVisitor visitor) throws SQLException {
    PreparedStatement query =
        below(
            folder,
            "SELECT name, stamp, key, checksum, bytes FROM files CROSS JOIN keys USING (key)"
                + " CROSS JOIN heads USING (id) WHERE name > ? AND name < ?");
    int skipped = name("").length;
    try (ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        byte[] name = rows.getBytes(1);
        Key key = new Key(Objects.requireNonNullElse(rows.getBytes(3), EMPTY));
        Head head = verified(key, rows.getLong(4), rows.getBytes(5));
        if (head != null && name != null && name.length > skipped) {
          String path = new String(name, skipped, name.length - skipped, UTF_8);
          visitor.visit(path, rows.getLong(2), key, head);
        }
      }
    }
  }

  @Nullable Head head(Key key) throws SQLException {
    return part("SELECT checksum, bytes FROM keys JOIN heads USING (id) WHERE key = ?", key);
  }

  byte @Nullable [] body(Key key) throws SQLException {
    Head part = part("SELECT checksum, bytes FROM keys JOIN bodies USING (id) WHERE key = ?", key);
    return part == null ? null : part.bytes();
  }

  void begin() throws SQLException {
    update("BEGIN IMMEDIATE");
    // The driver would else try to begin and commit around every statement.
    connection.getConnectionConfig().setAutoCommit(false);
  }

  void commit() throws SQLException {
    update("COMMIT");
  }

  void put(Key key, Head head, byte[] body) throws SQLException {
    PreparedStatement insert =
        statement(
            "INSERT INTO keys(key, used) VALUES (?1, ?2)"
                + " ON CONFLICT (key) DO UPDATE SET used = ?2 RETURNING id");
    insert.setBytes(1, key.digest());
    insert.setLong(2, today());
    long id;
    try (ResultSet row = insert.executeQuery()) {
      row.next();
      id = row.getLong(1);
    }
    update("REPLACE INTO heads VALUES (?, ?, ?)", id, checksum(key, head), head.bytes());
    update("REPLACE INTO bodies VALUES (?, ?, ?)", id, checksum(key, Head.ofSummary(body)), body);
  }

  void putFile(String path, long stamp, Key key) throws SQLException {
    update("REPLACE INTO files VALUES (?, ?, ?)", name(path), stamp, key.digest());
  }

  void removeFile(String path) throws SQLException {
    update("DELETE FROM files WHERE name = ?", (Object) name(path));
  }

  /** Marks a folder's records as used today, which puts them last in line for eviction. */
  void touch(Path folder) throws SQLException {
    PreparedStatement update =
        below(
            folder,
            "UPDATE keys SET used = ?3 WHERE used < ?3"
                + " AND key IN (SELECT key FROM files WHERE name > ?1 AND name < ?2)");
    update.setLong(3, today());
    update.executeUpdate();
  }

  /** Past the budget, evicts the least recently used records until a fifth of it is free. */
  void trim(long budget) throws SQLException {
    if (usedBytes() <= budget) {
      return;
    }
    long batch = number("SELECT count(*) FROM keys") / 20 + 1;
    int evicted = 1;
    while (evicted > 0 && usedBytes() > budget - budget / 5) {
      update("DELETE FROM heads WHERE id IN " + OLDEST, batch);
      update("DELETE FROM bodies WHERE id IN " + OLDEST, batch);
      evicted = update("DELETE FROM keys WHERE id IN " + OLDEST, batch);
    }
    update("DELETE FROM files WHERE key NOT IN (SELECT key FROM keys)");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private long usedBytes() throws SQLException {
    return number(
        "SELECT (page_count - freelist_count) * page_size"
            + " FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
  }

  private @Nullable Head part(String sql, Key key) throws SQLException {
    PreparedStatement query = statement(sql);
    query.setBytes(1, key.digest());
    try (ResultSet row = query.executeQuery()) {
      return row.next() ? verified(key, row.getLong(1), row.getBytes(2)) : null;
    }
  }

  private static @Nullable Head verified(Key key, long checksum, byte @Nullable [] bytes) {
    Head head = new Head(checksum < 0, Objects.requireNonNullElse(bytes, EMPTY));
    return checksum(key, head) == checksum ? head : null;
  }

  /** Negative for a failure. */
  private static long checksum(Key key, Head head) {
    CRC32 crc = new CRC32();
    crc.update(key.digest());
    crc.update(head.bytes());
    return head.failed() ? ~crc.getValue() : crc.getValue();
  }

  /** A statement whose first two parameters bound the names of the files in a folder. */
  private PreparedStatement below(Path folder, String sql) throws SQLException {
    String path = folder.toString();
    String stem = path.endsWith(File.separator) ? path.substring(0, path.length() - 1) : path;
    PreparedStatement statement = statement(sql);
    statement.setBytes(1, name(stem + File.separatorChar));
    statement.setBytes(2, name(stem + (char) (File.separatorChar + 1)));
    return statement;
  }

  /** Another version of the product gives the same file another key. */
  private byte[] name(String path) {
    return (product + ':' + path).getBytes(UTF_8);
  }

  private long number(String sql) throws SQLException {
    try (ResultSet row = statement(sql).executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }

  private int update(String sql, Object... values) throws SQLException {
    PreparedStatement statement = statement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement.executeUpdate();
  }

  private PreparedStatement statement(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private static long today() {
    return TimeUnit.MILLISECONDS.toDays(System.currentTimeMillis());
  }
}
