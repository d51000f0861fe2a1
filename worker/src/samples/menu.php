<h1>Café</h1>
<?php
namespace Shop;

use Shop\Prices\{Euro, Pound as Sterling};

// One page of the menu.
final class Menu extends Page implements \Countable {
    public function __construct(private readonly array $items = []) {}
    public function count(): int {
        $text = <<<END
          Crème {$this->items[0]} €
          END;
        return count(array_map(fn($item) => Euro::of("$item"), $this->items));
    }
}
?>
