//! Atoms' layouts by name, in any expression: `SM80_16x8x16_F32F16F16F32_TN.a`,
//! `SM75_U32x4_LDSM_N.src<16>`, `Layout_K_SW128_Atom<16>`.

use std::borrow::Cow;

use layout_dsl::atoms::catalogue::{self, Atom};
use layout_dsl::atoms::{AtomError, MmaAtom, Operand};
use layout_dsl::{ErrorKind, Layout, Value};

/// `text` with each atom's name replaced by its layout. `element_bits` stands in for a missing
/// `<16>`. Whatever else is wrong with the text is left for the notation to report.
pub(crate) fn expand(text: &str, element_bits: Option<u32>) -> Result<Cow<'_, str>, String> {
    let mut text = Cow::from(text);
    while let Err(error) = text.parse::<Value>()
        && let (ErrorKind::UnknownName { .. }, Some(span)) = (error.kind(), error.span())
    {
        let (part, rest) = split_part(&text[span.end..]);
        let (bits, rest) = split_width(rest);
        let entry = match catalogue::find(&text[span.clone()]) {
            Ok(entry) => entry,
            Err(AtomError::Unknown { .. }) if part.is_empty() && bits.is_none() => break,
            Err(error) => return Err(error.to_string()),
        };
        let layout = layout_of(&entry.atom(), &entry.name(), part, bits, element_bits)?;
        text = format!("{}{layout}{rest}", &text[..span.start]).into();
    }
    Ok(text)
}

/// Refuses `tv` if it is an MMA atom's operand, and `tile` has another number of rows. Its 1-D
/// coordinates would land on other elements than the instruction takes.
pub(crate) fn require_own_rows(tv: &str, tile: &Layout) -> Result<(), String> {
    let Some((name, part)) = tv.rsplit_once('.') else { return Ok(()) };
    let operand = Operand::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(part.trim()));
    let (Some(operand), Ok(atom), 2..) = (operand, name.parse::<MmaAtom>(), tile.rank()) else {
        return Ok(());
    };
    match (atom.operand_shape(operand), tile.modes().next().map(|mode| mode.size())) {
        ([rows, columns], Some(found)) if found != rows => Err(format!(
            "{} counts within a tile of {rows} x {columns}, and this one has {found} rows; cut it \
             down by writing ` o <{rows},{columns}>` after it",
            tv.trim()
        )),
        _ => Ok(()),
    }
}

/// The `a` of `.a`, and what follows.
fn split_part(text: &str) -> (&str, &str) {
    let Some(text) = text.trim_start().strip_prefix('.') else { return ("", text) };
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(text.len()))
}

/// The 16 of `<16>`, and what follows.
fn split_width(text: &str) -> (Option<u32>, &str) {
    let inside = text.trim_start().strip_prefix('<').and_then(|rest| rest.split_once('>'));
    let width = inside.and_then(|(bits, rest)| Some((Some(bits.trim().parse().ok()?), rest)));
    width.unwrap_or((None, text))
}

fn layout_of(
    atom: &Atom,
    name: &str,
    part: &str,
    written_bits: Option<u32>,
    element_bits: Option<u32>,
) -> Result<Layout, String> {
    let usage = || match atom {
        Atom::Mma(_) => format!("say which layout of the atom: {name}.a, .b, .c or .thread_ids"),
        Atom::Copy(_) => format!(
            "say which layout of the atom, and the bits of an element: {name}.src<16>, .dst<16>, \
             .ref<16> or .thread_ids"
        ),
        _ => format!("give the atom the bits of an element, as in {name}<16>"),
    };
    let layout = match (atom, &*part.to_ascii_lowercase(), written_bits, element_bits) {
        (Atom::Mma(atom), "a", None, _) => Ok(*atom.a()),
        (Atom::Mma(atom), "b", None, _) => Ok(*atom.b()),
        (Atom::Mma(atom), "c", None, _) => Ok(*atom.c()),
        (Atom::Mma(atom), "thread_ids", None, _) => Ok(*atom.thread_ids()),
        (Atom::Copy(atom), "thread_ids", None, _) => Ok(*atom.thread_ids()),
        (_, part, Some(bits), _) | (_, part, None, Some(bits)) => match (atom, part) {
            (Atom::Copy(atom), "src") => atom.source().upcast(bits.into()),
            (Atom::Copy(atom), "dst") => atom.destination().upcast(bits.into()),
            (Atom::Copy(atom), "ref") => atom.reference().upcast(bits.into()),
            (Atom::Smem(atom), "") => atom.layout(bits),
            _ => return Err(usage()),
        },
        _ => return Err(usage()),
    };
    layout.map_err(|error| format!("in {name}, {error}"))
}
