// Stands in for React, Vue and their stores where their types are not installed. It lists only what
// a workspace's own types flow through.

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
  function shallowReactive<T>(object: T): T;
}

// Vue's compiler provides these without an import.
declare function defineProps<T>(options?: T): T;
declare function withDefaults<T>(props: T, defaults?: unknown): T;

declare module "zustand" {
  type Creator<T> = (set: (next: Partial<T> | ((state: T) => any)) => void, get: () => T) => T;
  interface StoreApi<T> {
    getState(): T;
    getInitialState(): T;
    setState(next: (state: T) => any): void;
    setState(next: Partial<T>): void;
    subscribe(listener: (state: T, previous: T) => void): () => void;
  }
  interface BoundStore<T> extends StoreApi<T> {
    (): T;
    <U>(selector: (state: T) => U, equal?: any): U;
  }
  function create<T>(creator: Creator<T>): BoundStore<T>;
  function create<T>(): (creator: Creator<T>) => BoundStore<T>;
  function createStore<T>(creator: Creator<T>): StoreApi<T>;
  function createStore<T>(): (creator: Creator<T>) => StoreApi<T>;
  function useStore<T, U>(store: StoreApi<T>, selector: (state: T) => U): U;
  function persist<T>(creator: Creator<T>, options?: any): Creator<T>;
  function devtools<T>(creator: Creator<T>, options?: any): Creator<T>;
  function immer<T>(creator: Creator<T>): Creator<T>;
  function subscribeWithSelector<T>(creator: Creator<T>): Creator<T>;
  function combine<S, T>(state: S, creator: Creator<T>): Creator<S & T>;
}

declare module "pinia" {
  type Computed<G> = { [K in keyof G]: G[K] extends (...all: any[]) => infer R ? R : any };
  interface Options<S, G, A> {
    state?: () => S;
    getters?: { [name: string]: (state: S) => any } & G & ThisType<S & Computed<G>>;
    actions?: A & ThisType<S & A & Computed<G>>;
  }
  function defineStore<T>(id: string, setup: () => T, options?: any): (pinia?: any) => T;
  function defineStore<S, G, A>(id: string, options: Options<S, G, A>): (pinia?: any) => S & A & Computed<G>;
  function defineStore<S, G, A>(options: Options<S, G, A>): (pinia?: any) => S & A & Computed<G>;
  function storeToRefs<T>(store: T): { [K in keyof T]: { value: T[K] } };
}
