//! `layout descriptor` and `layout tma`.

use std::io::Write;
use std::num::ParseIntError;

use layout_dsl::hardware::{
    self, Architecture, HardwareError, Major, OperandFormat, TileFlaw, TmaDataType, TmaOptions,
};
use layout_dsl::{IntTuple, Layout, Tiler, commands};

use crate::failure::Result;
use crate::{evaluate, one_of, print};

/// Make the descriptor through which wgmma or tcgen05.mma reads shared memory, or read one back
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout descriptor 'Sw<3,4,3> o smem_ptr[16b] o (64,16):(64,1)' --arch sm90 --major k -e 16 --address 1024
  layout descriptor 'tile_to_shape(Layout_K_SW128_Atom, (128,64,3))' --arch sm90 --major k -e 16 --rows 64
  layout descriptor --decode 0x4000404000010040 --arch sm100 --major k -e 16 --rows 128")]
pub(crate) struct Descriptor {
    /// One instruction's operand, (M or N, K); or with --rows a whole tile, (M or N, K, stages)
    #[arg(required_unless_present = "decode")]
    smem: Option<String>,
    /// sm90 has wgmma, and sm100 has tcgen05.mma
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of(["sm90", "sm100"], &[Architecture::Sm90, Architecture::Sm100]))]
    arch: Architecture,
    /// The mode along which neighbours are neighbours in memory
    #[arg(long, ignore_case = true, value_parser = one_of(["k", "mn"], &[Major::K, Major::Mn]))]
    major: Major,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// The shared-memory address of offset 0, before the swizzle, such as 1024 or 0x400
    #[arg(long, value_name = "BYTES", default_value = "0", value_parser = address)]
    address: u32,
    /// The M or N of the instruction
    #[arg(long)]
    rows: Option<usize>,
    /// Give the layout that this descriptor describes
    #[arg(long, value_name = "HEX", value_parser = hexadecimal)]
    #[arg(requires = "rows", conflicts_with_all = ["smem", "address"])]
    decode: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Descriptor {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let format = OperandFormat::new(self.arch, self.major, self.element_bits);
        if let Some((bits, rows)) = self.decode.zip(self.rows) {
            return print(commands::decoded_descriptor(bits, format, rows)?, self.json, out);
        }
        let smem: Layout = evaluate(&self.smem.unwrap_or_default(), Some(self.element_bits))?;
        let hint = |error| match error {
            HardwareError::Tile(tile)
                if self.rows.is_none()
                    && matches!(
                        tile.flaw(),
                        TileFlaw::Depth { .. } | TileFlaw::Rank { found: 3.. }
                    ) =>
            {
                format!(
                    "{error}\n  for a tile of several instructions, give their M or N as --rows"
                )
            }
            _ => error.to_string(),
        };
        let report = commands::descriptor(&smem, format, self.address, self.rows).map_err(hint)?;
        print(report, self.json, out)
    }
}

/// Work out the tensor map and the instructions that copy a tile between global and shared memory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout tma '(4096,1024):(1024,1)' 'tile_to_shape(Layout_K_SW128_Atom, (128,128))' --tile '(128,128)' -e 16
  layout tma '(?m,?k):(?ld,1)' '(64,32):(32,1)' --tile '(64,32)' -e 32 --multicast 2 --name encode_a")]
pub(crate) struct Tma {
    /// The tensor in global memory. It may have run-time integers
    gmem: String,
    /// The tile in shared memory, and its stages if it has any
    smem: String,
    /// The tile's shape, for the first modes of GMEM
    #[arg(long, value_name = "TILER")]
    tile: String,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// The CTAs that share the load
    #[arg(long, value_name = "CTAS", default_value = "1")]
    multicast: usize,
    /// Copy from shared memory to global memory
    #[arg(long, conflicts_with = "multicast")]
    store: bool,
    /// The type in which elements move [default: the unsigned integer of their width]
    #[arg(long, value_name = "TYPE", ignore_case = true)]
    #[arg(value_parser = one_of(DATA_TYPES.map(TmaDataType::name), &DATA_TYPES))]
    data_type: Option<TmaDataType>,
    /// Print a C function of this name instead, which checks the run-time integers and encodes the map
    #[arg(long, conflicts_with = "json")]
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const DATA_TYPES: [TmaDataType; 12] = {
    use TmaDataType::*;
    [
        Uint8, Uint16, Uint32, Int32, Uint64, Int64, Float16, Float32, Float64, BFloat16, TFloat32,
        Packed4,
    ]
};

impl Tma {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let options = match self.store {
            true => TmaOptions::store(self.element_bits),
            false => TmaOptions::multicast(self.element_bits, self.multicast),
        };
        let options = self.data_type.into_iter().fold(options, TmaOptions::moved_as);
        let tma = plan([&self.gmem, &self.smem, &self.tile], self.element_bits, options)?;
        match self.name {
            Some(name) => Ok(write!(out, "{}", tma.host_code(&name)?)?),
            None => print(commands::tma(&tma)?, self.json, out),
        }
    }
}

pub(crate) fn plan(
    [gmem, smem, tile]: [&str; 3],
    bits: u32,
    options: TmaOptions,
) -> Result<hardware::Tma> {
    let (gmem, smem) = (evaluate(gmem, Some(bits))?, evaluate(smem, Some(bits))?);
    Ok(hardware::Tma::symbolic(&gmem, &smem, &shape_of(&evaluate(tile, None)?)?, options)?)
}

/// The extents of a tiler that takes neighbours in every mode.
fn shape_of(tiler: &Tiler) -> Result<IntTuple> {
    let modes = tiler.modes().map(|mode| shape_of(&mode)).collect::<Result<Vec<_>>>()?;
    match tiler.to_layout().map(|layout| layout.coalesce()) {
        Some(run) if run.size() == 1 || run == Layout::strided(run.size() as i64, 1)? => {
            Ok(run.shape())
        }
        None if !modes.is_empty() => Ok(IntTuple::nested(&modes)?),
        _ => Err(format!("TMA copies blocks, so the tile needs an extent in place of {tiler}"))?,
    }
}

fn hexadecimal(text: &str) -> Result<u64, ParseIntError> {
    let digits = text.to_ascii_lowercase().replace(['_', ' '], "");
    u64::from_str_radix(digits.trim().trim_start_matches("0x"), 16)
}

fn address(text: &str) -> Result<u32, ParseIntError> {
    match text.trim().to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.trim().parse(),
    }
}
