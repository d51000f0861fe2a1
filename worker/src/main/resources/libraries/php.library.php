<?php
// The standard types and functions through which a workspace's own types flow.

/** @template K @template V */
interface Traversable {}

/** @template K @template V @extends Traversable<K, V> */
interface Iterator extends Traversable {
    /** @return V */
    function current();
    /** @return K */
    function key();
    function next();
    function rewind();
    function valid();
}

/** @template K @template V @extends Traversable<K, V> */
interface IteratorAggregate extends Traversable {
    /** @return Iterator<K, V> */
    function getIterator();
}

/** @template K @template V */
interface ArrayAccess {
    /** @return V */
    function offsetGet($offset);
}

/** @template K @template V @implements Traversable<K, V> @implements ArrayAccess<K, V> */
class PhpArray implements Traversable, ArrayAccess {}

/** @template K @template V @implements Iterator<K, V> */
class Generator implements Iterator {}

/** @template K @template V @implements Iterator<K, V> @implements ArrayAccess<K, V> */
class ArrayIterator implements Iterator, ArrayAccess {
    /** @param array<K, V> $array */
    function __construct($array) {}
}

/** @template K @template V @implements IteratorAggregate<K, V> @implements ArrayAccess<K, V> */
class ArrayObject implements IteratorAggregate, ArrayAccess {}

/** @template K @template V @implements Iterator<int, K> @implements ArrayAccess<K, V> */
class SplObjectStorage implements Iterator, ArrayAccess {}

/** @template V @implements Iterator<int, V> @implements ArrayAccess<int, V> */
class SplDoublyLinkedList implements Iterator, ArrayAccess {
    /** @return V */
    function pop() {}
    /** @return V */
    function shift() {}
    /** @return V */
    function top() {}
}

/** @template V @extends SplDoublyLinkedList<V> */
class SplStack extends SplDoublyLinkedList {}

/** @template V @extends SplDoublyLinkedList<V> */
class SplQueue extends SplDoublyLinkedList {
    /** @return V */
    function dequeue() {}
}

interface BackedEnum {
    /** @return static[] */
    static function cases();
    static function from($value): static;
    static function tryFrom($value): static;
}

interface Countable {
    function count();
}

interface Throwable {
    function getMessage();
    function getCode();
    function getFile();
    function getLine();
    function getTrace();
    function getPrevious();
}

/** @template V @param array<V> $items @return V */
function array_pop($items) {}
/** @template V @param array<V> $items @return V */
function array_shift($items) {}
/** @template V @param array<V> $items @return V */
function current($items) {}
/** @template V @param array<V> $items @return V */
function end($items) {}
/** @template V @param array<V> $items @return V */
function next($items) {}
/** @template V @param array<V> $items @return V */
function reset($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_filter($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_merge($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_reverse($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_slice($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_unique($items) {}
/** @template V @param array<V> $items @return array<V> */
function array_values($items) {}
/** @template V @param Traversable<V> $iterator @return array<V> */
function iterator_to_array($iterator) {}
