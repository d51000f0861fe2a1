package dev.coppice.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.server.query.docs.Doc;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each example is a comment, a line of arrows, and the Markdown that it becomes. */
class DocRenderingTest {
  @Test
  void javadoc() {
    check(
        Language.JAVA,
        """
        Bakes a {@code List<Tray>} in
            an {@link Oven#heat(int, int) oven}, as {@link #warm} does &amp; <em>no</em> more.
        <p>Steps:
        <ul>
          <li>mix
          <li>wait
        </ul>
        <pre>{@code
          @Hot
          if (a < b) { bake(); }
        }</pre>
        @param <B> the dough
        @param minutes how
            long
        @return the loaf
        @throws Burnt if forgotten
        @see Oven#cool()
        >>>>
        Bakes a `List<Tray>` in an oven, as `warm` does \\& *no* more.

        Steps:

        - mix
        - wait

        ```java
        @Hot
        if (a < b) { bake(); }
        ```

        **Type parameters**

        - `B` — the dough

        **Parameters**

        - `minutes` — how long

        **Returns** the loaf

        **Throws**

        - `Burnt` — if forgotten

        **See also** `Oven.cool()`
        """);
  }

  @Test
  void kdoc() {
    check(
        Language.KOTLIN,
        """
        Fills a [Tray] with `a[0]`.
        @property size in loaves
        >>>>
        Fills a `Tray` with `a[0]`.

        **Properties**

        - `size` — in loaves
        """);
  }

  @Test
  void jsdoc() {
    check(
        Language.TYPESCRIPT,
        """
        Makes a <div>, see {@link Oven|the oven}.
        @param {(a: number) => void} done - called **once**
        @returns {Loaf} warm
        @example
        bake(1);
        @deprecated
        >>>>
        Makes a \\<div>, see the oven.

        **Parameters**

        - `done` (`(a: number) => void`) — called **once**

        **Returns** `Loaf` — warm

        **Example**

        ```typescript
        bake(1);
        ```

        **Deprecated**
        """);
  }

  @Test
  void phpdocAndYard() {
    check(
        Language.PHP,
        """
        @param array<int, Tray> $trays to bake
        @param $hot
        @return static
        >>>>
        **Parameters**

        - `$trays` (`array<int, Tray>`) — to bake
        - `$hot`

        **Returns** `static`
        """);
    check(
        Language.RUBY,
        """
        Bakes +tray+.
        @param tray [Tray, nil] to bake
        >>>>
        Bakes `tray`.

        **Parameters**

        - `tray` (`Tray, nil`) — to bake
        """);
  }

  @Test
  void doxygen() {
    check(
        Language.C,
        """
        \\brief Bakes \\p tray, a char *one or *two.
        \\param[in] tray to bake

        More.
        @code{.c}
        bake(&t);
        @endcode
        >>>>
        Bakes `tray`, a char \\*one or \\*two.

        More.

        ```c
        bake(&t);
        ```

        **Parameters**

        - `tray` — to bake
        """);
  }

  @Test
  void csharpXml() {
    check(
        Language.C_SHARP,
        """
        <summary>
            Bakes <paramref name="tray"/> in an <see cref="T:Oven"/>, or <c>null</c>.
        </summary>
        <param name="tray">To bake.</param>
        <returns>The loaf.</returns>
        <remarks>Slow.</remarks>
        >>>>
        Bakes `tray` in an `Oven`, or `null`.

        Slow.

        **Parameters**

        - `tray` — To bake.

        **Returns** The loaf.
        """);
  }

  @Test
  void restructuredText() {
    check(
        Language.PYTHON,
        """
        Bakes a :class:`~shop.Tray` of ``*args``, see `this <https://a.test>`_::

            bake(1)

        .. note:: Hot.

        :param tray: to
            bake
        :type tray: Tray
        :rtype: Loaf
        >>>>
        Bakes a `Tray` of `*args`, see this:

        ```python
        bake(1)
        ```

        **Note** Hot.

        **Parameters**

        - `tray` (`Tray`) — to bake

        **Returns** `Loaf`
        """);
  }

  @Test
  void googleAndNumPy() {
    String rendered =
        """
        >>>>
        **Parameters**

        - `tray` (`Tray`) — to bake
        - `**more` — ignored

        **Examples**

        ```python
        >>> bake(1)
        2
        ```
        """;
    check(
        Language.PYTHON,
        """
        Args:
            tray (Tray): to
                bake
            **more: ignored

        Examples:
            >>> bake(1)
            2
        """
            + rendered);
    check(
        Language.PYTHON,
        """
        Parameters
        ----------
        tray : Tray
            to bake
        **more
            ignored

        Examples
        --------
        >>> bake(1)
        2
        """
            + rendered);
  }

  @Test
  void rustdocAndGodoc() {
    check(
        Language.RUST,
        """
        Bakes a [`Tray`], as [the book](https://a.test) says.

        # Examples

        ```no_run
        # use shop::bake;
        bake(1);
        ```

        [`Tray`]: crate::Tray
        >>>>
        Bakes a `Tray`, as the book says.

        **Examples**

        ```rust
        bake(1);
        ```
        """);
    check(
        Language.GO,
        """
        Bake heats an [io.Reader]:
        \tBake(r)

        Steps:
          1. mix
             well
          2. wait
        >>>>
        Bake heats an `io.Reader`:

        ```go
        Bake(r)
        ```

        Steps:

        1. mix well
        2. wait
        """);
  }

  @Test
  void noMixOfMarkupFailsOrLeavesALinkAnImageOrHtml() {
    List<String> pieces =
        List.of(
            ("`~``~```~\n~\n\n~ ~    ~\\~*~**~_~[~]~(~)~![a](b)~[a](command:b)~<~>~<img src=a>~<pre>~"
                    + "</pre>~<code>~</code>~<li>~&lt;~&#96;~&#10;~&#91;~{@code ~{@link ~{~}~@param ~"
                    + "@example~http~://~a.test~www.~a@b.test~- ~# ~::~:param a:~Args:~---~.. a::~$(a)")
                .split("~", -1));
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder comment = new StringBuilder();
      random.ints(12, 0, pieces.size()).forEach(at -> comment.append(pieces.get(at)));
      Language language = Language.values()[round % Language.values().length];
      String outsideCode =
          render(comment.toString(), language)
              .replaceAll("(?ms)^(`{3,})\\w+\n.*?\n\\1$", " ")
              .replaceAll("\\\\.|(`++).+?(?<!`)\\1(?!`)", " ");
      assertThat(outsideCode).as("%s", comment).doesNotContainPattern("[<\\[`$]|://|www\\.|\\w@");
    }
  }

  private static void check(Language language, String example) {
    String[] parts = example.split(">>>>\n", 2);
    assertThat(render(parts[0], language)).isEqualTo(parts[1].strip());
  }

  private static String render(String comment, Language language) {
    return Markdown.of(Doc.of(comment, language), language);
  }
}
