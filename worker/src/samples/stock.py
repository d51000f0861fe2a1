"""Counts what the café holds."""
from dataclasses import dataclass
import os.path as paths


@dataclass
class Stock(dict):
    größe: int = 0

    async def take(self, name: str, *rest, count=1) -> list[str]:
        if (left := self.get(name)) is None:  # sold out
            raise KeyError(f"{name!r:>{count}} 🍮")
        for each in rest:
            with open(paths.join(each, r"\d")) as file:
                yield [line for line in file if line]
        return lambda: left - \
            count
