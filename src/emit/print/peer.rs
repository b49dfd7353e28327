//! Layouts in the words of other libraries.

use core::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use layout_core::Stage;

use super::names::check_name;
use crate::emit::lower::indexer::{OTHER_KINDS, input_multiple, input_names, path_of};
use crate::emit::{EmitError, Language};
use crate::{AnyMap, DerivedInt, SymbolicInt, SymbolicLayout, SymbolicLeaf};

/// Another library of layouts, for results to travel back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Peer {
    /// C++ CuTe, as a type. A run-time integer is an `int`.
    Cute,
    /// The CuTe DSL, as a call after `import cutlass.cute as cute`.
    CuteDsl,
    /// tensor-layouts, as a call after `from tensor_layouts import *`.
    TensorLayouts,
}

impl Peer {
    /// The same function in this library. A swizzle on byte addresses is restated on elements,
    /// except where C++ CuTe has a type for it. The DSL gets those of `wgmma` and `tcgen05` as it
    /// writes them itself, to be moved to a pointer. C++ gets 64-bit integers where `int` would wrap.
    ///
    /// ```
    /// # use layout_dsl::{Layout, emit::Peer};
    /// let layout: Layout = "(4,(2,3)):(6,(3,1))".parse()?;
    /// assert_eq!(Peer::CuteDsl.write(layout)?, "cute.make_layout((4, (2, 3)), stride=(6, (3, 1)))");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// For coordinate strides in tensor-layouts, a swizzle past 31 bits in C++, or a run-time integer named as a Python keyword.
    pub fn write(self, layout: impl Into<SymbolicLayout>) -> Result<String, EmitError> {
        let layout = layout.into();
        self.write_beside(layout, layout.stages().map(|(offset, _)| offset.unsigned_abs()).sum())
    }

    /// A layout to whose values up to `added` is added.
    fn write_beside(self, layout: SymbolicLayout, added: u64) -> Result<String, EmitError> {
        let is_wide = passes_int(&layout, added);
        let writer = Writer { peer: self, names: input_names(&layout), layout, is_wide };
        let shape = writer.nested(&layout, "Shape", &|leaf| writer.integer(leaf.extent))?;
        let stride = writer.nested(&layout, "Stride", &|leaf| writer.stride(leaf))?;
        let plain = match self {
            Self::Cute => format!("cute::Layout<{shape}, {stride}>"),
            Self::CuteDsl => format!("cute.make_layout({shape}, stride={stride})"),
            Self::TensorLayouts => format!("Layout({shape}, {stride})"),
        };
        match (layout.stages().next(), layout.swizzle().zip(layout.swizzle_element_bits())) {
            (None, _) => Ok(plain),
            (Some((0, _)), Some((on_bytes, bits))) if self == Self::Cute => {
                let flag = format!("cute::smem_ptr_flag_bits<{bits}>");
                self.composed(&Stage::Swizzle(on_bytes), &flag, &plain, 0)
            }
            (Some((0, _)), Some((on_bytes, _)))
                if self == Self::CuteDsl && on_bytes.tile_row_bytes().is_some() =>
            {
                self.composed(&Stage::Swizzle(on_bytes), "0", &plain, 0)
            }
            (Some((offset, stage)), _) => {
                self.composed(&stage, &self.number(offset, false), &plain, 0)
            }
        }
    }

    /// [`write`](Self::write) for any map, such as a [`ComposedLayout`](crate::ComposedLayout).
    ///
    /// # Errors
    /// As there, or where [`AnyMap::to_map`] fails.
    pub fn write_map(self, map: impl AnyMap) -> Result<String, EmitError> {
        let map = map.to_map()?;
        if let Some(layout) = map.as_layout() {
            return self.write(layout);
        }
        let added =
            map.stages().fold(0_u64, |sum, (offset, _)| sum.saturating_add(offset.unsigned_abs()));
        let innermost = self.write_beside(map.innermost().into(), added)?;
        map.stages().try_fold(innermost, |inner, (offset, stage)| {
            self.composed(&stage, &self.number(offset, false), &inner, added)
        })
    }

    /// `outer o offset o inner`.
    fn composed(
        self,
        outer: &Stage,
        offset: &str,
        inner: &str,
        added: u64,
    ) -> Result<String, EmitError> {
        let outer = match outer {
            Stage::Xor(_) => {
                return Err(EmitError::Unsupported { peer: self, feature: "XOR strides" });
            }
            Stage::Axes => {
                let feature = "plain form for a tuple origin or a sum of strides";
                return Err(EmitError::Unsupported { peer: self, feature });
            }
            Stage::Layout(layout) => self.write_beside(layout.into(), added)?,
            Stage::Swizzle(swizzle) if self == Self::Cute && swizzle.period() > 1 << 31 => {
                return Err(EmitError::Unsupported {
                    peer: self,
                    feature: "swizzles past 31 bits",
                });
            }
            Stage::Swizzle(swizzle) => {
                let fields = format!("{}, {}, {}", swizzle.bits(), swizzle.base(), swizzle.shift());
                match self {
                    Self::Cute => format!("cute::Swizzle<{fields}>"),
                    Self::CuteDsl => format!("cute.make_swizzle({fields})"),
                    Self::TensorLayouts => format!("Swizzle({fields})"),
                }
            }
        };
        Ok(match self {
            Self::Cute => format!("cute::ComposedLayout<{outer}, {offset}, {inner}>"),
            Self::CuteDsl => format!("cute.make_composed_layout({outer}, {offset}, {inner})"),
            Self::TensorLayouts => format!("ComposedLayout({outer}, {inner}, offset={offset})"),
        })
    }

    fn number(self, number: i64, is_wide: bool) -> String {
        match self {
            Self::Cute if !is_wide && i32::try_from(number).is_ok() => {
                format!("cute::Int<{number}>")
            }
            Self::Cute => format!("cute::C<{number}LL>"),
            _ => number.to_string(),
        }
    }
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cute => "C++ CuTe",
            Self::CuteDsl => "the CuTe DSL",
            Self::TensorLayouts => "tensor-layouts",
        })
    }
}

/// Whether the layout's size, or its extents times its strides, pass C++'s `int`. A run-time
/// integer counts as its least value.
fn passes_int(layout: &SymbolicLayout, added: u64) -> bool {
    let least = |value| match value {
        SymbolicInt::Known(factor)
        | SymbolicInt::Scaled { factor, .. }
        | SymbolicInt::Derived { factor, .. } => factor.unsigned_abs(),
        _ => 1,
    };
    let (size, reach) = layout.leaves().fold((1_u64, added), |(size, reach), leaf| {
        let (extent, stride) = (least(leaf.extent), least(leaf.stride));
        (size.saturating_mul(extent), reach.saturating_add(extent.saturating_mul(stride)))
    });
    size.max(reach) > i32::MAX as u64
}

struct Writer {
    /// Whether C++ needs 64-bit integers for it.
    is_wide: bool,
    peer: Peer,
    names: Vec<String>,
    layout: SymbolicLayout,
}

impl Writer {
    /// One side of `layout`, whose tuples C++ calls `alias`.
    fn nested(
        &self,
        layout: &SymbolicLayout,
        alias: &str,
        write: &dyn Fn(SymbolicLeaf) -> Result<String, EmitError>,
    ) -> Result<String, EmitError> {
        if let (0, Some(leaf)) = (layout.depth(), layout.leaves().next()) {
            return write(leaf);
        }
        let modes = (0..layout.rank()).flat_map(|mode| layout.mode(mode));
        let modes = modes.map(|mode| self.nested(&mode, alias, write));
        let modes = modes.collect::<Result<Vec<_>, _>>()?.join(", ");
        Ok(match self.peer {
            Peer::Cute => format!("cute::{alias}<{modes}>"),
            _ if layout.rank() == 1 => format!("({modes},)"),
            _ => format!("({modes})"),
        })
    }

    fn integer(&self, value: SymbolicInt) -> Result<String, EmitError> {
        let times =
            |factor, rest: String| if factor == 1 { rest } else { format!("{factor} * {rest}") };
        Ok(match value {
            SymbolicInt::Known(number) => self.peer.number(number, self.is_wide),
            _ if self.peer == Peer::Cute => if self.is_wide { "int64_t" } else { "int" }.into(),
            SymbolicInt::Scaled { input, factor } => {
                check_name(&self.names[input], Language::Python)?;
                let name = &self.names[input];
                match input_multiple(&self.layout, input) {
                    multiple @ 2.. if self.peer == Peer::CuteDsl => {
                        times(factor, format!("cute.assume({name}, divby={multiple})"))
                    }
                    _ => times(factor, name.clone()),
                }
            }
            SymbolicInt::Divided { input, divisor } => self
                .ceil_div(SymbolicInt::Scaled { input, factor: 1 }, SymbolicInt::Known(divisor))?,
            SymbolicInt::Derived { index, factor } => times(
                factor,
                match self.layout.derived(index) {
                    Some(DerivedInt::Product(left, right)) => {
                        format!("{} * {}", self.integer(left)?, self.integer(right)?)
                    }
                    Some(DerivedInt::CeilDiv(left, right)) => self.quotient(left, right)?,
                    Some(DerivedInt::ExactDiv(left, right)) => {
                        self.quotient(left, SymbolicInt::Known(right))?
                    }
                    _ => unreachable!("{OTHER_KINDS}"),
                },
            ),
            _ => unreachable!("{OTHER_KINDS}"),
        })
    }

    /// [`ceil_div`](Self::ceil_div) as a factor of a product.
    fn quotient(&self, dividend: SymbolicInt, divisor: SymbolicInt) -> Result<String, EmitError> {
        let text = self.ceil_div(dividend, divisor)?;
        Ok(if self.peer == Peer::CuteDsl { text } else { format!("({text})") })
    }

    fn ceil_div(&self, dividend: SymbolicInt, divisor: SymbolicInt) -> Result<String, EmitError> {
        let (left, right) = (self.integer(dividend)?, self.integer(divisor)?);
        Ok(match divisor {
            SymbolicInt::Known(1) => left,
            _ if self.peer == Peer::CuteDsl => format!("cute.ceil_div({left}, {right})"),
            SymbolicInt::Known(number) => format!("({left} + {}) // {number}", number - 1),
            _ => format!("({left} + {right} - 1) // ({right})"),
        })
    }

    fn stride(&self, leaf: SymbolicLeaf) -> Result<String, EmitError> {
        let (scale, path) = (self.integer(leaf.stride)?, path_of(leaf.basis));
        let indices = path.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        match self.peer {
            _ if path.is_empty() => Ok(scale),
            Peer::Cute => Ok(format!("cute::ScaledBasis<{scale}, {indices}>")),
            Peer::CuteDsl => Ok(format!("cute.ScaledBasis({scale}, [{indices}])")),
            peer => Err(EmitError::Unsupported { peer, feature: "coordinate strides" }),
        }
    }
}
