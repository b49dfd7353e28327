//! Maps that are more than a shape and a stride, behind one interface.
//!
//! A [`Map`] is an innermost layout, which gives it a shape, and then a short chain of stages.
//! Tensors, pictures, analyses and the emitter ask it for values and bounds, and take a shorter way
//! where it [is a layout](Map::as_layout).

mod by_axis;
mod chain;
mod closure;
mod composed;
mod coordinates;
mod fit;
mod normal_form;
mod refinement;
mod xor;

pub(crate) use by_axis::ByAxis;
pub(crate) use chain::Chain;
use chain::Link;
pub use chain::Stage;
pub use composed::{ComposedLayout, Domain};
use xor::Swizzles;

use crate::base::limits::MAX_ANALYSIS_STEPS;
use crate::base::text::Text;
use crate::tree::Shown;
use crate::{Error, Layout, Swizzle, SymbolicLayout};

/// Any function of coordinates, as one type: a plain or swizzled [`Layout`], a [`ComposedLayout`] of
/// any nesting, or a layout with a tuple as its origin or with strides along several axes.
///
/// Its text lists the stages from the last, each with the offset that is added before it. An outer
/// layout only ever gets a 1-D coordinate, so it is written flat.
///
/// ```
/// # use layout_core::{ComposedLayout, Layout};
/// let (outer, inner): (Layout, Layout) = ("Sw<1,0,2> o (6,2):(1,7)".parse()?, "(3,2):(2,3)".parse()?);
/// let map = ComposedLayout { outer, offset: 1, inner }.to_map()?;
/// assert_eq!(map.to_string(), "Sw<1,0,2> o 0 o (6,2):(1,7) o 1 o (3,2):(2,3)");
/// assert!(map.offsets()?.eq([1, 3, 4, 5, 6, 9]));
/// assert_eq!(map.offset_range()?, (1, 9));
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Laws
/// Each operation has the law of [`Layout`]'s. As under a swizzle, a slice carries its own start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Map {
    /// It has a swizzle only if the chain is empty.
    innermost: Layout,
    chain: Chain,
}

impl Map {
    /// The map of a layout.
    #[inline]
    pub const fn new(layout: &Layout) -> Self {
        Self { innermost: *layout, chain: Chain::EMPTY }
    }

    /// The layout, if this is one: strides under one swizzle at the most.
    #[inline]
    pub const fn as_layout(&self) -> Option<&Layout> {
        if self.chain.len == 0 { Some(&self.innermost) } else { None }
    }

    /// The layout that is applied first, which has the shape. Of a layout, that is all of it.
    #[inline]
    pub const fn innermost(&self) -> &Layout {
        &self.innermost
    }

    /// The offsets by rising 1-D coordinate.
    ///
    /// # Errors
    /// If it has coordinate strides, or an offset could overflow.
    #[inline]
    pub fn offsets(
        &self,
    ) -> Result<impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + Clone + use<>, Error>
    {
        let (chain, is_layout) = (self.chain, self.chain.len == 0);
        if !is_layout {
            self.bounds()?;
        }
        Ok(self
            .innermost
            .offsets()?
            .map(move |value| if is_layout { value } else { chain.apply(value) }))
    }

    /// The lowest offset and the highest.
    ///
    /// # Errors
    /// As for [`Layout::offset_range`], if an offset could overflow, or if the extremes are not
    /// found in [`MAX_ANALYSIS_STEPS`].
    pub const fn offset_range(&self) -> Result<(i64, i64), Error> {
        match self.as_layout() {
            Some(layout) => layout.offset_range(),
            None => during!("offset_range"(Shown::Text(self.text().as_str())), self.extremes()),
        }
    }

    /// As [`Layout::try_cosize`]. For a composed layout it counts from 0, or the lowest offset if that
    /// is negative, to the highest.
    ///
    /// # Errors
    /// As for [`offset_range`](Self::offset_range).
    pub const fn try_cosize(&self) -> Result<usize, Error> {
        if let Some(layout) = self.as_layout() {
            return layout.try_cosize();
        }
        let (lowest, highest) = tri!(self.offset_range());
        crate::layout::to_usize(add!(add!(highest, 1), if lowest < 0 { -lowest } else { 0 }))
    }

    /// Enumerates from both ends of the innermost sums, where the extremes tend to be, until the bounds are met.
    const fn extremes(&self) -> Result<(i64, i64), Error> {
        let (bounds, size) = (tri!(self.bounds()), self.innermost.size() as i64);
        let sorted = if let Ok(innermost) = self.innermost.sort() {
            &Self { innermost, ..*self }
        } else {
            self
        };
        let (mut lowest, mut highest, mut step) = (i64::MAX, i64::MIN, 0);
        while step < size && (lowest > bounds.0 || highest < bounds.1) {
            if step == MAX_ANALYSIS_STEPS as i64 {
                refuse!(TooMuchWork { limit: MAX_ANALYSIS_STEPS });
            }
            let value =
                tri!(sorted.by_index(if step % 2 == 0 { step / 2 } else { size - 1 - step / 2 }));
            lowest = if value < lowest { value } else { lowest };
            highest = if value > highest { value } else { highest };
            step += 1;
        }
        Ok((lowest, highest))
    }

    /// The value at a 1-D coordinate, once the [`bounds`](Self::bounds) are known to exist.
    pub(crate) const fn by_index(&self, index: i64) -> Result<i64, Error> {
        Ok(self.chain.apply(tri!(self.innermost.by_index(index))))
    }

    /// Every stage, a layout's swizzle included. They follow the sum of the innermost strides.
    pub(crate) const fn chain(&self) -> Chain {
        let mut chain = self.chain;
        if let Some(prefix) = self.innermost.prefix {
            (chain.links[0], chain.len) = ((prefix.offset, Link::Swizzle(prefix.on_elements)), 1);
        }
        chain
    }

    /// The strides of `innermost`, and then `chain`.
    const fn from_chain(innermost: &Layout, chain: &Chain) -> Result<Self, Error> {
        let innermost = innermost.unswizzled();
        if let (1, (offset, Link::Swizzle(swizzle))) = (chain.len, chain.links[0])
            && let Ok(layout) = innermost.swizzled(swizzle, offset)
        {
            return Ok(Self::new(&layout));
        }
        if chain.len > 0 && !matches!(chain.links[0].1, Link::Axes { .. }) {
            tri!(innermost.tree.root().require_offsets());
        }
        Ok(Self { innermost, chain: *chain })
    }

    /// `outer o offset o self`.
    const fn then(&self, offset: i64, outer: &Self) -> Result<Self, Error> {
        let mut chain = self.chain();
        tri!(chain.push_layout(offset, &outer.innermost));
        tri!(chain.append(&outer.chain()));
        Self::from_chain(&self.innermost, &chain)
    }

    /// `swizzle o offset o self`.
    const fn swizzled(&self, swizzle: Swizzle, offset: i64) -> Result<Self, Error> {
        let mut chain = self.chain();
        tri!(chain.push(offset, Link::Swizzle(swizzle)));
        Self::from_chain(&self.innermost, &chain)
    }

    pub(crate) const fn text(&self) -> Text {
        let mut text = Text::new();
        self.write(&mut text);
        text
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        if self.chain.term(0).is_some()
            && let Ok((values, inner)) = self.split()
        {
            values.write(text);
            if let Some(inner) = inner {
                let (offset, inner) = unwrap!(inner.split_origin());
                say!(text, " o {} o ", offset);
                inner.write(text);
            }
            return;
        }
        each!(back in 0, self.chain.len => {
            let Some((offset, stage)) = self.chain.stage(self.chain.len - 1 - back) else { break };
            match stage {
                Stage::Swizzle(Swizzle::IDENTITY) => {
                    say!(text, "origin({}) o ", offset);
                    continue;
                }
                Stage::Swizzle(swizzle) => swizzle.write(text),
                Stage::Layout(layout) => layout.write(text),
                Stage::Axes => continue,
                Stage::Xor(strides) => {
                    let whole = if back + 1 == self.chain.len && offset == 0 { self.nested(&strides) } else { None };
                    text.push("xor(");
                    if let Some(whole) = &whole { whole } else { &strides }.write(text);
                    text.push(")");
                    if whole.is_some() {
                        return;
                    }
                }
            }
            say!(text, " o {} o ", offset);
        });
        self.innermost.write(text);
    }

    /// The flat `strides` in the innermost shape, if the innermost layout only counts through them.
    const fn nested(&self, strides: &Layout) -> Option<Layout> {
        let Ok(nested) = strides.unflatten(&self.innermost.shape()) else { return None };
        match Layout::column_major(&nested.shape()) {
            Ok(compact) if compact.equals(&self.innermost) => Some(nested),
            _ => None,
        }
    }
}

/// The questions that the rest of the library asks. They are not supported API.
#[doc(hidden)]
#[allow(clippy::missing_errors_doc, reason = "each fails on overflow and coordinate strides")]
impl Map {
    /// A range that holds every offset, found without enumerating. If there is one, no offset
    /// overflows.
    pub const fn bounds(&self) -> Result<(i64, i64), Error> {
        self.chain.bounds(self.chain.len, tri!(self.innermost.offset_range()))
    }

    /// What becomes of the sum of the innermost strides, in order, with the offset before each.
    #[inline]
    pub fn stages(&self) -> impl Iterator<Item = (i64, Stage)> + use<> {
        let chain = self.chain();
        (0..).map_while(move |number| chain.stage(number))
    }

    /// One of the [`stages`](Self::stages).
    #[inline]
    pub const fn stage(&self, number: usize) -> Option<(i64, Stage)> {
        self.chain().stage(number)
    }

    /// This map with `start` added to the sum of the innermost strides.
    pub const fn moved(&self, start: i64) -> Result<Self, Error> {
        let mut chain = self.chain();
        match (start, chain.len) {
            (0, _) => return Ok(*self),
            (_, 0) => return self.swizzled(Swizzle::IDENTITY, start),
            _ => chain.links[0].0 = add!(chain.links[0].0, start),
        }
        Self::from_chain(&self.innermost, &chain)
    }

    /// The same stages after other `strides`, whose sum 0 takes the place of the lowest sum here.
    pub const fn restrided(&self, strides: &Layout) -> Result<Self, Error> {
        tri!(Self::from_chain(strides, &self.chain())).moved(self.innermost.lowest)
    }

    /// If the stages add a number and then permute each aligned block alike: the length of a block,
    /// and the lowest value that is permuted.
    pub const fn period(&self) -> Option<(i64, i64)> {
        let Some(layout) = self.as_layout() else { return None };
        Some((layout.element_swizzle().period(), layout.swizzle_offset() + layout.lowest))
    }

    /// If the last stage is a swizzle: it, on element offsets, and the map whose offsets it gets.
    pub const fn split_swizzle(&self) -> Option<(Swizzle, Self)> {
        let mut chain = self.chain();
        let Some((offset, swizzle)) = chain.pop_swizzle() else { return None };
        if offset != 0 {
            unwrap!(chain.push(offset, Link::Swizzle(Swizzle::IDENTITY)));
        }
        Some((swizzle, unwrap!(Self::from_chain(&self.innermost, &chain))))
    }

    /// A power of two such that the stages move each aligned run of so many values whole, to
    /// another aligned run.
    pub const fn run(&self) -> i64 {
        let (chain, mut bits) = (self.chain(), 1_i64 << 62);
        each!(number in 0, chain.len => {
            bits |= match chain.links[number] {
                (offset, Link::Swizzle(swizzle)) => offset | swizzle.source_mask() | swizzle.target_mask(),
                (_, Link::Layout { .. } | Link::Xor { .. } | Link::Axes { .. }) => 1,
            };
        });
        1 << bits.trailing_zeros()
    }
}

crate::display_by_write!(Map, Debug);

impl SymbolicLayout {
    /// As [`Map::stages`].
    #[doc(hidden)]
    #[inline]
    pub fn stages(&self) -> impl Iterator<Item = (i64, Stage)> + use<> {
        Map::new(&self.layout).stages()
    }
}
