//! The worked steps of an operation, or of its refusal.

mod complement;
mod composition;
mod inverse;
mod page;
mod tiling;
mod wording;

use std::prelude::rust_2024::*;
use std::{fmt, format};

use layout_core::notation::{Dialect, Evaluated, Expr, Node, Op, Parsed, Scope, read_text};
use page::Page;

use crate::{Error, ErrorKind, FromNotation, Layout, Value};

/// The worked steps of an expression, from [`explain`]. It prints them, and then the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    steps: String,
    result: Result<Value, Error>,
}

impl Explanation {
    /// The steps as lines of text, without the outcome.
    pub fn steps(&self) -> &str {
        &self.steps
    }

    /// What the expression evaluates to.
    ///
    /// # Errors
    /// If an operation in it is refused.
    pub fn result(&self) -> Result<Value, Error> {
        self.result
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps)?;
        match &self.result {
            Ok(value) => writeln!(f, "Result: {value}"),
            Err(error) => writeln!(f, "Refused: {error}"),
        }
    }
}

/// Works through each composition, complement, inverse, divide and product in an expression of
/// the notation, from the innermost. A refused one is followed up to the step that fails.
///
/// ```
/// use layout_dsl::explain::explain;
///
/// let worked = explain("composition((6,2):(8,2), (4,3):(3,1))")?;
/// assert!(worked.to_string().contains("6:8 holds 2 of the steps of 3, which gives 2:24"));
/// assert_eq!(worked.result()?.to_string(), "((2,2),3):((24,2),8)");
///
/// let refused = explain("complement((2,2):(1,1))")?;
/// assert!(refused.result().is_err());
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the text is no expression. A refused operation is in the [`Explanation::result`].
pub fn explain(expression: &str) -> Result<Explanation, Error> {
    read_text(expression, Dialect::Text, Explanation::from_parsed)
}

impl FromNotation for Explanation {
    fn from_parsed(parsed: &Parsed<'_>) -> Result<Self, Error> {
        let (mut calls, mut steps) = (Vec::new(), String::new());
        push_calls(&mut calls, &parsed.expr);
        for call in &calls {
            // An operand that was refused leaves its call with nothing to work on.
            let Ok(page) = work_through(call, core::ptr::eq(call.whole, &parsed.expr)) else {
                break;
            };
            steps.push_str(&page.into_text());
        }
        if calls.is_empty() {
            steps.push_str(
                "It has no composition, complement, inverse, divide or product to work through.\n",
            );
        }
        Ok(Self { steps, result: parsed.value().map_err(|error| error.at(parsed.expr.span)) })
    }
}

struct Call<'a> {
    op: Op,
    purpose: &'static str,
    operands: &'a [Expr<'a>],
    whole: &'a Expr<'a>,
}

/// Appends the calls that have steps, each after those in its operands.
fn push_calls<'a>(calls: &mut Vec<Call<'a>>, whole: &'a Expr<'a>) {
    let (Node::Tuple(inner) | Node::Angle(inner) | Node::Call(_, inner)) = whole.node else {
        return;
    };
    for expr in inner {
        push_calls(calls, expr);
    }
    if let Node::Call(op, operands) = whole.node {
        calls.extend(purpose(op).map(|purpose| Call { op, purpose, operands, whole }));
    }
}

/// What an operation is for, if it has steps.
fn purpose(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Composition => "the layout R with R(i) = A(B(i))",
        Op::Composed => "A(k + B(i)): one layout if there is one, and else a chain of the two",
        Op::Complement => "the offsets at which copies of A fill the gaps in it",
        Op::RightInverse => "the layout R with A(R(i)) = i, for as many i in a row as A reaches",
        Op::LeftInverse => "a layout R with A(R(A(i))) = A(i)",
        Op::LogicalDivide => "A split into (tile, rest): what B picks, and where each tile starts",
        Op::ZippedDivide => "A split into tiles B, as ((tiles..),(rests..))",
        Op::TiledDivide => "A split into tiles B, as ((tiles..),rests..)",
        Op::FlatDivide => "A split into tiles B, as (tiles..,rests..)",
        Op::LogicalProduct => "(block, copies): A, and where B puts copies of it",
        Op::ZippedProduct => "copies of A placed by B, as ((blocks..),(copies..))",
        Op::TiledProduct => "copies of A placed by B, as ((blocks..),copies..)",
        Op::FlatProduct => "copies of A placed by B, as (blocks..,copies..)",
        Op::BlockedProduct => "copies of A placed by B, each kept whole",
        Op::RakedProduct => "copies of A placed by B, interleaved",
        Op::TileToShape => "A repeated until it fills the shape B",
        _ => return None,
    })
}

fn work_through(call: &Call<'_>, is_outermost: bool) -> Result<Page, Error> {
    let Call { op, purpose, operands, whole } = *call;
    if op == Op::Composed {
        return Ok(Page::new(&format!("A o k o B is {purpose}."), []));
    }
    let values = operands.iter().map(|operand| Scope::EMPTY.evaluate(operand.ungrouped()));
    let (name, letters) = (op.signature().names[0], &["A", "B", "order"][..operands.len()]);
    let heading = format!("{name}({}) is {purpose}.", letters.join(", "));
    let values = match values.collect::<Result<Vec<_>, _>>() {
        Err(error) if error.kind() == ErrorKind::NeedsValue => {
            let advice = "Its steps depend on run-time integers: put numbers for each `?`.";
            return Ok(Page::new(&heading, [advice.into()]));
        }
        Err(_)
            if operands.iter().all(|operand| Scope::EMPTY.value(operand.ungrouped()).is_ok()) =>
        {
            let advice = "An operand is no single layout. Its stages stay, and the steps are those on \
                          its innermost layout, or on each axis of its values.";
            return Ok(Page::new(&heading, [advice.into()]));
        }
        values => values?,
    };
    let layout = Scope::EMPTY.to_layout(&values[0])?;
    let shown =
        [Value::Layout(layout)].into_iter().chain(values[1..].iter().map(Evaluated::to_value));
    let mut page = Page::new(
        &heading,
        letters.iter().zip(shown).map(|(letter, value)| format!("{letter} = {value}")),
    );
    let outcome = Scope::EMPTY.layout(whole);
    // The steps only tell the story. The outcome always comes from the operation itself.
    let _ = steps(&mut page, op, &layout, &values[1..], outcome.as_ref().ok());
    if let (Ok(result), false) = (outcome, is_outermost) {
        page.step(format!("{name} gives {result}."));
    }
    Ok(page)
}

fn steps(
    page: &mut Page,
    op: Op,
    layout: &Layout,
    rest: &[Evaluated],
    result: Option<&Layout>,
) -> Result<(), Error> {
    let plain = layout.unswizzled();
    if let Some(swizzle) = layout.swizzle() {
        let swizzle = if swizzle.bits() == 0 { "The origin".into() } else { swizzle.to_string() };
        page.step(match op {
            Op::Complement => {
                format!("{swizzle} may only reorder the offsets. The steps are on {plain}.")
            }
            Op::RightInverse | Op::LeftInverse => {
                format!("{swizzle} is undone first. From here on A is {plain}, and R its inverse.")
            }
            _ => format!("{swizzle} stays in front. The steps are on {plain}."),
        });
    }
    if plain.has_coordinate_strides()
        && matches!(op, Op::Complement | Op::RightInverse | Op::LeftInverse)
    {
        page.step("Each axis gives one mode, from the leaves that move along it.".to_owned());
        return Ok(());
    }
    let tiler = || rest[0].to_tiler();
    match op {
        Op::Composition => {
            tiling::by_mode(page, &plain, &tiler()?, "is dropped", &composition::steps)?;
            if let (Some(right), Some(result)) = (tiler()?.to_layout(), result) {
                composition::check(page, layout, &right, result)?;
            }
        }
        Op::Complement => {
            let bound = rest.first().map(Evaluated::to_tuple).transpose()?;
            complement::steps(page, &plain, bound.as_ref())?;
        }
        Op::RightInverse => inverse::right(page, &plain)?,
        Op::LeftInverse => inverse::left(page, &plain)?,
        Op::LogicalDivide | Op::ZippedDivide | Op::TiledDivide | Op::FlatDivide => {
            tiling::by_mode(page, &plain, &tiler()?, "stays", &tiling::divide)?;
            tiling::regroup(page, &layout.logical_divide_by(&tiler()?)?, result);
        }
        Op::BlockedProduct | Op::RakedProduct => {
            tiling::paired_product(
                page,
                &plain,
                &Scope::EMPTY.to_layout(&rest[0])?,
                op == Op::RakedProduct,
            )?;
        }
        Op::TileToShape => {
            let order = rest.get(1).map(Evaluated::to_tuple).transpose()?;
            tiling::tile_to_shape(page, &plain, &rest[0].to_tuple()?, order.as_ref())?;
        }
        _ => {
            tiling::by_mode(page, &plain, &tiler()?, "stays", &tiling::product)?;
            tiling::regroup(page, &layout.logical_product_by(&tiler()?)?, result);
        }
    }
    Ok(())
}
