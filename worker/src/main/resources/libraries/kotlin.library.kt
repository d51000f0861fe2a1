// What Kotlin adds to Java's standard types, as far as a workspace's own types flow through it.
// Each of Kotlin's mapped types is an alias of Java's, so the two languages share their values.

typealias Any = Object
typealias Int = Integer
typealias Char = Character
typealias Array<T> = `$Array`<T>
typealias ByteArray = `$Array`<`$byte`>
typealias CharArray = `$Array`<`$char`>
typealias IntArray = `$Array`<`$int`>
typealias LongArray = `$Array`<`$long`>
typealias BooleanArray = `$Array`<`$boolean`>
typealias MutableIterable<T> = Iterable<T>
typealias MutableIterator<T> = Iterator<T>
typealias MutableCollection<T> = Collection<T>
typealias MutableList<T> = List<T>
typealias MutableSet<T> = Set<T>
typealias MutableMap<K, V> = Map<K, V>

class Unit
class Pair<A, B>(val first: A, val second: B)
class Triple<A, B, C>(val first: A, val second: B, val third: C)
class IndexedValue<T>(val index: Int, val value: T)
class Lazy<T>(val value: T)
class Result<T>
class Regex
class KClass<T>(val java: Class<T>)
class ClosedRange<T> : Iterable<T>
interface Sequence<T> : Iterable<T>

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.takeIf(predicate: (T) -> Boolean): T
fun <T> T.takeUnless(predicate: (T) -> Boolean): T
fun <T, R> T.use(block: (T) -> R): R
fun <T> Any.withLock(action: () -> T): T
fun <R> synchronized(lock: Any, block: () -> R): R
fun repeat(times: Int, action: (Int) -> Unit)
fun <A, B> A.to(that: B): Pair<A, B>
fun <T> lazy(initializer: () -> T): Lazy<T>
fun <T> lazy(mode: Any, initializer: () -> T): Lazy<T>
fun <T> Lazy<T>.getValue(): T
fun require(value: Boolean, lazyMessage: () -> Any = {})
fun check(value: Boolean, lazyMessage: () -> Any = {})
fun <T> requireNotNull(value: T, lazyMessage: () -> Any = {}): T
fun <T> checkNotNull(value: T, lazyMessage: () -> Any = {}): T
fun <T> minOf(vararg values: T): T
fun <T> maxOf(vararg values: T): T
fun <R> runCatching(block: () -> R): Result<R>
fun <T> Result<T>.getOrNull(): T
fun <T> Result<T>.getOrThrow(): T
fun <T> Result<T>.onSuccess(action: (T) -> Unit): Result<T>
fun <T> Result<T>.onFailure(action: (Throwable) -> Unit): Result<T>
fun buildString(action: StringBuilder.() -> Unit): String
fun <T> buildList(action: List<T>.() -> Unit): List<T>
fun <T> buildSet(action: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(action: Map<K, V>.() -> Unit): Map<K, V>
fun <T> compareBy(vararg selectors: (T) -> Any): Comparator<T>
fun <T> enumValues(): Array<T>
val <T> T.javaClass: Class<T>
val <E> Enum<E>.name: String
val <E> Enum<E>.ordinal: Int
val CharSequence.length: Int
fun CharSequence.split(vararg delimiters: Any, limit: Int = 0): List<String>
fun CharSequence.lines(): List<String>
fun CharSequence.get(index: Int): Char
fun CharSequence.iterator(): Iterator<Char>
fun String.toByteArray(vararg charset: Any): ByteArray
fun Comparable<*>.toInt(vararg radix: Int): Int
fun Comparable<*>.toLong(vararg radix: Int): Long
fun Comparable<*>.toByte(vararg radix: Int): Byte
fun Comparable<*>.toChar(vararg radix: Int): Char
fun Comparable<*>.toDouble(vararg radix: Int): Double
fun String.lowercase(vararg arguments: Any): String
fun String.uppercase(vararg arguments: Any): String
fun String.trimIndent(vararg arguments: Any): String
fun String.trimMargin(vararg arguments: Any): String
fun String.removePrefix(vararg arguments: Any): String
fun String.removeSuffix(vararg arguments: Any): String
fun String.substringBefore(vararg arguments: Any): String
fun String.substringAfter(vararg arguments: Any): String
fun String.substringBeforeLast(vararg arguments: Any): String
fun String.substringAfterLast(vararg arguments: Any): String
fun <T> Comparable<T>.until(to: Any): ClosedRange<T>
fun <T> Comparable<T>.downTo(to: Any): ClosedRange<T>

fun <T> listOf(vararg elements: T): List<T>
fun <T> mutableListOf(vararg elements: T): List<T>
fun <T> arrayListOf(vararg elements: T): List<T>
fun <T> listOfNotNull(vararg elements: T): List<T>
fun <T> emptyList(vararg elements: T): List<T>
fun <T> setOf(vararg elements: T): Set<T>
fun <T> mutableSetOf(vararg elements: T): Set<T>
fun <T> hashSetOf(vararg elements: T): Set<T>
fun <T> linkedSetOf(vararg elements: T): Set<T>
fun <T> emptySet(vararg elements: T): Set<T>
fun <T> arrayOf(vararg elements: T): Array<T>
fun <T> emptyArray(vararg elements: T): Array<T>
fun <T> sequenceOf(vararg elements: T): Sequence<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Sequence<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(vararg pairs: Pair<K, V>): Map<K, V>

// Arrays and maps take these too, as the items that they iterate over.
fun <T> Iterable<T>.first(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.firstOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.last(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.lastOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.single(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.singleOrNull(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.find(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.findLast(predicate: (T) -> Boolean = {}): T
fun <T> Iterable<T>.minOrNull(vararg index: Int): T
fun <T> Iterable<T>.maxOrNull(vararg index: Int): T
fun <T> Iterable<T>.random(vararg index: Int): T
fun <T> Iterable<T>.removeFirst(vararg index: Int): T
fun <T> Iterable<T>.removeLast(vararg index: Int): T
fun <T> Iterable<T>.removeFirstOrNull(vararg index: Int): T
fun <T> Iterable<T>.removeLastOrNull(vararg index: Int): T
fun <T> Iterable<T>.getOrNull(vararg index: Int): T
fun <T> Iterable<T>.elementAt(vararg index: Int): T
fun <T> Iterable<T>.removeAt(vararg index: Int): T
fun <T> Iterable<T>.minBy(selector: (T) -> Any): T
fun <T> Iterable<T>.maxBy(selector: (T) -> Any): T
fun <T> Iterable<T>.minByOrNull(selector: (T) -> Any): T
fun <T> Iterable<T>.maxByOrNull(selector: (T) -> Any): T
fun <T> Iterable<T>.any(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.all(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.none(predicate: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.count(selector: (T) -> Any = {}): Int
fun <T> Iterable<T>.indexOfFirst(selector: (T) -> Any = {}): Int
fun <T> Iterable<T>.indexOfLast(selector: (T) -> Any = {}): Int
fun <T> Iterable<T>.sumOf(selector: (T) -> Any = {}): Int
fun <T> Iterable<T>.filter(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNot(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.takeWhile(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.dropWhile(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedBy(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.onEach(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.forEach(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.sortBy(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.removeAll(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.retainAll(selector: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNotNull(vararg arguments: Any): List<T>
fun <T> Iterable<T>.distinct(vararg arguments: Any): List<T>
fun <T> Iterable<T>.sorted(vararg arguments: Any): List<T>
fun <T> Iterable<T>.sortedWith(vararg arguments: Any): List<T>
fun <T> Iterable<T>.reversed(vararg arguments: Any): List<T>
fun <T> Iterable<T>.asReversed(vararg arguments: Any): List<T>
fun <T> Iterable<T>.take(vararg arguments: Any): List<T>
fun <T> Iterable<T>.takeLast(vararg arguments: Any): List<T>
fun <T> Iterable<T>.drop(vararg arguments: Any): List<T>
fun <T> Iterable<T>.dropLast(vararg arguments: Any): List<T>
fun <T> Iterable<T>.toList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.toMutableList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.asList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.asIterable(vararg arguments: Any): List<T>
fun <T> Iterable<T>.asSequence(vararg arguments: Any): List<T>
fun <T> Iterable<T>.orEmpty(vararg arguments: Any): List<T>
fun <T> Iterable<T>.plus(vararg arguments: Any): List<T>
fun <T> Iterable<T>.minus(vararg arguments: Any): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T, R> Iterable<T>.map(transform: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(transform: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(transform: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexedNotNull(transform: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(transform: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.firstNotNullOf(transform: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOfOrNull(transform: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(transform: (T) -> R): R
fun <T, R> Iterable<T>.minOf(transform: (T) -> R): R
fun <T, C> Iterable<T>.mapTo(destination: C, transform: (T) -> Any): C
fun <T, C> Iterable<T>.filterTo(destination: C, transform: (T) -> Any): C
fun <T, C> Iterable<T>.flatMapTo(destination: C, transform: (T) -> Any): C
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Any): List<T>
fun <T> Iterable<T>.filterIndexed(action: (Int, T) -> Any): List<T>
fun <T, R> Iterable<T>.fold(initial: R, operation: (R, T) -> R): R
fun <T> Iterable<T>.reduce(operation: (T, T) -> T): T
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T> Iterable<T>.partition(predicate: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(transform: (T) -> Pair<K, V>): Map<K, V>
fun <T> Iterable<T>.joinToString(separator: Any = "", prefix: Any = "", postfix: Any = "", transform: (T) -> Any = {}): String
fun <T> Iterable<T>.component1(): T
fun <T> Iterable<T>.component2(): T
fun <T> Iterable<T>.component3(): T
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
val Iterable<*>.size: Int
val Iterable<*>.indices: ClosedRange<Int>
fun <T> Array<T>.get(index: Int): T
fun ByteArray.get(index: Int): Byte
fun CharArray.get(index: Int): Char
fun IntArray.get(index: Int): Int
fun LongArray.get(index: Int): Long
fun BooleanArray.get(index: Int): Boolean
fun <T> Iterator<T>.iterator(): Iterator<T>
val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
fun <K, V> Map<K, V>.iterator(): Iterator<Map.Entry<K, V>>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, default: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, default: () -> V): V
fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Map<K, V>.forEach(action: (Map.Entry<K, V>) -> Unit)
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.plus(other: Any): Map<K, V>
fun <K, V> Map<K, V>.filter(predicate: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterKeys(predicate: (K) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(predicate: (V) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.mapValues(transform: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V> Map.Entry<K, V>.component1(): K
fun <K, V> Map.Entry<K, V>.component2(): V
fun <T> Iterable<T>.union(other: Iterable<T>): Set<T>
fun <T> Iterable<T>.intersect(other: Iterable<T>): Set<T>
fun <T> Iterable<T>.ifEmpty(default: () -> Any): List<T>
fun <T> Iterable<T>.chunked(size: Int): List<List<T>>
fun Iterable<*>.isNotEmpty(): Boolean
