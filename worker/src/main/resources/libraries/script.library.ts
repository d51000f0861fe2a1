// Stands in for React and Vue where their types are not installed. It lists only what a workspace's
// own types flow through.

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
