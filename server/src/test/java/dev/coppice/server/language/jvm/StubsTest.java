package dev.coppice.server.language.jvm;

import static dev.coppice.server.language.jvm.Machine.MAIN;
import static dev.coppice.server.language.jvm.Machine.pom;
import static dev.coppice.server.language.jvm.Machine.uses;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The Java that is written from class files. */
class StubsTest {
  @TempDir Path folder;

  private String stub(Map<String, byte[]> classes) throws IOException {
    Machine machine =
        new Machine(folder, "--- pom.xml\n" + pom("app:app:1", uses("g:a:1"))).install("g:a:1");
    Jars.write(machine.file("g:a:1", ".jar"), classes);
    return Files.readString(machine.classPath(MAIN).type("p", "T").path());
  }

  private String stub(String source, String... options) throws IOException {
    return stub(
        Jars.compile(
            folder, Map.of("p/T.java", "package p; import java.util.*;" + source), options));
  }

  @Test
  void signaturesKeepTheirGenericsAndNames() throws IOException {
    assertThat(
            stub(
                """
                public abstract class T<K extends Number & Comparable<K>> extends AbstractList<K> implements RandomAccess {
                  protected Map.Entry<? super K, ? extends int[]>[] entries;
                  private int hidden;
                  private T() {}
                  public static <E extends Exception> List<?> of(long first, String... rest) throws E { return null; }
                  @Deprecated abstract java.sql.Date clash(Date a, T<K>.Inner<String> b) throws java.io.IOException;
                  public K get(int i) { return new ArrayList<K>() {}.get(i); }
                  public class Inner<V> { Inner(int size) {} }
                }
                """,
                "-g"))
        .contains(
            "import java.util.Map;",
            "public abstract class T<K extends Number & Comparable<K>> extends AbstractList<K> implements RandomAccess {",
            "protected Map.Entry<? super K, ? extends int[]>[] entries;",
            "private T() {}",
            "public static <E extends Exception> List<?> of(long first, String... rest) throws E {}",
            "@Deprecated\n  abstract java.sql.Date clash(Date arg0, T<K>.Inner<String> arg1) throws IOException;",
            "public class Inner<V> {",
            "Inner(int size) {}")
        .doesNotContain("hidden", "Object get", "$");
  }

  @Test
  void eachKindOfTypeIsWrittenAsItself() throws IOException {
    assertThat(
            stub(
                """
                public sealed interface T {
                  String TEXT = "a\\"\\n\\u00e9";
                  char QUOTE = '\\'';
                  boolean YES = true;
                  long BIG = 1;
                  Object LOCK = new Object();
                  double NONE = Double.NaN;
                  default void run(int times) {}
                  record Pair<A>(A left, int right) implements T {}
                  enum Color { RED { }, BLUE; }
                  @interface Tag { String[] value() default {"a"}; Color color() default Color.RED; Class<?> type(); }
                }
                """,
                "-parameters"))
        .contains(
            "public sealed interface T permits T.Pair {",
            "String TEXT = \"a\\\"\\n\\u00e9\";",
            "QUOTE = '\\'';",
            "YES = true;",
            "BIG = 1L;",
            "Object LOCK = /* compiled code */ null;",
            "NONE = 0.0 / 0.0;",
            "default void run(int times) {}",
            "record Pair<A>(A left, int right) implements T {",
            "enum Color {\n    RED,\n    BLUE,\n    ;",
            "@interface Tag {",
            "String[] value() default {\"a\"};",
            "T.Color color() default T.Color.RED;",
            "Class<?> type();");
  }

  @Test
  void namesThatJavaCannotSpellAreLeftOutInAnyVersion() throws IOException {
    ClassWriter type = new ClassWriter(0);
    type.visit(200, Opcodes.ACC_PUBLIC, "p/T", null, "q/} class Injected {", null);
    for (String name : List.of("box-impl", "class", "kept")) {
      type.visitMethod(Opcodes.ACC_PUBLIC, name, "()V", null, null);
    }
    assertThat(stub(Map.of("p/T.class", type.toByteArray())))
        .contains("void kept()")
        .doesNotContain("box-impl", "void class", "Injected");
  }
}
