//! Whether a refusal names a fault that the expression has, by the definitions and from its text.

use layout_dsl::{Error, ErrorKind as Kind, IntTuple, Layout, Value};

/// Whether `error` is a right way to refuse `expression`. If there are several faults, any will do.
pub(crate) fn is_cause(expression: &str, error: &Error) -> bool {
    let Some((name, operands)) = call(expression) else {
        return names_flaw(expression, error.kind()) == Some(true);
    };
    match operands.iter().find(|operand| operand.parse::<Value>().is_err()) {
        Some(operand) => is_cause(operand, error),
        None => error.operation() == Some(name) && is_fault(name, &operands, error.kind()),
    }
}

/// Whether `kind` is what is wrong with the text of a value, or `None` if no flaw is known in it.
pub(crate) fn names_flaw(text: &str, kind: Kind) -> Option<bool> {
    let text = text.replace([' ', '_'], "");
    if text.matches(['(', '<']).count() != text.matches([')', '>']).count() {
        return Some(matches!(kind, Kind::Syntax { .. }));
    }
    let (swizzle, layout) = text.rsplit_once('o').unwrap_or(("", &text));
    if let (true, &[bits, base, shift, ..]) = (swizzle.starts_with("Sw<"), &integers(swizzle)[..])
        && shift.abs() < bits
    {
        return Some(kind == Kind::BadSwizzle { bits, base, shift });
    }
    let (shape, stride) =
        layout.split_once(':').filter(|_| !layout.contains(char::is_alphabetic))?;
    let brackets = |tuple: &str| tuple.replace(|letter| !"(,)".contains(letter), "");
    let (unlike, extents) = (brackets(shape) != brackets(stride), integers(shape));
    (unlike || extents.iter().any(|&extent| extent < 1)).then(|| match kind {
        Kind::Incongruent { .. } => unlike,
        Kind::BadExtent { extent } => extent < 1 && extents.contains(&extent),
        _ => false,
    })
}

fn is_fault(name: &str, operands: &[&str], kind: Kind) -> bool {
    let first = || layout(operands[0]);
    let number = |place: usize| operands[place].parse::<i64>().unwrap();
    let rank = || first().rank();
    let in_some_mode = |fault: fn(&Layout, &Layout, Kind) -> bool| {
        in_some_mode(&first(), operands[1], kind, &|mode, tile| fault(mode, tile, kind))
    };
    match name {
        "composition" => in_some_mode(composition),
        "logical_divide" | "zipped_divide" | "tiled_divide" | "flat_divide" => in_some_mode(divide),
        "logical_product" | "zipped_product" | "tiled_product" | "flat_product" => {
            in_some_mode(|block, _, kind| product(block, kind))
        }
        "blocked_product" | "raked_product" => product(&first(), kind),
        "tile_to_shape" => match kind {
            Kind::TooManyModes { .. } => rank() > layout(operands[1]).rank(),
            Kind::NotDivisible { dividend, divisor } => {
                let sizes =
                    |layout: Layout| Vec::from_iter(layout.modes().map(|m| m.size() as i64));
                let mut pairs = sizes(layout(operands[1])).into_iter().zip(sizes(first()));
                dividend % divisor != 0 && pairs.any(|pair| pair == (dividend, divisor))
            }
            Kind::EqualOrders { order } => is_repeated(order, operands[2]),
            _ => product(&first(), kind),
        },
        "complement" => has_no_complement(&first(), kind)
            .unwrap_or(matches!(kind, Kind::ShortComplement { reach, bound } if reach < bound)),
        "left_inverse" => left_inverse(&first(), kind),
        "max_common_layout" | "max_common_vector" => match kind {
            Kind::VectorOutside { reach, size, .. } => {
                reach > size && size == first().size() as i64
            }
            _ => is_uneven(kind),
        },
        "upcast" => upcast(&first(), number(1), kind),
        "downcast" => downcast(&first(), number(1), kind),
        "coalesce" | "filter" => in_some_mode(|_, _, _| false),
        "append" | "prepend" => {
            kind == Kind::TooManyModes { found: rank(), limit: number(2) as usize }
                && rank() as i64 > number(2)
        }
        "size" | "cosize" | "rank" | "depth" | "select" | "replace" => {
            matches!(kind, Kind::NoSuchMode { mode, rank: found }
                if mode >= found && found == rank() && operands[1..].contains(&&*mode.to_string()))
        }
        "group" | "take" => {
            let [begin, end] = [1, 2].map(|place| number(place) as usize);
            kind == Kind::BadRange { begin, end, rank: rank() } && (begin >= end || end > rank())
        }
        "crd2idx" | "idx2crd" | "slice" | "slice_offset" => {
            misfit(operands[0], &layout(operands[1]).shape(), kind)
        }
        "make_ordered_layout" => {
            matches!(kind, Kind::EqualOrders { order } if is_repeated(order, operands[1]))
        }
        "shape_div" => matches!(kind, Kind::NeitherDivides { left, right }
            if left % right != 0 && right % left != 0 && integers(operands[0]).contains(&left)),
        // The definitions give no other operation a way to fail, but a report may.
        _ => !matches!(kind, Kind::WrongOperand { .. } | Kind::NeedsValue | Kind::Syntax { .. }),
    }
}

/// Whether the tiler is too long, or `fault` holds of a mode and the tile that the tiler gives it.
fn in_some_mode(
    whole: &Layout,
    tiler: &str,
    kind: Kind,
    fault: &dyn Fn(&Layout, &Layout) -> bool,
) -> bool {
    let Some(tilers) = entries(tiler) else { return tiler != "_" && fault(whole, &layout(tiler)) };
    let (found, limit) = (tilers.len(), whole.rank());
    found > limit && kind == Kind::TooManyModes { found, limit }
        || whole.modes().zip(tilers).any(|(mode, tiler)| in_some_mode(&mode, tiler, kind, fault))
}

/// Whether the kind is one of the walk's or the no-carry rule's, with numbers that do clash.
fn is_uneven(kind: Kind) -> bool {
    match kind {
        Kind::UnevenStep { step, extent } => step > extent && step % extent != 0,
        Kind::UnevenCount { count, step, extent, fit } => {
            count > fit && count % fit != 0 && fit == (extent - 1) / step.abs() + 1
        }
        Kind::Carry { got, wanted, .. } => got != wanted,
        Kind::BrokenRun { run, count } => (1..count).contains(&run),
        _ => false,
    }
}

fn composition(left: &Layout, right: &Layout, kind: Kind) -> bool {
    match kind {
        Kind::NoSuchMode { mode, rank } => right.has_coordinate_strides() && mode >= rank,
        Kind::UnevenStep { extent, .. } | Kind::UnevenCount { extent, .. }
            if !right.has_coordinate_strides() =>
        {
            is_uneven(kind) && left.coalesce().leaves().any(|leaf| leaf.extent == extent)
        }
        _ => is_uneven(kind) && left.leaf_count() > 1,
    }
}

fn divide(whole: &Layout, tile: &Layout, kind: Kind) -> bool {
    let size = whole.size() as i64;
    has_no_complement(tile, kind).unwrap_or_else(|| match first_hole(tile) {
        Some(index) if index < size => kind == Kind::LostElement { index, size },
        _ => composition(whole, tile, kind),
    })
}

fn product(block: &Layout, kind: Kind) -> bool {
    has_no_complement(block, kind).unwrap_or(is_uneven(kind))
}

/// For each moving leaf by rising stride: that stride, and the span of the leaf before it.
fn strides_and_spans(layout: &Layout) -> Vec<(i64, i64)> {
    let mut leaves = Vec::from_iter(layout.leaves().filter(|l| l.extent > 1 && l.stride != 0));
    leaves.sort_by_key(|leaf| leaf.stride);
    let spans = [1].into_iter().chain(leaves.iter().map(|leaf| leaf.extent * leaf.stride));
    leaves.iter().map(|leaf| leaf.stride).zip(spans).collect()
}

/// Whether `kind` is why the layout has no complement, or `None` if it has one.
fn has_no_complement(layout: &Layout, kind: Kind) -> Option<bool> {
    let (stride, span) = strides_and_spans(layout).into_iter().find(|pair| pair.0 < pair.1)?;
    Some(
        kind == if stride < 0 {
            Kind::NegativeStride { stride }
        } else {
            Kind::Overlap { stride, span }
        },
    )
}

/// The first offset that neither the layout nor a complement reaches.
fn first_hole(layout: &Layout) -> Option<i64> {
    let mut pairs = strides_and_spans(layout).into_iter();
    pairs.find(|(stride, span)| stride % span != 0).map(|(stride, span)| stride / span * span)
}

fn left_inverse(layout: &Layout, kind: Kind) -> bool {
    let overlaps = layout_dsl::analysis::is_injective(&layout.filter()) == Ok(false);
    let pairs = strides_and_spans(&layout.coalesce());
    let is_stride = |wanted: i64| pairs.iter().any(|&(stride, _)| stride == wanted);
    match kind {
        Kind::NegativeStride { stride } => stride < 0 && is_stride(stride),
        Kind::NoInverse { .. } | Kind::PossibleInverse => !overlaps,
        _ if !overlaps => false,
        Kind::Overlap { stride, span } => (1..span).contains(&stride) && is_stride(stride),
        Kind::Collision { .. } => true,
        _ => false,
    }
}

fn upcast(layout: &Layout, factor: i64, kind: Kind) -> bool {
    let odd = layout.leaves().find(|leaf| leaf.stride % factor != 0 && factor % leaf.stride != 0);
    match (odd, kind) {
        (Some(leaf), _) => kind == Kind::NeitherDivides { left: leaf.stride, right: factor },
        (None, Kind::CastCarry { reach, factor: named }) => named == factor && reach >= factor,
        _ => is_of_the_swizzle(layout, kind),
    }
}

fn downcast(layout: &Layout, factor: i64, kind: Kind) -> bool {
    let count = |stride: i64| layout.leaves().filter(|leaf| leaf.stride == stride).count();
    match (count(1), count(-1)) {
        (0, _) => kind == Kind::UnitStrides { found: 0 },
        (up, down) if up + down > 1 && factor > 1 => kind == Kind::UnitStrides { found: up + down },
        _ => is_of_the_swizzle(layout, kind),
    }
}

/// Whether a cast is refused for what the swizzle, its offset or its unit cannot follow.
fn is_of_the_swizzle(layout: &Layout, kind: Kind) -> bool {
    let clashes = match kind {
        Kind::NotDivisible { dividend, divisor } => dividend % divisor != 0,
        Kind::SwizzleSplitsElement { run, element } => run % element != 0,
        _ => false,
    };
    clashes && layout.swizzle().is_some()
}

/// Whether the coordinate nests unlike the shape in the way that `kind` says.
fn misfit(coordinate: &str, shape: &IntTuple, kind: Kind) -> bool {
    let Some(entries) = entries(coordinate) else { return false };
    match (entries.len(), shape.rank()) {
        (length, _) if shape.depth() == 0 => kind == Kind::TupleForInteger { length },
        (found, expected) if found != expected => kind == Kind::RankMismatch { found, expected },
        _ => entries.iter().zip(shape.modes()).any(|(entry, mode)| misfit(entry, &mode, kind)),
    }
}

fn is_repeated(number: i64, tuple: &str) -> bool {
    integers(tuple).iter().filter(|&&entry| entry == number).count() > 1
}

fn layout(text: &str) -> Layout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn integers(text: &str) -> Vec<i64> {
    let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}

/// The name and the operands of `name(a, b)`.
fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = text.split_at(text.find('(').filter(|&at| at > 0)?);
    let is_name = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_name.then_some(name).zip(entries(rest))
}

/// The entries of `(a, b)` or `<a, b>`, if the first bracket closes at the end.
fn entries(text: &str) -> Option<Vec<&str>> {
    let inside = text.strip_prefix(['(', '<'])?.strip_suffix([')', '>'])?;
    let (mut depth, mut stays_inside) = (0, true);
    let entries = Vec::from_iter(inside.split(|letter| {
        depth += i32::from("(<".contains(letter)) - i32::from(")>".contains(letter));
        stays_inside &= depth >= 0;
        depth == 0 && letter == ','
    }));
    (stays_inside && depth == 0).then(|| entries.into_iter().map(str::trim).collect())
}
