package shop

import kotlin.math.max

/** Prices in €. /* nested */ */
data class Basket<T : Any>(val items: List<T>, var size: Int = 0) : Runnable {
    override fun run() {
        val label = "crème ${items.size} $size"
        items.map { it.toString() }
            .forEach(::println)
        when (size) { 0 -> return; else -> max(label.length, 1) }
    }
}
