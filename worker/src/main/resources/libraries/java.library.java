// The standard types through which a workspace's own types flow, or that choose an overload.
// A default method has an empty body, so that a functional interface has one method without.
// Names with a dollar sign are the language's primitives and arrays.

class $void {}
class $null {}
class $boolean {}
class $double {}
class $float extends $double {}
class $long extends $float {}
class $int extends $long {}
class $char extends $int {}
class $short extends $int {}
class $byte extends $short {}
class $Array<T> extends Object implements Serializable { T $item; int length; T[] clone(); Iterator<T> iterator(); }

class Object {
  boolean equals(Object o); int hashCode(); String toString(); Class<?> getClass();
  void wait(); void notify(); void notifyAll();
}
interface Serializable {}
interface Cloneable {}
interface Comparable<T> { int compareTo(T o); }
interface AutoCloseable { void close(); }
interface Closeable extends AutoCloseable {}
interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Appendable { Appendable append(Object o); }
interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
class Record {}
class Enum<E> implements Comparable<E>, Serializable {
  String name(); int ordinal();  Class<E> getDeclaringClass();
}
class Class<T> implements Type {
  T cast(Object o); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName();
  Class<?> getSuperclass(); Class<?> getComponentType(); Class<?>[] getInterfaces(); boolean isInstance(Object o);
  <A> A getAnnotation(Class<A> c); <U> Class<U> asSubclass(Class<U> c);
}
interface Type {}
class Throwable implements Serializable { Throwable getCause(); String getMessage(); }
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class Error extends Throwable {}
class Thread implements Runnable { static Thread currentThread(); void start(); void join(); void interrupt(); String getName(); }
class ThreadLocal<T> { T get(); void set(T t); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class Reference<T> { T get(); void clear(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}

class String implements CharSequence, Comparable<String>, Serializable {
  boolean isEmpty(); int indexOf(Object o); int lastIndexOf(Object o); String substring(int... a); String trim();
  String strip(); String replace(Object a, Object b); String toLowerCase(); String toUpperCase(); String[] split(String s);
  boolean startsWith(String s); boolean endsWith(String s); boolean contains(Object o); byte[] getBytes(); char[] toCharArray();
  static String valueOf(Object o); static String format(Object... o); static String join(Object... o);
}
class StringBuilder implements CharSequence, Appendable { StringBuilder append(Object... o); }
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); float floatValue(); }
class Boolean implements Comparable<Boolean>, Serializable {}
class Character implements Comparable<Character>, Serializable { static char MIN_VALUE, MAX_VALUE; }
class Byte extends Number implements Comparable<Byte> { static int SIZE, BYTES; static byte MIN_VALUE, MAX_VALUE; }
class Short extends Number implements Comparable<Short> { static int SIZE, BYTES; static short MIN_VALUE, MAX_VALUE; }
class Integer extends Number implements Comparable<Integer> { static int SIZE, BYTES, MIN_VALUE, MAX_VALUE; static int parseInt(String s); }
class Long extends Number implements Comparable<Long> { static int SIZE, BYTES; static long MIN_VALUE, MAX_VALUE; static long parseLong(String s); }
class Float extends Number implements Comparable<Float> {}
class Double extends Number implements Comparable<Double> { static double NaN, MIN_VALUE, MAX_VALUE; }
class Math {
  static int min(int a, int b); static long min(long a, long b); static double min(double a, double b);
  static int max(int a, int b); static long max(long a, long b); static double max(double a, double b);
  static int abs(int a); static long abs(long a); static double abs(double a);
}
class System { static long nanoTime(); static long currentTimeMillis(); }
class Objects { static <T> T requireNonNull(T t, Object... why); static <T> T requireNonNullElse(T t, T other); }

interface Function<T, R> { R apply(T t); }
interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T t); }
interface BiConsumer<T, U> { void accept(T t, U u); }
interface Predicate<T> { boolean test(T t); }
interface BiPredicate<T, U> { boolean test(T t, U u); }
interface IntFunction<R> { R apply(int i); }
interface ToIntFunction<T> { int applyAsInt(T t); }
interface ToLongFunction<T> { long applyAsLong(T t); }
interface ToDoubleFunction<T> { double applyAsDouble(T t); }
interface Comparator<T> {
  int compare(T a, T b); default Comparator<T> reversed() {} default Comparator<T> thenComparing(Function<T, ?> f) {}
  static <S, U> Comparator<S> comparing(Function<S, U> f) {} static <S> Comparator<S> comparingInt(ToIntFunction<S> f) {}
}

interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c) {} default Spliterator<T> spliterator() {} }
interface Iterator<E> { E next(); boolean hasNext(); void remove(); void forEachRemaining(Consumer<E> c); }
interface ListIterator<E> extends Iterator<E> { E previous(); boolean hasPrevious(); int nextIndex(); int previousIndex(); }
interface Enumeration<E> { E nextElement(); }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> c); void forEachRemaining(Consumer<T> c); Spliterator<T> trySplit(); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object o); boolean containsAll(Collection<?> c); boolean add(E e);
  boolean addAll(Collection<E> c); boolean remove(Object o); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c);
  boolean removeIf(Predicate<E> p); void clear(); Object[] toArray(); <T> T[] toArray(T[] a); Stream<E> stream(); Stream<E> parallelStream();
}
interface List<E> extends Collection<E> {
  E get(int i); E set(int i, E e); E remove(int i); void add(int i, E e); int indexOf(Object o); E getFirst(); E getLast();
  List<E> subList(int a, int b); List<E> reversed(); ListIterator<E> listIterator(int... i); void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f);
  static <T> List<T> of(T... t); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... t); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> {
  E first(); E last(); Comparator<E> comparator(); SortedSet<E> headSet(E e); SortedSet<E> tailSet(E e); SortedSet<E> subSet(E a, E b);
}
interface NavigableSet<E> extends SortedSet<E> {
  E lower(E e); E floor(E e); E ceiling(E e); E higher(E e); E pollFirst(); E pollLast();
  NavigableSet<E> descendingSet(); Iterator<E> descendingIterator();
  NavigableSet<E> headSet(E e, boolean b); NavigableSet<E> tailSet(E e, boolean b); NavigableSet<E> subSet(E a, boolean b, E c, boolean d);
}
interface Queue<E> extends Collection<E> { E poll(Object... t); E peek(); E remove(); E element(); boolean offer(E e); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Deque<E> extends Queue<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSequentialList<E> extends AbstractList<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class ArrayList<E> extends AbstractList<E> { ArrayList(Collection<E> c); }
class CopyOnWriteArrayList<E> extends AbstractList<E> {}
class Vector<E> extends AbstractList<E> { E elementAt(int i); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E pop(); E peek(); }
class LinkedList<E> extends AbstractList<E> implements Deque<E> {}
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E> {}
class PriorityQueue<E> extends AbstractQueue<E> {}
class ConcurrentLinkedQueue<E> extends AbstractQueue<E> {}
class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> c); }
class LinkedHashSet<E> extends HashSet<E> {}
class EnumSet<E> extends AbstractSet<E> {}
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E> {}

interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); }
  int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); void clear(); void putAll(Map<K, V> m);
  V get(Object k); V getOrDefault(Object k, V v); V put(K k, V v); V putIfAbsent(K k, V v); V remove(Object k); V replace(K k, V v);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
  V merge(K k, V v, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> c); void replaceAll(BiFunction<K, V, V> f);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
  static <A, B> Map<A, B> of(A a, B b, Object... more); static <A, B> Entry<A, B> entry(A a, B b);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
interface SortedMap<K, V> extends Map<K, V> {
  K firstKey(); K lastKey(); Comparator<K> comparator(); SortedMap<K, V> headMap(K k); SortedMap<K, V> tailMap(K k); SortedMap<K, V> subMap(K a, K b);
}
interface NavigableMap<K, V> extends SortedMap<K, V> {
  Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> lowerEntry(K k); Entry<K, V> floorEntry(K k);
  Entry<K, V> ceilingEntry(K k); Entry<K, V> higherEntry(K k); Entry<K, V> pollFirstEntry(); Entry<K, V> pollLastEntry();
  K lowerKey(K k); K floorKey(K k); K ceilingKey(K k); K higherKey(K k);
  NavigableMap<K, V> descendingMap(); NavigableSet<K> navigableKeySet(); NavigableSet<K> descendingKeySet();
  NavigableMap<K, V> headMap(K k, boolean b); NavigableMap<K, V> tailMap(K k, boolean b); NavigableMap<K, V> subMap(K a, boolean b, K c, boolean d);
}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> { HashMap(Map<K, V> m); }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> extends AbstractMap<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {}

class Arrays {
  static <T> List<T> asList(T... t); static <T> Stream<T> stream(T[] a); static <A> A copyOf(A a, int n);
  static <A> A copyOfRange(A a, int b, int c); static <T> void sort(T[] a, Comparator<T> c);
}
class Collections {
  static <T> List<T> singletonList(T t); static <T> Set<T> singleton(T t); static <T> List<T> emptyList(); static <T> Set<T> emptySet();
  static <T> List<T> unmodifiableList(List<T> l); static <T> Set<T> unmodifiableSet(Set<T> s);
  static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m);
  static <T> T min(Collection<T> c, Comparator<T>... o); static <T> T max(Collection<T> c, Comparator<T>... o);
  static <T> void sort(List<T> l, Comparator<T> c);
}
class Optional<T> {
  T get(); T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(Object... s); boolean isPresent(); void ifPresent(Consumer<T> c);
  Optional<T> filter(Predicate<T> p); <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Stream<T> stream();
  static <S> Optional<S> of(S s); static <S> Optional<S> ofNullable(S s);
}
interface Stream<T> extends AutoCloseable {
  Stream<T> filter(Predicate<T> p); Stream<T> sorted(Comparator<T>... c); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n);
  Stream<T> peek(Consumer<T> c); Stream<T> parallel(); Stream<T> takeWhile(Predicate<T> p); Stream<T> dropWhile(Predicate<T> p);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
  IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f);
  void forEach(Consumer<T> c); void forEachOrdered(Consumer<T> c); boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f);
  List<T> toList(); Iterator<T> iterator(); Spliterator<T> spliterator(); long count(); <A, R> R collect(Collector<T, A, R> c);
  static <S> Stream<S> of(S... s); static <S> Stream<S> concat(Stream<S> a, Stream<S> b);
}
interface Collector<T, A, R> {}
interface Future<V> { V get(Object... timeout); boolean cancel(boolean b); boolean isDone(); boolean isCancelled(); }
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f);
  CompletableFuture<?> thenAccept(Consumer<T> c); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c);
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  T join(); static <U> CompletableFuture<U> completedFuture(U u); static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Object... e);
}
interface Executor { void execute(Runnable r); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> c); void shutdown(); }
interface ScheduledExecutorService extends ExecutorService {}
class AtomicReference<V> { V get(); V getAndSet(V v); V updateAndGet(UnaryOperator<V> f); void set(V v); }
class AtomicReferenceArray<E> { E get(int i); void set(int i, E e); int length(); }
