//! What the CuTe DSL prints.

use super::atoms::element_bits;
use super::brackets::{find, term};
use super::cpp_print::period;
use super::search::has;
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of, syntax_error};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Word};
use crate::notation::{Token, Value};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        _ if to.ends_with(Word("o")) => Ok(None),
        [Word("ptr"), Symbol('<'), _] => {
            let call = to.call(tokens)?;
            let (layout, rest) = term(to.after_o(call.rest)?);
            pointer(to, call, layout).map(|()| Some(rest))
        }
        [Word("raw_ptr"), Symbol('('), _] => {
            let call = to.call(tokens)?;
            let [Int(_), Symbol(':')] = kinds(call.contents) else {
                return Err(to.expected("an address and `:`", &tokens[2..]));
            };
            let described = Call { contents: &call.contents[2..], ..call };
            if described.mentions("S") {
                // The swizzle would read the address, in a form that has not been seen printed.
                return Err(to.lost_origin(call.contents));
            }
            let (layout, rest) = term(to.after_o(call.rest)?);
            pointer(to, described, layout).map(|()| Some(rest))
        }
        [Word("tensor"), Symbol('<'), _] | [Word("Tensor"), Symbol('<'), Int(_)] => {
            let call = to.call(tokens)?;
            tensor(to, call.require::<1>("tensor<pointer o layout>")?[0])?;
            Ok(Some(call.rest))
        }
        // The heading of `print_tensor`, whose bracket closes only after the elements.
        [Word("tensor"), Symbol('('), _] => {
            let end = find(&tokens[2..], Symbol(',')).map_or(tokens.len(), |comma| comma + 2);
            if kinds(&tokens[end..]) == [Symbol(','), Word("data"), Symbol('='), End] {
                tensor(to, &tokens[2..end])?;
                return Ok(Some(&[]));
            }
            let call = to.call(tokens)?;
            tensor(to, call.require::<1>("tensor(pointer o layout)")?[0])?;
            Ok(Some(call.rest))
        }
        _ => Ok(None),
    }
}

/// `head o layout`, where the head is a pointer, an address or an origin.
#[inline]
fn tensor<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (head, layout) = tokens.split_at(find(tokens, Word("o")).unwrap_or(tokens.len()));
    let layout = to.after_o(layout)?;
    match kinds::<4>(head) {
        [Word("ptr" | "raw_ptr"), ..] => return to.sequence(tokens),
        [Int(_), Symbol('@'), Word(_), End] => {}
        _ if has(head, Word("smem_desc")) => {}
        _ => to.origin(head, Words::Names)?,
    }
    to.with_words(Words::Printed, layout)
}

/// A tensor whose pointer has an element type, an address space, an alignment and a swizzle. Only
/// a swizzle stays. In MLIR the layout stands among those.
#[inline]
pub(super) fn pointer<'t>(
    to: &mut Rewriter<'_, 't>,
    pointer: Call<'_, 't>,
    layout: Tokens<'_, 't>,
) -> Result<(), Error> {
    let (mut parts, mut alignment, mut swizzled) = (pointer.operands(), None, None);
    let element = parts.next().unwrap_or_default();
    let no_type = to.expected("an element type such as f16", element);
    let [Word(name), End] = kinds(element) else { return Err(no_type) };
    for part in parts {
        match kinds::<5>(part) {
            _ if span_of(part) == span_of(layout) => {}
            [Word(_), End, ..] | [Symbol('#'), ..] => {}
            [Word("align"), Symbol('<'), Int(bytes), Symbol('>'), End] => {
                alignment = Some((bytes, part))
            }
            [Word("S"), Symbol('<'), ..] => {
                let bits = element_bits(name).ok_or(no_type)?;
                to.sequence(part)?;
                to.push(Word("o"), span_of(part))?;
                to.byte_pointer(bits, span_of(element))?;
                to.push(Word("o"), span_of(part))?;
                let swizzle = to.call(part)?;
                let is_identity = kinds(swizzle.contents) == [Int(0)];
                swizzled =
                    period(swizzle).filter(|_| !is_identity).map(|period| (period, bits, part));
            }
            _ => return Err(to.expected("an address space, an alignment or a swizzle", part)),
        }
    }
    let start = to.len;
    to.has_pointer = true;
    to.with_words(Words::Printed, layout)?;
    let Some((period, bits, swizzle)) = swizzled else { return Ok(()) };
    // A tile of whole periods is an allocation, which the hardware needs aligned. Anything less is
    // a slice, and the swizzle reads the unknown place where that starts.
    let (bytes, place) = alignment.unwrap_or((1, swizzle));
    let is_whole = |value| match value {
        Value::Layout(layout) => {
            let used = layout.filter();
            crate::analysis::is_bijective(&used) == Ok(true)
                && i128::from(used.size) * i128::from(bits) % (8 * i128::from(period)) == 0
        }
        _ => false,
    };
    if bytes % period != 0 && !to.value(start, to.len).is_ok_and(is_whole) {
        let expected = "an alignment to the swizzle's period, as the offsets depend on where this \
            slice starts (paste the whole tile, and slice that)";
        return Err(syntax_error(expected, Token { span: span_of(place), ..place[0] }));
    }
    Ok(())
}

/// Puts `smem_ptr[..b] o` after each swizzle of `wgmma` or `tcgen05` that was written as `S<..>`.
/// The DSL shows those tiles as if the swizzle were on elements, and moves it to the pointer.
#[inline]
pub(super) fn swizzles_on_bytes(to: &mut Rewriter<'_, '_>) -> Result<(), Error> {
    for at in (0..to.len).rev() {
        let [Word("S"), _, Int(1..), _, Int(_), _, Int(_), _, Word("o"), Int(0), Word("o")] =
            kinds(&to.out[at..to.len])
        else {
            continue;
        };
        let Ok(Value::Swizzle(swizzle)) = to.value(at, at + 8) else { continue };
        let Some(row) = swizzle.tile_row_bytes() else { continue };
        let (start, span) = (at + 11, span_of(&to.out[at..at + 8]));
        let end = start + term(&to.out[start..to.len]).0.len();
        // The first leaf of such a tile runs along a row or across the rows.
        let by_rows = |value| {
            let Value::Layout(layout) = value else { return None };
            let (leaves, first) = (layout.tree.as_slice(), layout.tree.as_slice().first()?);
            let pitch = if first.stride == 1 { first.extent } else { first.stride };
            let bits = (8 * row).checked_div(pitch).filter(|bits| bits * pitch == 8 * row)?;
            (matches!(bits, 4..=64) && leaves.iter().any(|leaf| leaf.stride == pitch))
                .then_some(bits)
        };
        let bits =
            to.source.element_bits.map(i64::from).or_else(|| by_rows(to.value(start, end).ok()?));
        let expected = "`Sw<..> o` for a swizzle of elements, or `Sw<..> o smem_ptr[16b] o` with \
            their width for one of addresses";
        let bits = bits.ok_or_else(|| syntax_error(expected, Token { span, ..to.out[at] }))?;
        if bits != 8 {
            to.byte_pointer(bits, span)?;
            to.push(Word("o"), span)?;
            to.bring_forward(at + 9, 6);
        }
    }
    Ok(())
}
