# What no real library declares: typeshed leaves the meaning of Callable to each type checker.

class Callable[R, A, B, C]:
    def __call__(self, _a: A = ..., _b: B = ..., _c: C = ..., *_rest) -> R: ...

# The "..." in a type's brackets.
class ellipsis: ...
