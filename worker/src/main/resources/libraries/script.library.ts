// The standard types through which a workspace's own types flow. Members that give nothing of the
// workspace are listed only so that their names are not guessed to be the workspace's.
// $each is what a loop gives, $await what awaiting gives, and an index signature what indexing gives.

interface Iterable<T> { $each: T }
interface AsyncIterable<T> extends Iterable<T> {}
interface IteratorResult<T> { value: T; done: boolean }
interface Iterator<T> extends Iterable<T> {
  next(): IteratorResult<T>;
  map<U>(change: (item: T, index: number) => U): Iterator<U>;
  filter(test: (item: T, index: number) => unknown): Iterator<T>;
  forEach(use: (item: T, index: number) => void): void;
  find(test: (item: T, index: number) => unknown): T;
  toArray(): T[];
}
interface AsyncIterator<T> extends AsyncIterable<T> { next(): Promise<IteratorResult<T>> }
type IterableIterator<T> = Iterator<T>;
type Generator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;
type AsyncGenerator<T> = AsyncIterator<T>;

interface ArrayLike<T> extends Iterable<T> { [index: number]: T; length: number }
type ReadonlyArray<T> = Array<T>;
declare class Array<T> implements ArrayLike<T> {
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, change: (item: U, index: number) => V): V[];
  static of<U>(...items: U[]): U[];
  static isArray(value: unknown): value is Array;
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  concat(...items: (T | T[])[]): T[];
  slice(): T[];
  splice(start: number, count: number, ...items: T[]): T[];
  toSpliced(): T[];
  reverse(): T[];
  toReversed(): T[];
  fill(item: T): T[];
  with(index: number, item: T): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  filter(test: (item: T, index: number, all: T[]) => unknown): T[];
  find(test: (item: T, index: number, all: T[]) => unknown): T;
  findLast(test: (item: T, index: number, all: T[]) => unknown): T;
  findIndex(test: (item: T, index: number, all: T[]) => unknown): number;
  findLastIndex(test: (item: T, index: number, all: T[]) => unknown): number;
  some(test: (item: T, index: number, all: T[]) => unknown): boolean;
  every(test: (item: T, index: number, all: T[]) => unknown): boolean;
  forEach(use: (item: T, index: number, all: T[]) => void): void;
  map<U>(change: (item: T, index: number, all: T[]) => U): U[];
  flatMap<U>(change: (item: T, index: number, all: T[]) => U | U[]): U[];
  flat(): T;
  reduce(fold: (sum: T, item: T, index: number) => T): T;
  reduce<U>(fold: (sum: U, item: T, index: number) => U, first: U): U;
  reduceRight(fold: (sum: T, item: T, index: number) => T): T;
  reduceRight<U>(fold: (sum: U, item: T, index: number) => U, first: U): U;
  keys(): Iterator<number>;
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
  includes(item: T): boolean;
  indexOf(item: T): number;
  lastIndexOf(item: T): number;
  join(): string;
}

type ReadonlyMap<K, V> = Map<K, V>;
declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  size: number;
  get(key: K): V;
  set(key: K, value: V): this;
  has(key: K): boolean;
  delete(key: K): boolean;
  clear(): void;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  entries(): Iterator<[K, V]>;
  forEach(use: (value: V, key: K) => void): void;
}
declare class WeakMap<K, V> extends Map<K, V> {}

type ReadonlySet<T> = Set<T>;
declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  size: number;
  add(item: T): this;
  has(item: T): boolean;
  delete(item: T): boolean;
  clear(): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
  entries(): Iterator<[T, T]>;
  forEach(use: (item: T) => void): void;
}
declare class WeakSet<T> extends Set<T> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }

interface PromiseLike<T> {
  $await: T;
  then<U>(next?: (value: T) => U | PromiseLike<U>, recover?: (error: any) => unknown): Promise<U>;
}
declare class Promise<T> implements PromiseLike<T> {
  constructor(start: (resolve: (value: T) => void, reject: (error: any) => void) => void);
  static resolve<U>(value: U | PromiseLike<U>): Promise<U>;
  static all<U>(all: Iterable<U | PromiseLike<U>>): Promise<U[]>;
  static allSettled<U>(all: Iterable<U | PromiseLike<U>>): Promise<{ value: U }[]>;
  static race<U>(all: Iterable<U | PromiseLike<U>>): Promise<U>;
  static any<U>(all: Iterable<U | PromiseLike<U>>): Promise<U>;
  catch(recover: (error: any) => unknown): Promise<T>;
  finally(clean: () => void): Promise<T>;
}

interface Record<K, V> { [key: string]: V }
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;

declare class Object {
  static freeze<T>(object: T): T;
  static seal<T>(object: T): T;
  static preventExtensions<T>(object: T): T;
  static create<T>(prototype: T): T;
  static defineProperty<T>(object: T): T;
  static defineProperties<T>(object: T): T;
  static assign<T, U, V>(target: T, source?: U, other?: V): T & U & V;
  static keys(object: unknown): string[];
  static values<V>(object: Record<string, V>): V[];
  static entries<V>(object: Record<string, V>): [string, V][];
  static fromEntries<V>(entries: Iterable<[string, V]>): Record<string, V>;
  toString(): string;
  valueOf(): unknown;
  hasOwnProperty(key: string): boolean;
}
declare function structuredClone<T>(value: T): T;

declare class Function { name: string; call(): any; apply(): any; bind(): any }
declare class Boolean {}
declare class Number { toFixed(): string }
declare class RegExp { test(): boolean; exec(): string[]; source: string; flags: string; lastIndex: number }
declare class Error { name: string; message: string; stack: string; cause: unknown }
declare class String implements ArrayLike<string> {
  charAt(): string; charCodeAt(): number; slice(): string; substring(): string; substr(): string;
  trim(): string; toLowerCase(): string; toUpperCase(): string; padStart(): string; padEnd(): string;
  replace(): string; replaceAll(): string; repeat(): string; split(): string[]; match(): string[];
  startsWith(): boolean; endsWith(): boolean;
}

declare module "react" {
  type FunctionComponent<P> = (props: P) => unknown;
  type FC<P> = FunctionComponent<P>;
  type ComponentType<P> = FunctionComponent<P>;
  type PropsWithChildren<P> = P;
  interface RefObject<T> { current: T }
  type MutableRefObject<T> = RefObject<T>;
  interface Context<T> { $value: T; Provider: FunctionComponent<{ value: T }> }
  class Component<P, S> { props: P; state: S; setState(state: S): void }
  class PureComponent<P, S> extends Component<P, S> {}
  function memo<C>(component: C): C;
  function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => unknown): FunctionComponent<P>;
  function createContext<T>(value: T): Context<T>;
  function useContext<T>(context: Context<T>): T;
  function useState<T>(first: T | (() => T)): [T, (next: T | ((old: T) => T)) => void];
  function useReducer<S, A>(reduce: (state: S, action: A) => S, first: S): [S, (action: A) => void];
  function useRef<T>(first: T): RefObject<T>;
  function useMemo<T>(compute: () => T): T;
  function useCallback<F>(callback: F): F;
}

declare module "vue" {
  interface Ref<T> { value: T }
  type ComputedRef<T> = Ref<T>;
  function ref<T>(value: T): Ref<T>;
  function shallowRef<T>(value: T): Ref<T>;
  function computed<T>(compute: () => T): Ref<T>;
  function reactive<T>(object: T): T;
}

// Vue's compiler provides these without an import.
declare function defineProps<T>(options?: T): T;
declare function withDefaults<T>(props: T, defaults?: unknown): T;
