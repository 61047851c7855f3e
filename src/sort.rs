//! The sort for code that is not hot.

/// A stable sort by a whole number. The standard sorts add about 7 KB to the library for each type
/// of item, whereas every caller of this one shares a single sort of keys.
pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> i64) {
    items.sort_by_cached_key(number);
}
