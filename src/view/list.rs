//! One value for each dimension, without allocating.

use layout_core::{each, in_place, tri};

use super::{MAX_RANK, ViewErrorKind};

pub(super) type List<T> = in_place::List<T, MAX_RANK>;

/// `items` as a list, whose unused places hold 0.
pub(super) const fn list_of(items: &[usize]) -> Result<List<usize>, ViewErrorKind> {
    let mut list = List::new(0);
    each!(i in 0, items.len() => { tri!(try_push(&mut list, items[i])) });
    Ok(list)
}

pub(super) const fn try_push<T: Copy>(list: &mut List<T>, item: T) -> Result<(), ViewErrorKind> {
    if list.len == MAX_RANK {
        refuse!(TooManyLeaves);
    }
    list.push(item);
    Ok(())
}
