// The built-in containers and, for a machine without Go, the standard generics through which types flow.
// A name such as slices_Clone stands for that member of that package.
package builtin

type _slice[V any] struct{}
type _map[K, V any] struct{}
type _channel[V any] struct{}

type any = interface{}
type error interface{ Error() string }

func append[S any](s S, more ...any) S
func min[T any](values ...T) T
func max[T any](values ...T) T

type fmt_Stringer interface{ String() string }
type io_Reader interface{ Read(p []byte) (int, error) }
type io_Writer interface{ Write(p []byte) (int, error) }
type io_Closer interface{ Close() error }

type iter_Seq[V any] func(yield func(V) bool)
type iter_Seq2[K, V any] func(yield func(K, V) bool)

func iter_Pull[V any](seq iter_Seq[V]) (func() (V, bool), func())

func slices_All[E any](s []E) iter_Seq2[int, E]
func slices_AppendSeq[S any](s S, seq any) S
func slices_Backward[E any](s []E) iter_Seq2[int, E]
func slices_Chunk[S any](s S, n int) iter_Seq[S]
func slices_Clip[S any](s S) S
func slices_Clone[S any](s S) S
func slices_Collect[E any](seq iter_Seq[E]) []E
func slices_Compact[S any](s S) S
func slices_CompactFunc[S any](s S, equal any) S
func slices_Concat[S any](all ...S) S
func slices_Delete[S any](s S, i, j int) S
func slices_DeleteFunc[S any](s S, test any) S
func slices_Grow[S any](s S, n int) S
func slices_Insert[S any](s S, i int, more ...any) S
func slices_Max[E any](s []E) E
func slices_MaxFunc[E any](s []E, compare any) E
func slices_Min[E any](s []E) E
func slices_MinFunc[E any](s []E, compare any) E
func slices_Replace[S any](s S, i, j int, more ...any) S
func slices_Sorted[E any](seq iter_Seq[E]) []E
func slices_SortedFunc[E any](seq iter_Seq[E], compare any) []E
func slices_SortedStableFunc[E any](seq iter_Seq[E], compare any) []E
func slices_Values[E any](s []E) iter_Seq[E]

func maps_All[K, V any](m map[K]V) iter_Seq2[K, V]
func maps_Clone[M any](m M) M
func maps_Collect[K, V any](seq iter_Seq2[K, V]) map[K]V
func maps_Keys[K, V any](m map[K]V) iter_Seq[K]
func maps_Values[K, V any](m map[K]V) iter_Seq[V]

func cmp_Or[T any](values ...T) T
func errors_AsType[E any](err error) (E, bool)
func sync_OnceValue[T any](f func() T) func() T
func sync_OnceValues[A, B any](f func() (A, B)) func() (A, B)

type atomic_Pointer[T any] interface {
	Load() *T
	Swap(next *T) *T
}
type weak_Pointer[T any] interface{ Value() *T }
type unique_Handle[T any] interface{ Value() T }
