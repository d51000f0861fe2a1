// The standard types through which a workspace's own types flow, or that choose an overload.
// Of namesakes, the one that the extractor implies comes first. A number extends what it widens to.
// Names with two underscores are the language's own.

class __Null {}
class __Array<T> : Array, IList<T>, IReadOnlyList<T> { T this[int index] { get; } T this[params object[] indices] { get; } }
class Array : IList {
  int Length; static T[] Empty<T>(); static T Find<T>(T[] array, Predicate<T> match);
  static void Sort<T>(T[] array, Comparison<T> comparison); static int IndexOf(Array array, object value);
}
class Object {
  bool Equals(object obj); static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b);
  int GetHashCode(); string ToString(); Type GetType(); object MemberwiseClone();
}
struct Void {}
struct Boolean {}
struct Double : IFormattable { string ToString(object format, object provider = null); }
struct Single : Double {}
struct Decimal : IFormattable { string ToString(object format, object provider = null); }
struct Int64 : Single, Decimal {}
struct UInt64 : Single, Decimal {}
struct Int32 : Int64 { static int Parse(string s); static int MaxValue; static int MinValue; }
struct UInt32 : Int64, UInt64 {}
struct Int16 : Int32 {}
struct UInt16 : Int32, UInt32 {}
struct Char : UInt16 {}
struct Byte : Int16, UInt16 {}
struct SByte : Int16 {}
struct IntPtr { static IntPtr Zero; }
struct UIntPtr {}
struct Guid : IFormattable { static Guid Empty; static Guid NewGuid(); }
struct TimeSpan : IFormattable { static TimeSpan Zero; long Ticks; }
struct DateTime : IFormattable { static DateTime Now; static DateTime UtcNow; static DateTime MinValue; long Ticks; }
struct DateTimeOffset : IFormattable { static DateTimeOffset Now; static DateTimeOffset UtcNow; }
struct CancellationToken { static CancellationToken None; }
struct Nullable<T> { T Value; bool HasValue; T GetValueOrDefault(T defaultValue = default); }
interface IFormattable {}
interface IDisposable { void Dispose(); }
interface IEquatable<T> { bool Equals(T other); }
interface IComparable<T> { int CompareTo(T other); }
interface IComparer<T> { int Compare(T x, T y); }
interface IEqualityComparer<T> { bool Equals(T x, T y); int GetHashCode(T obj); }
class Enum : IFormattable { bool HasFlag(Enum flag); static T[] GetValues<T>(); static T Parse<T>(string value); }
class Attribute {}
class Exception { string Message; Exception InnerException; }
class Type : MemberInfo { string Name; string FullName; Type BaseType; static Type GetType(string name); }
class Activator { static T CreateInstance<T>(); static object CreateInstance(Type type, params object[] args); }
class String : IEnumerable<char>, IComparable<string>, IEquatable<string> {
  static string Empty; int Length; char this[int index] { get; }
  static string Format(params object[] args); static string Join(params object[] values); static string Concat(params object[] values);
  static bool IsNullOrEmpty(string value); static bool IsNullOrWhiteSpace(string value);
  string Substring(int startIndex, int length = 0); string Replace(object oldValue, object newValue); string[] Split(params object[] separator);
  string Trim(params char[] chars); string TrimStart(params char[] chars); string TrimEnd(params char[] chars);
  string ToLower(); string ToUpper(); string ToLowerInvariant(); string ToUpperInvariant(); char[] ToCharArray();
  bool StartsWith(string value, StringComparison comparison = 0); bool EndsWith(string value, StringComparison comparison = 0);
  bool Contains(string value); int IndexOf(object value, object start = null); int LastIndexOf(object value, object start = null);
}
class StringBuilder { StringBuilder Append(params object[] values); StringBuilder AppendLine(string value = null); int Length; }
class Lazy<T> { T Value; }
class ThreadLocal<T> { T Value; }
class AsyncLocal<T> { T Value; }
class WeakReference<T> { bool TryGetTarget(out T target); }
class Tuple<T1, T2> { T1 Item1; T2 Item2; void Deconstruct(out T1 item1, out T2 item2); }
class Tuple<T1, T2, T3> { T1 Item1; T2 Item2; T3 Item3; }

class Delegate {}
class Expression<T> : T { T Compile(); }
delegate bool Predicate<T>(T obj);
delegate int Comparison<T>(T x, T y);
delegate R Converter<T, R>(T input);
delegate void EventHandler(object sender, EventArgs e);
delegate void EventHandler<T>(object sender, T e);
delegate void Action();
delegate R Func<R>();
delegate void Action<T1>(T1 arg1);
delegate R Func<T1, R>(T1 arg1);
delegate void Action<T1, T2>(T1 arg1, T2 arg2);
delegate R Func<T1, T2, R>(T1 arg1, T2 arg2);
delegate void Action<T1, T2, T3>(T1 arg1, T2 arg2, T3 arg3);
delegate R Func<T1, T2, T3, R>(T1 arg1, T2 arg2, T3 arg3);
delegate void Action<T1, T2, T3, T4>(T1 arg1, T2 arg2, T3 arg3, T4 arg4);
delegate R Func<T1, T2, T3, T4, R>(T1 arg1, T2 arg2, T3 arg3, T4 arg4);
delegate void Action<T1, T2, T3, T4, T5>(T1 arg1, T2 arg2, T3 arg3, T4 arg4, T5 arg5);
delegate R Func<T1, T2, T3, T4, T5, R>(T1 arg1, T2 arg2, T3 arg3, T4 arg4, T5 arg5);
delegate void Action<T1, T2, T3, T4, T5, T6>(T1 arg1, T2 arg2, T3 arg3, T4 arg4, T5 arg5, T6 arg6);
delegate R Func<T1, T2, T3, T4, T5, T6, R>(T1 arg1, T2 arg2, T3 arg3, T4 arg4, T5 arg5, T6 arg6);

class Task<T> : Task {
  T Result; TaskAwaiter<T> GetAwaiter(); Task<T> ConfigureAwait(bool continueOnCapturedContext);
  Task<R> ContinueWith<R>(Func<Task<T>, R> continuation);
}
class Task {
  static Task CompletedTask; TaskAwaiter<Void> GetAwaiter(); Task ConfigureAwait(bool continueOnCapturedContext); void Wait();
  static Task<T> FromResult<T>(T result); static Task<T> Run<T>(Func<T> function); static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks);
}
struct ValueTask<T> { T Result; TaskAwaiter<T> GetAwaiter(); ValueTask<T> ConfigureAwait(bool continueOnCapturedContext); Task<T> AsTask(); }
struct TaskAwaiter<T> { T GetResult(); }
class TaskCompletionSource<T> { Task<T> Task; }

interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
interface IEnumerable { IEnumerator GetEnumerator(); }
interface IEnumerator<T> : IEnumerator, IDisposable { T Current; }
interface IEnumerator { object Current; bool MoveNext(); }
interface IAsyncEnumerable<T> { IEnumerator<T> GetAsyncEnumerator(); IAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext); }
interface ICollection : IEnumerable { int Count; }
interface IList : ICollection { object this[int index] { get; } }
interface ICollection<T> : IEnumerable<T> { int Count; void Add(T item); bool Remove(T item); bool Contains(T item); void Clear(); void CopyTo(T[] array, int index = 0); }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count; }
interface IList<T> : ICollection<T> { T this[int index] { get; } int IndexOf(T item); void Insert(int index, T item); void RemoveAt(int index); }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ISet<T> : ICollection<T> {}
interface IQueryable<T> : IEnumerable<T> {}
interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key; }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
class List<T> : IList<T>, IReadOnlyList<T>, IList {
  void AddRange(IEnumerable<T> collection); T[] ToArray(); ReadOnlyCollection<T> AsReadOnly(); List<T> GetRange(int index, int count);
  T Find(Predicate<T> match); T FindLast(Predicate<T> match); List<T> FindAll(Predicate<T> match); int FindIndex(Predicate<T> match);
  bool Exists(Predicate<T> match); bool TrueForAll(Predicate<T> match); int RemoveAll(Predicate<T> match);
  void ForEach(Action<T> action); void Sort(Comparison<T> comparison = null); List<R> ConvertAll<R>(Converter<T, R> converter);
}
class Collection<T> : IList<T>, IReadOnlyList<T>, IList { IList<T> Items; }
class KeyedCollection<K, T> : Collection<T> { IDictionary<K, T> Dictionary; }
class ReadOnlyCollection<T> : Collection<T> {}
class ObservableCollection<T> : Collection<T> {}
class ImmutableList<T> : IList<T>, IReadOnlyList<T> {}
struct ImmutableArray<T> : IList<T>, IReadOnlyList<T> { int Length; }
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class SortedSet<T> : HashSet<T> {}
class LinkedList<T> : ICollection<T> { LinkedListNode<T> First; LinkedListNode<T> Last; }
class LinkedListNode<T> { T Value; LinkedListNode<T> Next; LinkedListNode<T> Previous; }
class Queue<T> : IReadOnlyCollection<T> { T Peek(); T Dequeue(); void Enqueue(T item); bool TryDequeue(out T result); bool TryPeek(out T result); }
class Stack<T> : IReadOnlyCollection<T> { T Peek(); T Pop(); void Push(T item); bool TryPop(out T result); bool TryPeek(out T result); }
class ConcurrentQueue<T> : Queue<T> {}
class ConcurrentStack<T> : Stack<T> {}
class ConcurrentBag<T> : IReadOnlyCollection<T> { bool TryTake(out T result); }
struct ReadOnlySpan<T> { int Length; T this[int index] { get; } IEnumerator<T> GetEnumerator(); ReadOnlySpan<T> Slice(int start, int length = 0); T[] ToArray(); }
struct Span<T> : ReadOnlySpan<T> { Span<T> Slice(int start, int length = 0); }
struct KeyValuePair<K, V> { K Key; V Value; void Deconstruct(out K key, out V value); }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V this[K key] { get; } ICollection<K> Keys; ICollection<V> Values;
  bool TryGetValue(K key, out V value); bool ContainsKey(K key); V GetValueOrDefault(K key, V defaultValue = default);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> { void Add(K key, V value); bool Remove(K key); }
class Dictionary<K, V> : IDictionary<K, V>, IDictionary {}
class SortedDictionary<K, V> : IDictionary<K, V> {}
class SortedList<K, V> : IDictionary<K, V> {}
class ImmutableDictionary<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Func<K, V> valueFactory); bool TryRemove(K key, out V value); }

static class Enumerable {
  static IEnumerable<T> Empty<T>();
  static IEnumerable<int> Range(int start, int count);
  static IEnumerable<T> Repeat<T>(T element, int count);
  static IEnumerable<T> Cast<T>(this IEnumerable source);
  static IEnumerable<T> OfType<T>(this IEnumerable source);
  static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> predicate);
  static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate);
  static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate);
  static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> predicate);
  static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, R> selector);
  static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, int, R> selector);
  static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> source, Func<T, IEnumerable<R>> selector);
  static IEnumerable<T> OrderBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector, object comparer = null);
  static IEnumerable<T> OrderByDescending<T, K>(this IEnumerable<T> source, Func<T, K> keySelector, object comparer = null);
  static IEnumerable<T> ThenBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector, object comparer = null);
  static IEnumerable<T> ThenByDescending<T, K>(this IEnumerable<T> source, Func<T, K> keySelector, object comparer = null);
  static IEnumerable<T> DistinctBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector, object comparer = null);
  static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Reverse<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> AsQueryable<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> AsParallel<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Order<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Skip<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Take<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Concat<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Union<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Except<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Intersect<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Append<T>(this IEnumerable<T> source, object other = null);
  static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, object other = null);
  static T First<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T FirstOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T Last<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T LastOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T Single<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T SingleOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T ElementAt<T>(this IEnumerable<T> source, int index);
  static T ElementAtOrDefault<T>(this IEnumerable<T> source, int index);
  static T Min<T>(this IEnumerable<T> source);
  static T Max<T>(this IEnumerable<T> source);
  static R Min<T, R>(this IEnumerable<T> source, Func<T, R> selector);
  static R Max<T, R>(this IEnumerable<T> source, Func<T, R> selector);
  static R Sum<T, R>(this IEnumerable<T> source, Func<T, R> selector);
  static R Average<T, R>(this IEnumerable<T> source, Func<T, R> selector);
  static T MinBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector);
  static T MaxBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector);
  static bool Any<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static bool All<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static bool Contains<T>(this IEnumerable<T> source, object other, object comparer = null);
  static bool SequenceEqual<T>(this IEnumerable<T> source, object other, object comparer = null);
  static int Count<T>(this IEnumerable<T> source, Func<T, bool> predicate = null);
  static T Aggregate<T>(this IEnumerable<T> source, Func<T, T, T> func);
  static A Aggregate<T, A>(this IEnumerable<T> source, A seed, Func<A, T, A> func);
  static T[] ToArray<T>(this IEnumerable<T> source);
  static List<T> ToList<T>(this IEnumerable<T> source);
  static HashSet<T> ToHashSet<T>(this IEnumerable<T> source);
  static ImmutableArray<T> ToImmutableArray<T>(this IEnumerable<T> source);
  static ImmutableList<T> ToImmutableList<T>(this IEnumerable<T> source);
  static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> source, Func<T, K> keySelector);
  static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> source, Func<T, K> keySelector, Func<T, V> elementSelector);
  static ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> source, Func<T, K> keySelector);
  static ILookup<K, V> ToLookup<T, K, V>(this IEnumerable<T> source, Func<T, K> keySelector, Func<T, V> elementSelector);
  static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> source, Func<T, K> keySelector);
  static IEnumerable<IGrouping<K, V>> GroupBy<T, K, V>(this IEnumerable<T> source, Func<T, K> keySelector, Func<T, V> elementSelector);
  static IEnumerable<R> Zip<T, U, R>(this IEnumerable<T> source, IEnumerable<U> second, Func<T, U, R> resultSelector);
}
