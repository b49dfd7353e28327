//! The formats, a module each, and the writing of a file.

pub(super) mod file;
pub(super) mod latex;
#[cfg(feature = "pdf")]
pub(super) mod pdf;
#[cfg(feature = "png")]
pub(super) mod png;
pub(super) mod svg;
pub(super) mod terminal;

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// The items by rising key, so that a style is stated once and wide pens draw last.
fn grouped<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> BTreeMap<K, Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    for (key, item) in items {
        groups.entry(key).or_default().push(item);
    }
    groups
}
