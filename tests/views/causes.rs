//! Whether a refusal names a mistake that a step has, from its arguments and the shape alone.

use layout_dsl::view::ViewErrorKind as Kind;

use crate::chain::Step;

/// Whether `kind`, with its numbers, is true of `step` on a view of this `shape`.
pub(crate) fn is_mistake(step: &Step, shape: &[usize], kind: Kind) -> bool {
    let rank = shape.len();
    if let Kind::NoSuchDim { dim, rank: named } = kind {
        return named == rank && dim >= rank && dims(step).contains(&dim);
    }
    match *step {
        Step::Slice { dim, step: 0, .. } if kind == (Kind::ZeroStep { dim }) => true,
        Step::Slice { dim, start, end, .. } => shape.get(dim).is_some_and(|&extent| {
            start >= end.min(extent) && kind == Kind::EmptySlice { dim, start, end, extent }
        }),
        Step::Permute(ref dims) => match kind {
            Kind::RepeatedDim { dim } => dims.iter().filter(|&&named| named == dim).count() > 1,
            _ => dims.len() != rank && kind == Kind::RankMismatch { found: dims.len(), rank },
        },
        Step::Broadcast(_, 0) if kind == (Kind::BadExtent { extent: 0 }) => true,
        Step::Broadcast(dim, _) | Step::Squeeze(dim) => shape
            .get(dim)
            .is_some_and(|&extent| extent != 1 && kind == Kind::NotUnit { dim, extent }),
        Step::Flatten(start_dim, end_dim) => {
            start_dim >= end_dim && kind == Kind::BadRange { start_dim, end_dim }
        }
        Step::Expand(dim) => dim > rank && kind == Kind::NoSuchPlace { dim, rank },
        Step::Select(dim, index) | Step::DynamicSelect(dim, index) => {
            shape.get(dim).is_some_and(|&extent| {
                index >= extent && kind == Kind::BadIndex { dim, index, extent }
            })
        }
        Step::ReshapeDim(dim, ref extents) => {
            shape.get(dim).is_some_and(|&size| is_bad_split(size, extents, kind))
        }
        Step::Reshape(ref extents) => {
            let extents = Vec::from_iter(extents.iter().map(|&extent| extent as isize));
            is_bad_split(shape.iter().product(), &extents, kind)
        }
        Step::Rearrange(ref pattern, ref sizes) => is_bad_pattern(pattern, sizes, shape, kind),
    }
}

/// The dimensions that must exist.
fn dims(step: &Step) -> Vec<usize> {
    match *step {
        Step::Slice { dim, .. }
        | Step::Broadcast(dim, _)
        | Step::ReshapeDim(dim, _)
        | Step::Squeeze(dim)
        | Step::Select(dim, _)
        | Step::DynamicSelect(dim, _) => vec![dim],
        Step::Flatten(first, last) => vec![first, last],
        Step::Permute(ref dims) => dims.clone(),
        Step::Expand(_) | Step::Reshape(_) | Step::Rearrange(..) => vec![],
    }
}

/// Whether `kind` is why `size` elements cannot take these extents, of which -1 is inferred.
fn is_bad_split(size: usize, extents: &[isize], kind: Kind) -> bool {
    let product = extents.iter().map(|extent| extent.unsigned_abs()).product();
    match kind {
        Kind::BadExtent { extent } => extent < 1 && extent != -1 && extents.contains(&extent),
        Kind::TwoInferred { first, second } => {
            first < second && [extents[first], extents[second]] == [-1; 2]
        }
        _ if extents.contains(&-1) => {
            !size.is_multiple_of(product) && kind == Kind::NotDivisible { size, product }
        }
        _ => size != product && kind == Kind::SizeMismatch { size, product },
    }
}

/// The names in each dimension of one side of a pattern.
fn groups(side: &str) -> Vec<Vec<&str>> {
    let (mut groups, mut is_open) = (Vec::<Vec<&str>>::new(), false);
    for word in side.split_whitespace() {
        if !is_open {
            groups.push(vec![]);
        }
        is_open = (is_open || word.starts_with('(')) && !word.ends_with(')');
        groups.last_mut().unwrap().push(word.trim_matches(['(', ')']));
    }
    groups
}

fn is_bad_pattern(pattern: &str, sizes: &[(String, usize)], shape: &[usize], kind: Kind) -> bool {
    let is_balanced = pattern.matches('(').count() == pattern.matches(')').count();
    let Some((left, right)) = pattern.split_once("->").filter(|_| is_balanced) else {
        return matches!(kind, Kind::Syntax { .. });
    };
    let sides = [left, right].map(groups);
    let counts = |name: &str| {
        sides.each_ref().map(|side| side.iter().flatten().filter(|&&used| used == name).count())
    };
    let size_of = |name: &str| sizes.iter().find(|size| size.0 == name).map(|size| size.1 as isize);
    let extents =
        |group: &[&str]| Vec::from_iter(group.iter().map(|name| size_of(name).unwrap_or(-1)));
    match kind {
        Kind::RankMismatch { found, rank } => {
            found != rank && (found, rank) == (sides[0].len(), shape.len())
        }
        Kind::RepeatedName { name } => counts(name.as_str()).iter().any(|&count| count > 1),
        Kind::UnmatchedName { name } => matches!(counts(name.as_str()), [0, (1..)] | [(1..), 0]),
        Kind::UnusedSize { name } => {
            counts(name.as_str())[0] == 0 && size_of(name.as_str()).is_some()
        }
        Kind::MissingSize { dim, .. } => {
            extents(&sides[0][dim]).iter().filter(|&&extent| extent == -1).count() > 1
        }
        _ => sides[0]
            .iter()
            .zip(shape)
            .any(|(group, &size)| is_bad_split(size, &extents(group), kind)),
    }
}
