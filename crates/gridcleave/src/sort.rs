//! Sorting that is small where size counts.

/// Sorts by a key. Items with equal keys end up in any order.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn sort_by_key<T: Copy, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    items.sort_unstable_by_key(key);
}

#[cfg(target_family = "wasm")]
pub(crate) use shell_sort as sort_by_key;

/// Shell's sort (1959). Each use of the standard sort adds some 4 KB to a WebAssembly module, and of this some 200 bytes.
#[cfg(any(target_family = "wasm", test))]
pub(crate) fn shell_sort<T: Copy, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    // Gaps that grow by about 9/4, as Tokuda's do (1992).
    let mut gap = 1;
    while gap < items.len() / 3 {
        gap = 2 * gap + gap / 4 + 2;
    }
    while gap > 0 {
        for mut place in gap..items.len() {
            let item = items[place];
            let rank = key(&item);
            while place >= gap && rank < key(&items[place - gap]) {
                items[place] = items[place - gap];
                place -= gap;
            }
            items[place] = item;
        }
        gap = ((gap as u64 - 1) * 4 / 9) as usize;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn shell_sort_agrees_with_the_standard_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (0..300).chain([5_000, 60_000]) {
            let mut items = Vec::from_iter((0..len).map(|_| rng.usize(..=len)));
            let mut expected = items.clone();
            expected.sort_unstable();
            super::shell_sort(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
