//! A matrix turned into block-scaled values and scales, on the host.

use std::prelude::rust_2024::*;

use super::tcgen05_error::refuse;
use super::{HardwareError, ScaledFormat, Tcgen05Error};
use crate::atoms::ownership::mode_size;
use crate::numeric::{
    Conversion, Float, Float4E2M1FN, Float8E4M3FN, Float8E4M3FNU, Float8E5M2, Float8E8M0FNU,
    Numeric, convert_slice,
};
use crate::tensor::{Storage, Tensor};
use crate::{AnyLayout, Layout};

/// Rows are padded to so many elements: whole blocks, and the 16 bytes that TMA wants.
const ROW_MULTIPLE: usize = 32;

/// A matrix in a [`ScaledFormat`], as the bytes to copy to a GPU.
///
/// # Laws
/// Element `c` stands for `value * scale * tensor_scale`, where the value is element
/// `value_layout(c)` of `values`, and the scale is byte `scale_layout(c)` of `scales`. All padding is 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quantized {
    /// The format.
    pub format: ScaledFormat,
    /// The values. Two of 4 bits share a byte, the first in its low half.
    pub values: Vec<u8>,
    /// From `(row, k, batch)` to a value. It is K-major, with rows padded to 32 elements.
    pub value_layout: Layout,
    /// The scales.
    pub scales: Vec<u8>,
    /// The format's [`global_layout`](ScaledFormat::global_layout).
    pub scale_layout: Layout,
    /// The hardware does not apply it, so multiply a product by those of A and B.
    pub tensor_scale: f32,
}

impl ScaledFormat {
    /// Quantises `matrix`, which is `(rows, K)` or `(rows, K, batches)`, and packs the result.
    ///
    /// In the MX formats a block's scale is the least power of two under which its largest magnitude
    /// fits, so nothing is clipped, and the tensor's scale is 1. In NVFP4 the tensor's scale takes the
    /// largest magnitude of all to 6 x 448, and a block's scale is the nearest to what takes its own
    /// largest to 6. Each value is then rounded once, to nearest even.
    ///
    /// ```
    /// use layout_dsl::hardware::ScaledFormat;
    /// use layout_dsl::{layout, tensor::Tensor};
    ///
    /// let matrix = Tensor::new([48.0_f32, -7.0, 0.5, 0.25], layout!((2,2):(2,1)))?;
    /// let packed = ScaledFormat::Mxfp4.quantize(&matrix)?;
    /// assert_eq!((packed.values[0], packed.scales[0]), (0xa7, 127 + 3)); // 6 and -1, times 8
    /// assert_eq!([packed.get([0, 1, 0]), packed.get([1, 1, 0])], [Some(-8.0), Some(0.25)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rank is another, the matrix is empty, an element is NaN or beyond `f32`, or memory runs out.
    #[doc(alias = "quantise")]
    pub fn quantize<S: Storage<Element: Numeric>, L: AnyLayout>(
        self,
        matrix: &Tensor<S, L>,
    ) -> Result<Quantized, HardwareError> {
        let rows = Rows::of(matrix)?;
        let top = f64::from(Float4E2M1FN::MAX.to_f32() * Float8E4M3FNU::MAX.to_f32());
        let tensor_scale = match self {
            Self::Nvfp4 if rows.largest > 0.0 => {
                ((rows.largest / top) as f32).max(f32::MIN_POSITIVE)
            }
            _ => 1.0,
        };
        rows.quantize(self, tensor_scale)
    }

    /// [`quantize`](Self::quantize) under a tensor's scale that is given, such as a calibrated one or 1.
    /// What is then too large for the format becomes its largest value.
    ///
    /// # Errors
    /// Also unless `tensor_scale` is positive and finite.
    pub fn quantize_with<S: Storage<Element: Numeric>, L: AnyLayout>(
        self,
        matrix: &Tensor<S, L>,
        tensor_scale: f32,
    ) -> Result<Quantized, HardwareError> {
        if !(tensor_scale > 0.0 && tensor_scale.is_finite()) {
            refuse!(TensorScale);
        }
        Rows::of(matrix)?.quantize(self, tensor_scale)
    }
}

/// Calls `function` with the format's types of values and of scales.
macro_rules! with_types {
    ($format:expr, $function:ident($($argument:expr),*)) => {
        match $format {
            ScaledFormat::Mxfp8E4M3 => $function::<Float8E4M3FN, Float8E8M0FNU>($($argument),*),
            ScaledFormat::Mxfp8E5M2 => $function::<Float8E5M2, Float8E8M0FNU>($($argument),*),
            ScaledFormat::Mxfp4 => $function::<Float4E2M1FN, Float8E8M0FNU>($($argument),*),
            ScaledFormat::Nvfp4 => $function::<Float4E2M1FN, Float8E4M3FNU>($($argument),*),
        }
    };
}

impl Quantized {
    /// The number that stands at `(row, k, batch)`, if the matrix has that coordinate.
    #[inline]
    pub fn get(&self, coordinate: [usize; 3]) -> Option<f64> {
        fn product<E: Float, S: Float>(value: u8, scale: u8) -> f64 {
            E::from_code(value.into()).to::<f64>() * S::from_code(scale.into()).to::<f64>()
        }
        if (0..3).any(|mode| coordinate[mode] >= mode_size(&self.value_layout, mode)) {
            return None;
        }
        let bit =
            self.value_layout.try_at(coordinate).ok()? * self.format.element().width() as usize;
        let value = self.values.get(bit / 8)? >> (bit % 8);
        let scale = *self.scales.get(self.scale_layout.try_at(coordinate).ok()?)?;
        Some(with_types!(self.format, product(value, scale)) * f64::from(self.tensor_scale))
    }
}

/// A copy of a matrix with padded rows, in which every element is finite.
struct Rows<T> {
    elements: Vec<T>,
    layout: Layout,
    pitch: usize,
    largest: f64,
}

impl<T: Numeric> Rows<T> {
    fn of<S: Storage<Element = T>, L: AnyLayout>(
        matrix: &Tensor<S, L>,
    ) -> Result<Self, HardwareError> {
        let shape = Layout::column_major(&matrix.shape())?;
        let rank @ (2 | 3) = shape.rank() else { refuse!(MatrixRank { rank: shape.rank() }) };
        let [rows, depth] = [0, 1].map(|mode| mode_size(&shape, mode));
        let batches = if rank == 3 { mode_size(&shape, 2) } else { 1 };
        let pitch = depth.next_multiple_of(ROW_MULTIPLE);
        let mut elements = filled(pitch.saturating_mul(rows * batches), T::ZERO)?;
        let [extents, strides] = [[rows, depth, batches], [pitch, 1, rows * pitch]];
        let layout = Layout::flat(&extents.map(|n| n as i64), &strides.map(|n| n as i64))?;
        let copy = Tensor::new(&mut elements[..], layout).and_then(|mut own| own.copy_from(matrix));
        copy.expect("the layout is one-to-one, within the elements and of the matrix's size");

        let mut largest = 0.0_f64;
        for (at, element) in elements.iter().enumerate() {
            let magnitude = element.to::<f64>().abs();
            if magnitude.is_nan() || magnitude > f32::MAX.into() {
                let (row, column, batch) = (at / pitch % rows, at % pitch, at / pitch / rows);
                refuse!(NotFinite { row, column, batch });
            }
            largest = largest.max(magnitude);
        }
        Ok(Self { elements, layout, pitch, largest })
    }

    fn quantize(
        &self,
        format: ScaledFormat,
        tensor_scale: f32,
    ) -> Result<Quantized, HardwareError> {
        let shape @ [rows, ..] = [0, 1, 2].map(|mode| mode_size(&self.layout, mode));
        let scale_layout = format.global_layout(shape)?;
        let row_bytes = self.pitch / 8 * format.element().width() as usize;
        let mut values = filled(self.elements.len() / self.pitch * row_bytes, 0)?;
        let mut scales = filled(scale_layout.cosize(), 0)?;
        let along = scale_layout.mode(1)?.filter();
        let places =
            Vec::from_iter((0..shape[1].div_ceil(format.span())).map(|i| along.at_index(i)));
        let mut wide = filled(self.pitch, 0.0)?;
        let lines = self.elements.chunks(self.pitch).zip(values.chunks_mut(row_bytes));
        for (line, (row, values)) in lines.enumerate() {
            convert_slice(row, &mut wide, Conversion::PLAIN).expect("any number converts to f64");
            let scales = &mut scales[scale_layout.at([line % rows, 0, line / rows])..];
            let blocks = wide.chunks(format.span());
            let packed = values.chunks_mut(format.span() / 8 * format.element().width() as usize);
            for ((block, packed), &place) in blocks.zip(packed).zip(&places) {
                scales[place] = with_types!(format, pack(block, tensor_scale.into(), packed));
            }
        }
        Ok(Quantized {
            format,
            values,
            value_layout: self.layout,
            scales,
            scale_layout,
            tensor_scale,
        })
    }
}

/// Packs one block's values into `bytes`, which are 0, and gives the code of its scale.
fn pack<E: Float, S: Float>(block: &[f64], tensor_scale: f64, bytes: &mut [u8]) -> u8 {
    let largest = block.iter().fold(0.0_f64, |largest, value| largest.max(value.abs()));
    // By default, a conversion to a power of two rounds up, and any other to nearest.
    let scale: S = (largest / (E::MAX.to::<f64>() * tensor_scale)).to_with(Conversion::SATURATING);
    let (divisor, width) = (scale.to::<f64>() * tensor_scale, E::WIDTH as usize);
    if divisor > 0.0 {
        for (i, value) in block.iter().enumerate() {
            let code = (value / divisor).to_with::<E>(Conversion::SATURATING).to_code() as u8;
            bytes[i * width / 8] |= code << (i * width % 8);
        }
    }
    scale.to_code() as u8
}

fn filled<T: Clone>(elements: usize, value: T) -> Result<Vec<T>, Tcgen05Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(elements).map_err(|_| Tcgen05Error::Memory { elements })?;
    all.resize(elements, value);
    Ok(all)
}
