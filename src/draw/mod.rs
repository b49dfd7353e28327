//! Pictures of layouts, swizzles, banks and atoms, as SVG, PNG, PDF, LaTeX and terminal tables.
//!
//! A builder says what to show, and its `draw` gives a [`Picture`] to write out or to combine.
//!
//! | builder | shows |
//! |---|---|
//! | [`Grid`] | offsets or data: plain, nested, sliced, before and after a swizzle, or as a product |
//! | [`Banks`] | a shared-memory tile by bank, with the conflicts of an access |
//! | [`Threads`] | who holds each element: thread-value layouts, MMA and copy atoms, tiled or alone |
//! | `TensorMemory` | the element in each lane and column of tensor memory, with the feature `nvidia` |
//!
//! With the feature `nvidia`, `Picture::tma_boxes` shows how TMA moves a tile.
//!
//! ```
//! use layout_dsl::draw::Grid;
//!
//! let tiles = "((2,4),(4,2)):((1,8),(2,32))".parse()?;
//! let picture = Grid::new(&tiles).nested().draw()?;
//! println!("{picture}");
//! assert!(picture.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod model;
mod output;
mod palette;
mod picture;
mod scene;
mod sheet;
mod subject;

pub use error::DrawError;
pub use picture::Picture;
pub use sheet::Detail;
#[cfg(feature = "nvidia")]
pub use subject::TensorMemory;
pub use subject::{Banks, Grid, OffsetColors, ThreadColors, Threads};

/// The most cells that one builder draws with their numbers. An overview has no limit.
pub const MAX_CELLS: usize = 1 << 16;

/// The most elements in a thread-value layout or its tile that [`Threads`] draws.
pub const MAX_OWNERS: usize = 1 << 22;

/// The most pixels in a PNG.
pub const MAX_PIXELS: usize = 1 << 26;
