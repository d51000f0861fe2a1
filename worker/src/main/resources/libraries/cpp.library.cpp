// Stubs of the standard types of C and C++ through which a workspace's own types flow.
// Where the real headers are installed, they supply the declarations and these only the types.

struct $void {};
struct $bool {};
struct $char {};
struct $int {};
struct $unsigned {};
struct $long {};
struct $float {};
struct $double {};
struct $null {};
struct $wide {};
template <class T> struct $Pointer {};

typedef char *$text;
typedef $wide wchar_t, *$wide_text;
typedef unsigned size_t, uintptr_t, uint8_t, uint16_t, uint32_t, uint64_t;
typedef long ssize_t, ptrdiff_t, intptr_t, int64_t, off_t, time_t;
typedef int int8_t, int16_t, int32_t, mode_t, pid_t;
$null NULL;

// Workspaces often define these for some platforms or tests. Only an included definition counts.
extern $unknown abort, abs, access, assert, atoi, bsearch, calloc, chdir, close, errno, exit, fclose,
    fflush, fopen, fprintf, fputs, fread, free, fstat, fsync, fwrite, getcwd, getenv, gettimeofday,
    isalnum, isalpha, isdigit, isspace, localtime, lseek, lstat, malloc, memchr, memcmp, memcpy,
    memmove, memset, mkdir, mmap, munmap, offsetof, open, printf, puts, qsort, read, realloc,
    rename, rmdir, sleep, snprintf, sprintf, sscanf, stat, stderr, stdin, stdout, strcasecmp, strcat,
    strchr, strcmp, strcpy, strdup, strerror, strlen, strncasecmp, strncmp, strncpy, strndup,
    strnlen, strrchr, strstr, strtod, strtol, strtoul, time, tolower, toupper, unlink, va_copy,
    va_end, va_list, va_start, vsnprintf, write, FILE, INT_MAX, INT_MIN, UINT_MAX, LONG_MAX,
    LLONG_MAX, ULLONG_MAX, PATH_MAX, SIZE_MAX, SSIZE_MAX, PRId64, PRIu64, EINVAL, O_CLOEXEC;
struct addrinfo : $unknown {};
struct timespec : $unknown {};
struct timeval : $unknown {};

namespace std {

typedef unsigned size_t;
typedef $null nullptr_t;

struct string {
  string(const char *);
  const char *c_str();
  const char *data();
  size_t size();
  size_t length();
  bool empty();
  string substr();
  string &append();
  char operator[](size_t);
};
struct wstring {
  wstring(const wchar_t *);
  const wchar_t *c_str();
};
struct string_view {
  string_view(const char *);
  string_view(string);
};
struct ostream {};
struct ostringstream : ostream { string str(); };
struct stringstream : ostream { string str(); };
string to_string();

template <class A, class B> struct pair { A first; B second; };
template <class A, class B, class C, class D> struct tuple {};
template <class A, class B> pair<A, B> make_pair(A, B);

template <class T> struct $Handle {
  typedef T element_type;
  T *operator->();
  T &operator*();
  T &operator[](size_t);
  T *get();
  T *release();
  void reset();
};
template <class T> struct unique_ptr : $Handle<T> {};
template <class T> struct shared_ptr : $Handle<T> {};
template <class T> struct auto_ptr : $Handle<T> {};
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); };
template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);
template <class T> shared_ptr<T> static_pointer_cast(...);
template <class T> shared_ptr<T> dynamic_pointer_cast(...);

template <class T> struct optional {
  optional(T);
  T *operator->();
  T &operator*();
  T &value();
  T value_or(...);
  T &emplace(...);
};
template <class T, class E> struct expected : optional<T> { E &error(); };
template <class T> struct reference_wrapper { T &get(); };
template <class T> struct atomic { T load(...); T exchange(...); T operator->(); };
template <class T> struct future { T get(); };
template <class T> struct shared_future { T get(); };
template <class F> struct function : F { template <class G> function(G); };

template <class T> struct $Iterator {
  T *operator->();
  T &operator*();
};
template <class T> struct $Range {
  typedef T value_type, &reference, &const_reference;
  typedef $Iterator<T> iterator, const_iterator, reverse_iterator, const_reverse_iterator;
  iterator begin();
  iterator end();
  iterator cbegin();
  iterator cend();
  iterator rbegin();
  iterator rend();
  iterator find(...);
  iterator lower_bound(...);
  iterator upper_bound(...);
  iterator erase(...);
  size_t size();
  bool empty();
  void clear();
};
template <class T> struct $Sequence : $Range<T> {
  T &operator[](size_t);
  T &at(size_t);
  T &front();
  T &back();
  T &top();
  T &emplace_back(...);
  T *data();
  void push_back(T);
};
template <class T> struct vector : $Sequence<T> {};
template <class T> struct array : $Sequence<T> {};
template <class T> struct deque : $Sequence<T> {};
template <class T> struct list : $Sequence<T> {};
template <class T> struct forward_list : $Sequence<T> {};
template <class T> struct span : $Sequence<T> {};
template <class T> struct initializer_list : $Sequence<T> {};
template <class T> struct queue : $Sequence<T> {};
template <class T> struct priority_queue : $Sequence<T> {};
template <class T> struct stack : $Sequence<T> {};

template <class T> struct $Set : $Range<T> {
  pair<$Iterator<T>, bool> insert(...);
  pair<$Iterator<T>, bool> emplace(...);
};
template <class T> struct set : $Set<T> {};
template <class T> struct multiset : $Range<T> {};
template <class T> struct unordered_set : $Set<T> {};
template <class K, class V> struct $Map : $Set<pair<K, V>> {
  typedef K key_type;
  typedef V mapped_type;
  V &operator[](K);
  V &at(K);
  pair<$Iterator<pair<K, V>>, bool> try_emplace(...);
};
template <class K, class V> struct map : $Map<K, V> {};
template <class K, class V> struct multimap : $Map<K, V> {};
template <class K, class V> struct unordered_map : $Map<K, V> {};
template <class K, class V> struct unordered_multimap : $Map<K, V> {};

template <class T> T move(T);
template <class T> T forward(...);
template <class T> T declval();
template <class T> T get(...);
template <class T> T *get_if(...);
template <class T> T any_cast(...);
template <class T> T *addressof(T);
template <class T> T as_const(T);
template <class T> T exchange(T, ...);
template <class T> T min(T, ...);
template <class T> T max(T, ...);
template <class I> I next(I, ...);
template <class I> I prev(I, ...);
template <class I> I find(I, ...);
template <class I> I find_if(I, ...);
template <class I> I lower_bound(I, ...);
template <class I> I upper_bound(I, ...);
template <class I> I min_element(I, ...);
template <class I> I max_element(I, ...);

}
