//! Layouts in the words of other libraries.

use core::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::indexer::{input_names, parts, path_of};
use super::names::check_name;
use super::{EmitError, Language};
use crate::{SymbolicInt, SymbolicLayout, SymbolicLeaf};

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
    /// except where C++ CuTe has a type for it.
    ///
    /// ```
    /// # use layout_dsl::{Layout, emit::Peer};
    /// let layout: Layout = "(4,(2,3)):(6,(3,1))".parse()?;
    /// assert_eq!(Peer::CuteDsl.write(layout)?, "cute.make_layout((4, (2, 3)), stride=(6, (3, 1)))");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// For coordinate strides in tensor-layouts, or a run-time integer named as a Python keyword.
    pub fn write(self, layout: impl Into<SymbolicLayout>) -> Result<String, EmitError> {
        let layout = layout.into();
        let writer = Writer { peer: self, names: input_names(&layout) };
        let shape = writer.nested(&layout, "Shape", &|leaf| writer.integer(leaf.extent))?;
        let stride = writer.nested(&layout, "Stride", &|leaf| writer.stride(leaf))?;
        let plain = match self {
            Self::Cute => format!("cute::Layout<{shape}, {stride}>"),
            Self::CuteDsl => format!("cute.make_layout({shape}, stride={stride})"),
            Self::TensorLayouts => format!("Layout({shape}, {stride})"),
        };
        let Some(written) = layout.swizzle() else { return Ok(plain) };
        let offset = layout.swizzle_offset();
        let (swizzle, middle) = match layout.swizzle_element_bits() {
            Some(bits) if self == Self::Cute && offset == 0 => {
                (written, format!("cute::smem_ptr_flag_bits<{bits}>"))
            }
            _ => (layout.element_swizzle(), writer.integer(SymbolicInt::Known(offset))?),
        };
        let swizzle = format!("{}, {}, {}", swizzle.bits(), swizzle.base(), swizzle.shift());
        Ok(match self {
            Self::Cute => {
                format!("cute::ComposedLayout<cute::Swizzle<{swizzle}>, {middle}, {plain}>")
            }
            Self::CuteDsl => {
                format!(
                    "cute.make_composed_layout(cute.make_swizzle({swizzle}), {middle}, {plain})"
                )
            }
            Self::TensorLayouts => {
                format!("ComposedLayout(Swizzle({swizzle}), {plain}, offset={middle})")
            }
        })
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

struct Writer {
    peer: Peer,
    names: Vec<String>,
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
        let (number, input) = parts(value);
        let name = match (self.peer, input) {
            (Peer::Cute, Some(_)) => return Ok("int".into()),
            (Peer::Cute, None) if i32::try_from(number).is_ok() => {
                return Ok(format!("cute::Int<{number}>"));
            }
            (Peer::Cute, None) => return Ok(format!("cute::C<{number}>")),
            (_, None) => return Ok(number.to_string()),
            (_, Some(input)) => &self.names[input],
        };
        check_name(name, Language::Python)?;
        Ok(match value {
            _ if number == 1 => name.clone(),
            SymbolicInt::Scaled { .. } => format!("{number} * {name}"),
            _ if self.peer == Peer::CuteDsl => format!("cute.ceil_div({name}, {number})"),
            _ => format!("({name} + {}) // {number}", number - 1),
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
