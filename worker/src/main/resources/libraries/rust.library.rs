// Stubs of the standard types through which a workspace's own types flow. They are never compiled.
// All of it is at the top level, whatever its real module, and a reference is the same as its target.
// Names with two underscores are what the extractor calls for `?`, `.await`, `for`, `[]`, `*` and macros.

pub use Option::{None, Some};
pub use Result::{Err, Ok};

pub trait Clone { fn clone(&self) -> Self; }
pub trait Default { fn default() -> Self; }
pub trait From<T> { fn from(value: T) -> Self; }
pub trait Into<T> { fn into(self) -> T; }
pub trait TryFrom<T> { fn try_from(value: T) -> Result<Self>; }
pub trait TryInto<T> { fn try_into(self) -> Result<T>; }
pub trait FromStr { fn from_str(text: str) -> Result<Self>; }
pub trait AsRef<T> { fn as_ref(&self) -> T; }
pub trait AsMut<T> { fn as_mut(&self) -> T; }
pub trait Borrow<T> { fn borrow(&self) -> T; }
pub trait Deref { type Target; fn deref(&self) -> Self::Target; fn __deref(&self) -> Self::Target; }
pub trait DerefMut: Deref { fn deref_mut(&self) -> Self::Target; }
pub trait Index<I> { type Output; fn __index(&self) -> Self::Output; }
pub trait IntoIterator { type Item; fn into_iter(self) -> Iter<Self::Item>; fn __item(self) -> Self::Item; }
pub trait Iterator {
    type Item;
    fn next(&self) -> Option<Self::Item>;
    fn __item(self) -> Self::Item;
    fn __deref(self) -> Iter<Self::Item>;
}
pub trait DoubleEndedIterator: Iterator {}
pub trait ExactSizeIterator: Iterator {}
pub trait Future {
    type Output;
    fn poll(self: Pin<Self>, context: Context) -> Poll<Self::Output>;
    fn __await(self) -> Self::Output;
}
pub trait IntoFuture { type Output; fn __await(self) -> Self::Output; }
pub trait Stream {
    type Item;
    fn next(&self) -> __Async<Option<Self::Item>>;
    fn poll_next(self: Pin<Self>, context: Context) -> Poll<Option<Self::Item>>;
}

// What any type may have, by a derive, a blanket implementation or pin-project.
impl<T> T {
    fn clone(&self) -> T; fn to_owned(&self) -> T; fn by_ref(&self) -> T;
    fn project(&self) -> T; fn project_ref(&self) -> T;
    fn as_ref(&self) -> T; fn as_mut(&self) -> T;
    fn to_string(&self) -> String;
    fn default() -> T; fn from<U>(value: U) -> T; fn try_from<U>(value: U) -> Result<T>;
}

pub struct __Scalar;
pub struct str;
impl str { fn parse<T>(&self) -> Result<T>; }
pub struct String;
impl String { fn new() -> String; fn as_str(&self) -> str; fn __deref(&self) -> str; }

pub struct __Async<T>;
impl<T> Future for __Async<T> { type Output = T; }
pub type BoxFuture<T> = __Async<T>;
pub type LocalBoxFuture<T> = __Async<T>;

pub enum Option<T> { None, Some(T) }
impl<T> Option<T> {
    fn __try(&self) -> T; fn __item(&self) -> T; fn unwrap(&self) -> T; fn expect(&self) -> T;
    fn unwrap_or(&self) -> T; fn unwrap_or_else(&self) -> T; fn unwrap_or_default(&self) -> T;
    fn unwrap_unchecked(&self) -> T; fn insert(&self) -> T; fn get_or_insert(&self) -> T;
    fn get_or_insert_with(&self) -> T;
    fn take(&self) -> Option<T>; fn replace(&self) -> Option<T>; fn as_ref(&self) -> Option<T>;
    fn as_mut(&self) -> Option<T>; fn as_deref(&self) -> Option<T>; fn as_deref_mut(&self) -> Option<T>;
    fn as_pin_mut(&self) -> Option<T>; fn as_pin_ref(&self) -> Option<T>; fn cloned(&self) -> Option<T>;
    fn copied(&self) -> Option<T>; fn or(&self) -> Option<T>; fn or_else(&self) -> Option<T>;
    fn xor(&self) -> Option<T>;
    fn iter(&self) -> Iter<T>; fn iter_mut(&self) -> Iter<T>; fn into_iter(&self) -> Iter<T>;
    fn context(&self) -> Result<T>; fn with_context(&self) -> Result<T>;
    fn map<U>(self, f: fn(T) -> U) -> Option<U>;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn and_then<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn map_or_else<U, D>(self, default: D, f: fn(T) -> U) -> U;
    fn filter(&self, f: fn(T)) -> Option<T>; fn inspect(&self, f: fn(T)) -> Option<T>;
    fn take_if(&self, f: fn(T)) -> Option<T>;
    fn is_some_and(&self, f: fn(T)) -> bool; fn is_none_or(&self, f: fn(T)) -> bool;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, f: fn() -> E) -> Result<T, E>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn flatten(self) -> T;
}
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }

pub enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn __try(&self) -> T; fn __item(&self) -> T; fn unwrap(&self) -> T; fn expect(&self) -> T;
    fn unwrap_or(&self) -> T; fn unwrap_or_default(&self) -> T;
    fn unwrap_err(&self) -> E; fn expect_err(&self) -> E;
    fn as_ref(&self) -> Result<T, E>; fn as_mut(&self) -> Result<T, E>; fn as_deref(&self) -> Result<T, E>;
    fn cloned(&self) -> Result<T, E>; fn copied(&self) -> Result<T, E>; fn or(&self) -> Result<T, E>;
    fn context(&self) -> Result<T>; fn with_context(&self) -> Result<T>; fn wrap_err(&self) -> Result<T>;
    fn iter(&self) -> Iter<T>; fn into_iter(&self) -> Iter<T>;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn unwrap_or_else(self, f: fn(E) -> T) -> T;
    fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn and_then<U>(self, f: fn(T) -> Result<U, E>) -> Result<U, E>;
    fn or_else<F>(self, f: fn(E) -> Result<T, F>) -> Result<T, F>;
    fn is_ok_and(&self, f: fn(T)) -> bool;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }

pub enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn map<U>(self, f: fn(T) -> U) -> Poll<U>; }
impl<T, E> Poll<Result<T, E>> {
    fn __try(self) -> Poll<T>;
    fn map_ok<U>(self, f: fn(T) -> U) -> Poll<Result<U, E>>;
    fn map_err<F>(self, f: fn(E) -> F) -> Poll<Result<T, F>>;
}
impl<T, E> Poll<Option<Result<T, E>>> { fn __try(self) -> Poll<Option<T>>; }
pub enum ControlFlow<B, C> { Break(B), Continue(C) }

pub struct Box<T>;
impl<T> Box<T> {
    fn new(value: T) -> Box<T>; fn pin(value: T) -> Pin<Box<T>>; fn leak(this: Box<T>) -> T;
    fn into_raw(this: Box<T>) -> __Pointer<T>; fn from_raw(raw: __Pointer<T>) -> Box<T>;
    fn __deref(&self) -> T; fn as_ref(&self) -> T; fn as_mut(&self) -> T;
}
#[derive(Clone)]
pub struct Arc<T>;
impl<T> Arc<T> {
    fn new(value: T) -> Arc<T>; fn clone(&self) -> Arc<T>; fn downgrade(this: Arc<T>) -> Weak<T>;
    fn get_mut(this: Arc<T>) -> Option<T>; fn make_mut(this: Arc<T>) -> T;
    fn try_unwrap(this: Arc<T>) -> Result<T, Arc<T>>; fn into_inner(this: Arc<T>) -> Option<T>;
    fn into_raw(this: Arc<T>) -> __Pointer<T>; fn as_ptr(this: Arc<T>) -> __Pointer<T>;
    fn from_raw(raw: __Pointer<T>) -> Arc<T>;
    fn __deref(&self) -> T; fn as_ref(&self) -> T;
}
#[derive(Clone)]
pub struct Rc<T>;
impl<T> Rc<T> {
    fn new(value: T) -> Rc<T>; fn clone(&self) -> Rc<T>; fn downgrade(this: Rc<T>) -> Weak<T>;
    fn get_mut(this: Rc<T>) -> Option<T>; fn make_mut(this: Rc<T>) -> T;
    fn try_unwrap(this: Rc<T>) -> Result<T, Rc<T>>;
    fn __deref(&self) -> T; fn as_ref(&self) -> T;
}
pub struct Weak<T>;
impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }
pub enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Cow<T> {
    fn __deref(&self) -> T; fn as_ref(&self) -> T; fn to_mut(&self) -> T; fn into_owned(&self) -> T;
}
pub struct Pin<T>;
impl<T> Pin<T> {
    fn new(pointer: T) -> Pin<T>; fn new_unchecked(pointer: T) -> Pin<T>; fn into_inner(this: Pin<T>) -> T;
    fn __deref(&self) -> T; fn get_mut(&self) -> T; fn get_ref(&self) -> T; fn get_unchecked_mut(&self) -> T;
    fn as_mut(&self) -> Pin<T>; fn as_ref(&self) -> Pin<T>; fn into_ref(&self) -> Pin<T>;
    fn set(&self) -> Pin<T>;
    fn map_unchecked_mut<U>(self, f: fn(T) -> U) -> Pin<U>;
}
pub struct ManuallyDrop<T>;
impl<T> ManuallyDrop<T> {
    fn new(value: T) -> ManuallyDrop<T>; fn into_inner(this: ManuallyDrop<T>) -> T; fn take(this: ManuallyDrop<T>) -> T;
    fn __deref(&self) -> T;
}
pub struct AssertUnwindSafe<T>(T);
impl<T> AssertUnwindSafe<T> { fn __deref(&self) -> T; }
pub struct Reverse<T>(T);
pub struct MaybeUninit<T>;
impl<T> MaybeUninit<T> {
    fn new(value: T) -> MaybeUninit<T>;
    fn assume_init(&self) -> T; fn assume_init_ref(&self) -> T; fn assume_init_mut(&self) -> T;
    fn assume_init_read(&self) -> T; fn write(&self) -> T;
    fn as_ptr(&self) -> __Pointer<T>; fn as_mut_ptr(&self) -> __Pointer<T>;
}
pub struct __Pointer<T> { __pointee: T }
impl<T> __Pointer<T> {
    fn as_ref(&self) -> Option<T>; fn as_mut(&self) -> Option<T>;
    fn add(&self) -> __Pointer<T>; fn sub(&self) -> __Pointer<T>; fn offset(&self) -> __Pointer<T>;
    fn cast_mut(&self) -> __Pointer<T>; fn cast_const(&self) -> __Pointer<T>;
    fn read(&self) -> T;
    fn cast<U>(self) -> __Pointer<U>;
}
pub struct NonNull<T>;
impl<T> NonNull<T> {
    fn new(raw: __Pointer<T>) -> Option<NonNull<T>>; fn new_unchecked(raw: __Pointer<T>) -> NonNull<T>;
    fn from(value: T) -> NonNull<T>; fn cast<U>(self) -> NonNull<U>;
    fn as_ref(&self) -> T; fn as_mut(&self) -> T;
    fn as_ptr(&self) -> __Pointer<T>;
}
pub struct AtomicPtr<T>;
impl<T> AtomicPtr<T> {
    fn load(&self) -> __Pointer<T>; fn swap(&self) -> __Pointer<T>;
}

pub struct Cell<T>;
impl<T> Cell<T> {
    fn new(value: T) -> Cell<T>;
    fn get(&self) -> T; fn get_mut(&self) -> T; fn take(&self) -> T; fn replace(&self) -> T;
    fn into_inner(&self) -> T;
}
pub struct UnsafeCell<T>;
impl<T> UnsafeCell<T> {
    fn new(value: T) -> UnsafeCell<T>; fn get(&self) -> __Pointer<T>;
    fn get_mut(&self) -> T; fn into_inner(&self) -> T;
}
pub struct RefCell<T>;
impl<T> RefCell<T> {
    fn new(value: T) -> RefCell<T>;
    fn borrow(&self) -> Ref<T>; fn borrow_mut(&self) -> Ref<T>;
    fn try_borrow(&self) -> Result<Ref<T>>; fn try_borrow_mut(&self) -> Result<Ref<T>>;
    fn get_mut(&self) -> T; fn take(&self) -> T; fn replace(&self) -> T; fn into_inner(&self) -> T;
}
pub struct Ref<T> { __pointee: T }
impl<T> Ref<T> { fn __deref(&self) -> T; }
pub type RefMut<T> = Ref<T>;
pub type MutexGuard<T> = Ref<T>;
pub type RwLockReadGuard<T> = Ref<T>;
pub type RwLockWriteGuard<T> = Ref<T>;
pub struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Mutex<T>;
    fn lock(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn try_lock(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn read(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn write(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn try_read(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn try_write(&self) -> Result<Ref<T>, PoisonError<Ref<T>>>;
    fn get_mut(&self) -> Result<T>; fn into_inner(&self) -> Result<T>;
}
pub type RwLock<T> = Mutex<T>;
pub type LockResult<T> = Result<T, PoisonError<T>>;
pub type TryLockResult<T> = Result<T>;
pub struct PoisonError<T>;
impl<T> PoisonError<T> { fn into_inner(self) -> T; }
pub struct Condvar;
impl Condvar {
    fn wait<G>(&self, guard: G) -> Result<G>;
    fn wait_timeout<G>(&self, guard: G, time: Duration) -> Result<(G, WaitTimeoutResult)>;
}
pub mod parking_lot {
    pub struct Mutex<T>;
    impl<T> Mutex<T> {
        fn new(value: T) -> Mutex<T>;
        fn lock(&self) -> Ref<T>; fn read(&self) -> Ref<T>; fn write(&self) -> Ref<T>;
        fn try_lock(&self) -> Option<Ref<T>>; fn try_read(&self) -> Option<Ref<T>>;
        fn try_write(&self) -> Option<Ref<T>>;
        fn get_mut(&self) -> T; fn into_inner(&self) -> T;
    }
    pub type RwLock<T> = Mutex<T>;
}
pub struct OnceCell<T>;
impl<T> OnceCell<T> {
    fn get(&self) -> Option<T>; fn get_mut(&self) -> Option<T>; fn take(&self) -> Option<T>;
    fn get_or_init<F>(&self, f: F) -> T; fn get_or_try_init<F>(&self, f: F) -> Result<T>;
}
pub type OnceLock<T> = OnceCell<T>;
pub type Lazy<T> = Ref<T>;
pub type LazyLock<T> = Ref<T>;
pub type LazyCell<T> = Ref<T>;
pub struct LocalKey<T>;
impl<T> LocalKey<T> {
    fn with<R>(&self, f: fn(T) -> R) -> R;
    fn try_with<R>(&self, f: fn(T) -> R) -> Result<R>;
}
pub mod mpsc {
    pub struct Sender<T>;
    pub struct Receiver<T>;
    impl<T> Receiver<T> {
        fn recv(&self) -> Result<T>; fn try_recv(&self) -> Result<T>; fn recv_timeout(&self) -> Result<T>;
        fn iter(&self) -> Iter<T>; fn try_iter(&self) -> Iter<T>;
        fn __item(&self) -> T;
    }
    pub fn channel<T>() -> (Sender<T>, Receiver<T>);
}
pub mod thread {
    pub struct JoinHandle<T>;
    impl<T> JoinHandle<T> { fn join(self) -> Result<T>; }
    pub fn spawn<T>(f: fn() -> T) -> JoinHandle<T>;
}
pub mod mem {
    pub fn replace<T>(place: T, value: T) -> T;
    pub fn take<T>(place: T) -> T;
}
pub mod ptr {
    pub fn read<T>(from: __Pointer<T>) -> T;
}
pub mod cmp {
    pub fn min<T>(one: T, other: T) -> T;
    pub fn max<T>(one: T, other: T) -> T;
}
pub mod iter {
    pub fn once<T>(item: T) -> Iter<T>;
    pub fn repeat<T>(item: T) -> Iter<T>;
    pub fn from_fn<T>(f: fn() -> Option<T>) -> Iter<T>;
}
pub mod panic {
    pub fn catch_unwind<T>(f: fn() -> T) -> Result<T>;
}

pub struct __Slice<T>;
impl<T> __Slice<T> {
    fn __index(&self) -> T; fn __item(&self) -> T;
    fn iter(&self) -> Iter<T>; fn iter_mut(&self) -> Iter<T>; fn into_iter(&self) -> Iter<T>;
    fn get(&self) -> Option<T>; fn get_mut(&self) -> Option<T>; fn first(&self) -> Option<T>;
    fn first_mut(&self) -> Option<T>; fn last(&self) -> Option<T>; fn last_mut(&self) -> Option<T>;
    fn get_unchecked(&self) -> T; fn get_unchecked_mut(&self) -> T;
    fn to_vec(&self) -> Vec<T>; fn into_vec(&self) -> Vec<T>; fn to_owned(&self) -> Vec<T>;
    fn as_slice(&self) -> __Slice<T>; fn as_mut_slice(&self) -> __Slice<T>; fn as_ref(&self) -> __Slice<T>;
    fn as_mut(&self) -> __Slice<T>;
    fn as_ptr(&self) -> __Pointer<T>; fn as_mut_ptr(&self) -> __Pointer<T>;
    fn chunks(&self) -> Iter<__Slice<T>>; fn chunks_mut(&self) -> Iter<__Slice<T>>;
    fn chunks_exact(&self) -> Iter<__Slice<T>>; fn windows(&self) -> Iter<__Slice<T>>;
    fn split_at(&self) -> (__Slice<T>, __Slice<T>); fn split_at_mut(&self) -> (__Slice<T>, __Slice<T>);
    fn split_first(&self) -> Option<(T, __Slice<T>)>; fn split_last(&self) -> Option<(T, __Slice<T>)>;
    fn sort_by_key(&self, f: fn(T)); fn sort_unstable_by_key(&self, f: fn(T));
    fn binary_search_by(&self, f: fn(T)); fn binary_search_by_key(&self, f: fn(T));
    fn partition_point(&self, f: fn(T));
    fn sort_by(&self, f: fn(T, T)); fn sort_unstable_by(&self, f: fn(T, T));
}
#[derive(Clone)]
pub struct Vec<T>;
impl<T> Vec<T> {
    fn new() -> Vec<T>; fn with_capacity(capacity: usize) -> Vec<T>;
    fn __deref(&self) -> __Slice<T>; fn into_boxed_slice(&self) -> __Slice<T>;
    fn pop(&self) -> Option<T>; fn pop_front(&self) -> Option<T>; fn pop_back(&self) -> Option<T>;
    fn front(&self) -> Option<T>; fn front_mut(&self) -> Option<T>; fn back(&self) -> Option<T>;
    fn back_mut(&self) -> Option<T>; fn peek(&self) -> Option<T>;
    fn remove(&self) -> T; fn swap_remove(&self) -> T;
    fn drain(&self) -> Iter<T>;
    fn split_off(&self) -> Vec<T>;
    fn retain(&self, f: fn(T)); fn retain_mut(&self, f: fn(T)); fn dedup_by_key(&self, f: fn(T));
}
pub type BinaryHeap<T> = Vec<T>;
pub type LinkedList<T> = Vec<T>;
pub type ArrayVec<T> = Vec<T>;
pub type SmallVec<A> = A;
#[derive(Clone)]
pub struct VecDeque<T>;
impl<T> VecDeque<T> {
    fn new() -> VecDeque<T>; fn with_capacity(capacity: usize) -> VecDeque<T>;
    fn remove(&self, index: usize) -> Option<T>; fn __deref(&self) -> Vec<T>;
}
pub struct HashSet<T>;
impl<T> HashSet<T> {
    fn new() -> HashSet<T>;
    fn __item(&self) -> T;
    fn iter(&self) -> Iter<T>; fn into_iter(&self) -> Iter<T>; fn drain(&self) -> Iter<T>;
    fn difference(&self) -> Iter<T>; fn intersection(&self) -> Iter<T>; fn union(&self) -> Iter<T>;
    fn get(&self) -> Option<T>; fn take(&self) -> Option<T>; fn first(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn retain(&self, f: fn(T));
}
pub type BTreeSet<T> = HashSet<T>;
pub type IndexSet<T> = HashSet<T>;
pub type FxHashSet<T> = HashSet<T>;
pub struct HashMap<K, V>;
impl<K, V> HashMap<K, V> {
    fn new() -> HashMap<K, V>;
    fn __index(&self) -> V;
    fn __item(&self) -> (K, V);
    fn get(&self) -> Option<V>; fn get_mut(&self) -> Option<V>; fn remove(&self) -> Option<V>;
    fn insert(&self) -> Option<V>; fn swap_remove(&self) -> Option<V>; fn shift_remove(&self) -> Option<V>;
    fn iter(&self) -> Iter<(K, V)>; fn iter_mut(&self) -> Iter<(K, V)>; fn into_iter(&self) -> Iter<(K, V)>;
    fn drain(&self) -> Iter<(K, V)>; fn range(&self) -> Iter<(K, V)>;
    fn keys(&self) -> Iter<K>; fn into_keys(&self) -> Iter<K>;
    fn values(&self) -> Iter<V>; fn values_mut(&self) -> Iter<V>; fn into_values(&self) -> Iter<V>;
    fn entry(&self) -> Entry<K, V>;
    fn retain(&self, f: fn(K, V));
}
pub type BTreeMap<K, V> = HashMap<K, V>;
pub type IndexMap<K, V> = HashMap<K, V>;
pub type FxHashMap<K, V> = HashMap<K, V>;
pub enum Entry<K, V> { Occupied(Entry<K, V>), Vacant(Entry<K, V>) }
impl<K, V> Entry<K, V> {
    fn or_insert(&self) -> V; fn or_insert_with(&self) -> V; fn or_default(&self) -> V; fn get(&self) -> V;
    fn get_mut(&self) -> V; fn into_mut(&self) -> V; fn insert(&self) -> V; fn remove(&self) -> V;
    fn and_modify(self, f: fn(V)) -> Entry<K, V>;
}

pub struct Range<T> { start: T, end: T }
impl<T> Iterator for Range<T> { type Item = T; }
pub struct RangeInclusive<T>;
impl<T> Iterator for RangeInclusive<T> { type Item = T; }

// Every iterator: an adapter's own type is of no interest.
pub struct Iter<T>;
pub type IterMut<T> = Iter<T>;
pub type IntoIter<T> = Iter<T>;
pub type Drain<T> = Iter<T>;
pub type Peekable<I> = I;
impl<T> Iterator for Iter<T> { type Item = T; }
impl<T> IntoIterator for Iter<T> { type Item = T; }
impl<T> IntoIterator for Vec<T> { type Item = T; }
impl<T> IntoIterator for __Slice<T> { type Item = T; }
impl<T> IntoIterator for Option<T> { type Item = T; }
impl<T> Iter<T> {
    fn rev(&self) -> Iter<T>; fn cloned(&self) -> Iter<T>; fn copied(&self) -> Iter<T>;
    fn skip(&self) -> Iter<T>; fn take(&self) -> Iter<T>; fn step_by(&self) -> Iter<T>;
    fn chain(&self) -> Iter<T>; fn cycle(&self) -> Iter<T>; fn fuse(&self) -> Iter<T>;
    fn peekable(&self) -> Iter<T>; fn by_ref(&self) -> Iter<T>;
    fn next_back(&self) -> Option<T>; fn last(&self) -> Option<T>; fn nth(&self) -> Option<T>;
    fn min(&self) -> Option<T>; fn max(&self) -> Option<T>; fn peek(&self) -> Option<T>;
    fn enumerate(&self) -> Iter<(usize, T)>;
    fn collect_vec(&self) -> Vec<T>;
    fn filter(&self, f: fn(T)) -> Iter<T>; fn inspect(&self, f: fn(T)) -> Iter<T>;
    fn skip_while(&self, f: fn(T)) -> Iter<T>; fn take_while(&self, f: fn(T)) -> Iter<T>;
    fn find(&self, f: fn(T)) -> Option<T>; fn rfind(&self, f: fn(T)) -> Option<T>;
    fn min_by_key(&self, f: fn(T)) -> Option<T>; fn max_by_key(&self, f: fn(T)) -> Option<T>;
    fn next_if(&self, f: fn(T)) -> Option<T>;
    fn any(&self, f: fn(T)) -> bool; fn all(&self, f: fn(T)) -> bool; fn position(&self, f: fn(T)) -> bool;
    fn rposition(&self, f: fn(T)) -> bool; fn for_each(&self, f: fn(T)) -> bool;
    fn try_for_each(&self, f: fn(T)) -> bool;
    fn partition(&self, f: fn(T)) -> (Vec<T>, Vec<T>);
    fn min_by(self, f: fn(T, T)) -> Option<T>; fn max_by(self, f: fn(T, T)) -> Option<T>;
    fn reduce(self, f: fn(T, T)) -> Option<T>;
    fn map<U>(self, f: fn(T) -> U) -> Iter<U>;
    fn filter_map<U>(self, f: fn(T) -> Option<U>) -> Iter<U>;
    fn map_while<U>(self, f: fn(T) -> Option<U>) -> Iter<U>;
    fn find_map<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
    fn flat_map<U: IntoIterator>(self, f: fn(T) -> U) -> Iter<U::Item>;
    fn zip<U: IntoIterator>(self, other: U) -> Iter<(T, U::Item)>;
    fn fold<U>(self, first: U, f: fn(U, T) -> U) -> U;
    fn collect<C>(self) -> Vec<T>;
}
impl<T: IntoIterator> Iter<T> { fn flatten(self) -> Iter<T::Item>; }

pub fn __vec<T>(first: T) -> Vec<T>;
pub fn __format() -> String;
pub fn __dbg<T>(value: T) -> T;
pub fn __pin<T>(value: T) -> Pin<T>;
pub fn __addr_of<T>(place: T) -> __Pointer<T>;
pub fn __addr_of_mut<T>(place: T) -> __Pointer<T>;
pub fn __ready<T>(poll: Poll<T>) -> T;
pub fn __try<T, E>(result: Result<T, E>) -> T;

// Methods so common that a receiver of unknown type is likelier to be a standard one.
trait __Common {
    fn len(&self); fn is_empty(&self); fn push(&self); fn push_str(&self); fn push_back(&self);
    fn extend(&self); fn clear(&self); fn contains(&self); fn contains_key(&self); fn is_some(&self);
    fn is_none(&self); fn is_ok(&self); fn is_err(&self);
    fn fmt(&self); fn eq(&self); fn cmp(&self); fn partial_cmp(&self); fn hash(&self); fn kind(&self);
    fn store(&self); fn send(&self); fn flush(&self); fn write_all(&self); fn write_str(&self);
    fn finish(&self); fn field(&self); fn count(&self); fn sum(&self);
    fn starts_with(&self); fn ends_with(&self); fn trim(&self); fn split(&self); fn chars(&self);
    fn bytes(&self); fn as_bytes(&self); fn join(&self); fn wake(&self);
}
