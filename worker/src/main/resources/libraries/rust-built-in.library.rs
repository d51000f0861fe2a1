// What the sources of the standard library do not say in so many words: the types that are built in,
// and the implementations that macros write or only the trait solver can read. It is never compiled.
// Names with two underscores are what the extractor calls for `?`, `[]`, `*` and macros.

pub use core::clone::Clone;
pub use core::default::Default;
pub use core::ops::{Range, RangeInclusive};
pub use std::thread::LocalKey;
pub use alloc::vec::Vec;
use core::iter::{Cloned, Copied, Flatten};
use core::pin::Pin;
use core::slice::{Iter, IterMut};
use core::task::Poll;

pub struct __Scalar;
pub struct str;
impl str {
    fn __split(&self) -> __Parts; fn __rsplit(&self) -> __Parts; fn __splitn(&self) -> __Parts; fn __rsplitn(&self) -> __Parts;
    fn __split_terminator(&self) -> __Parts; fn __rsplit_terminator(&self) -> __Parts; fn __matches(&self) -> __Parts;
}
pub struct __Parts;
impl Iterator for __Parts { type Item = str; }
impl DoubleEndedIterator for __Parts {}
pub struct __Slice<T>;
impl<T> __Slice<T> { fn __index(&self) -> T; fn __item(&self) -> T; }
pub struct __Pointer<T> { __pointee: T }
pub struct __Async<T>;
impl<T> core::future::Future for __Async<T> { type Output = T; }

impl<T> Option<T> { fn __try(self) -> T; }
impl<T, E> Result<T, E> { fn __try(self) -> T; }
impl<T, E> Poll<Result<T, E>> { fn __try(self) -> Poll<T>; }
impl<T, E> Poll<Option<Result<T, E>>> { fn __try(self) -> Poll<Option<T>>; }
impl<T> Pin<T> { fn __deref(&self) -> T; }

impl<T> Iterator for Iter<T> { type Item = T; }
impl<T> DoubleEndedIterator for Iter<T> {}
impl<T> ExactSizeIterator for Iter<T> {}
impl<T> Iterator for IterMut<T> { type Item = T; }
impl<T> DoubleEndedIterator for IterMut<T> {}
impl<T> ExactSizeIterator for IterMut<T> {}
impl<I: Iterator> Cloned<I> { type Item = I::Item; }
impl<I: Iterator> Copied<I> { type Item = I::Item; }
impl<I: Iterator> Flatten<I> { type Item = <I::Item as IntoIterator>::Item; }

// What pin-project gives a type.
impl<T> T { fn project(&self) -> T; fn project_ref(&self) -> T; }

pub fn __vec<T>(first: T) -> Vec<T>;
pub fn __format() -> String;
pub fn __write() -> Result<(), ()>;
pub fn __writeln() -> Result<(), ()>;
pub fn __dbg<T>(value: T) -> T;
pub fn __pin<T>(value: T) -> Pin<T>;
pub fn __addr_of<T>(place: T) -> __Pointer<T>;
pub fn __addr_of_mut<T>(place: T) -> __Pointer<T>;
pub fn __ready<T>(poll: Poll<T>) -> T;
pub fn __try<T, E>(result: Result<T, E>) -> T;
