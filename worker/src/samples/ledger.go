package ledger

import (
	"fmt"
	str "strings"
)

// Ledger sums prices in €.
type Ledger[T any] struct {
	Größe   int `json:"size"`
	entries map[string][]T
}

func (l *Ledger[T]) Add(name string, values ...T) (n int, err error) {
	for i := range values {
		defer func() { n += i }()
	}
	if name = str.TrimSpace(name); name == "" {
		return 0, fmt.Errorf("no name: %c", 'é')
	}
	return
}
