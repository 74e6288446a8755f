// Until Kotlin 1.3 these functions gave null for an empty collection; since 1.7 they throw, or are gone.
// A result that has passed through Java may be used as nullable or not, so code of both ages compiles.
package botarena.former

import java.util.Optional

fun <T> either(value: T?) = Optional.ofNullable(value).orElse(null)

inline fun <T, R : Comparable<R>> Iterable<T>.minBy(selector: (T) -> R) = either(minByOrNull(selector))
inline fun <T, R : Comparable<R>> Iterable<T>.maxBy(selector: (T) -> R) = either(maxByOrNull(selector))
inline fun <T, R : Comparable<R>> Sequence<T>.minBy(selector: (T) -> R) = either(minByOrNull(selector))
inline fun <T, R : Comparable<R>> Sequence<T>.maxBy(selector: (T) -> R) = either(maxByOrNull(selector))
inline fun <T, R : Comparable<R>> Array<out T>.minBy(selector: (T) -> R) = either(minByOrNull(selector))
inline fun <T, R : Comparable<R>> Array<out T>.maxBy(selector: (T) -> R) = either(maxByOrNull(selector))
inline fun <K, V, R : Comparable<R>> Map<out K, V>.minBy(selector: (Map.Entry<K, V>) -> R) = either(minByOrNull(selector))
inline fun <K, V, R : Comparable<R>> Map<out K, V>.maxBy(selector: (Map.Entry<K, V>) -> R) = either(maxByOrNull(selector))
fun <T> Iterable<T>.minWith(comparator: Comparator<in T>) = either(minWithOrNull(comparator))
fun <T> Iterable<T>.maxWith(comparator: Comparator<in T>) = either(maxWithOrNull(comparator))
fun <T : Comparable<T>> Iterable<T>.min() = either(minOrNull())
fun <T : Comparable<T>> Iterable<T>.max() = either(maxOrNull())
fun <T : Comparable<T>> Sequence<T>.min() = either(minOrNull())
fun <T : Comparable<T>> Sequence<T>.max() = either(maxOrNull())
