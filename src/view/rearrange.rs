//! Splitting, permuting and merging in one step, by an einops pattern.

use layout_core::{each, tri};

use super::pattern::{self, Side};
use super::{List, MAX_RANK, TensorView, ViewErrorKind, reshape, try_push};
use crate::Quote;

impl TensorView<'_> {
    operations! {
        /// Splits the groups on the left of an einops `pattern`, permutes the names, and merges the
        /// groups on the right. Each side has a name or a group of names for each dimension.
        ///
        /// `fixed_sizes` gives the extents of all names but one in each group on the left. A size
        /// for a name outside a group is ignored.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let image = TensorView::new(&[128, 512, 64])?;
        /// let planes = image.rearrange("p (h w) c -> p c h w", &[("h", 32)])?;
        /// assert_eq!(planes.to_layout()?.to_string(), "(128,64,32,16):(32768,1,1024,64)");
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the pattern is malformed, its sides differ in their names, or a size is missing or
        /// belongs to no name; or as for [`reshape_dim`](Self::reshape_dim).
        rearrange / rearranged(&self, pattern: &str, fixed_sizes: &[(&str, usize)]) {
            let (source, destination) = tri!(pattern::parse(pattern));
            if source.rank != self.get_dim() {
                refuse!(RankMismatch { found: source.rank, rank: self.get_dim() });
            }
            let order = tri!(positions(&destination, &source));
            let places = tri!(positions(&source, &destination));
            let mut extents = tri!(self.extents(&source, fixed_sizes));
            keep_together(&source, &destination, places.as_slice(), &mut extents);
            // From the last dimension down, so that the numbers of those before it stay valid.
            let mut view = *self;
            each!(i in 0, source.rank => {
                let dim = source.rank - 1 - i;
                let (begin, end) = source.axes_of(dim);
                view = tri!(view.split(dim, extents.split_at(end).0.split_at(begin).1));
            });
            view = tri!(view.permuted(order.as_slice()));
            each!(i in 0, destination.rank => {
                let (begin, end) = destination.axes_of(destination.rank - 1 - i);
                if end - begin > 1 {
                    view = tri!(view.flattened(begin, end - 1));
                }
            });
            Ok(view)
        }
    }

    /// The extent of each name of the source.
    const fn extents(
        &self,
        source: &Side<'_>,
        sizes: &[(&str, usize)],
    ) -> Result<[usize; MAX_RANK], ViewErrorKind> {
        let (mut given, mut extents) = ([None; MAX_RANK], [1; MAX_RANK]);
        each!(i in 0, sizes.len() => {
            let (name, size) = (Quote::start_of(sizes[i].0), sizes[i].1);
            let Some(axis) = source.position(sizes[i].0) else { refuse!(UnusedSize { name }) };
            if matches!(given[axis].replace(size), Some(earlier) if earlier != size) {
                refuse!(RepeatedName { name });
            }
        });
        each!(dim in 0, source.rank => {
            let ((begin, end), mut unknown) = (source.axes_of(dim), None);
            each!(i in begin, end => {
                let axis = source.axes()[i];
                match (given[i], unknown) {
                    (Some(size), _) if axis.grouped => extents[i] = size,
                    (_, None) => unknown = Some(i - begin),
                    _ => refuse!(MissingSize { dim, name: Quote::start_of(axis.name) }),
                }
            });
            let group = extents.split_at_mut(end).0.split_at_mut(begin).1;
            tri!(reshape::infer(group, unknown, self.shape()[dim]));
        });
        Ok(extents)
    }
}

/// Where each name of `side` is in `other`.
const fn positions(side: &Side<'_>, other: &Side<'_>) -> Result<List<usize>, ViewErrorKind> {
    let mut positions = List::new(0);
    each!(i in 0, side.axes().len() => {
        let name = side.axes()[i].name;
        match other.position(name) {
            Some(position) => tri!(try_push(&mut positions, position)),
            None => refuse!(UnmatchedName { name: Quote::start_of(name) }),
        }
    });
    Ok(positions)
}

/// Gives the whole extent to the inner of two names that are neighbours in a group on both sides.
/// The result is the same, and a nested dimension is not cut where it need not be.
const fn keep_together(
    source: &Side<'_>,
    destination: &Side<'_>,
    places: &[usize],
    extents: &mut [usize; MAX_RANK],
) {
    let mut outer = 0;
    each!(inner in 1, places.len() => {
        if extents[inner] == 1 {
            continue;
        }
        let (from, to) = (places[outer], places[inner]);
        let mut together = from < to
            && source.axes()[outer].dim == source.axes()[inner].dim
            && destination.axes()[from].dim == destination.axes()[to].dim;
        each!(other in 0, places.len() => {
            together &= extents[other] == 1 || places[other] <= from || places[other] >= to;
        });
        if together {
            (extents[outer], extents[inner]) = (1, extents[outer] * extents[inner]);
        }
        outer = inner;
    });
}
