//! Generates a CUDA kernel that gathers sequences from a paged KV cache, and tests it on the CPU.
//!
//! The caches of keys and of values are (pages, PAGE, width). Entry `p` of a sequence's row of
//! `table` is the page with its tokens from `p * PAGE`. The results are (sequences, longest, width),
//! with zeros after each sequence's end.

use std::error::Error;

use layout_dsl::atoms::CopyAtom;
use layout_dsl::emit::module::{Dialect, Matrix, Module};
use layout_dsl::emit::shim::Program;
use layout_dsl::layout;
use layout_dsl::numeric::DType::{Float16, Int32};
use layout_dsl::tiled::TiledCopy;

const PAGE: usize = 16;
/// Tokens and columns for one block.
const TILE: [usize; 2] = [64, 64];

pub(crate) fn generate() -> Result<String, Box<dyn Error>> {
    let vector = CopyAtom::universal(128)?;
    let copy = TiledCopy::new(&vector, 16, &layout!((16,8):(8,1)), &layout!((1, 8)))?;

    let mut module = Module::new(Dialect::Cuda, "Gathers sequences from a paged KV cache.");
    let mut f = module.kernel("gather", copy.threads())?;
    let caches = [f.input("key_pages", Float16, 16)?, f.input("value_pages", Float16, 16)?];
    let results = [f.output("keys", Float16, 16)?, f.output("values", Float16, 16)?];
    let (table, lengths) = (f.input("table", Int32, 4)?, f.input("lengths", Int32, 4)?);
    let (sequences, longest) =
        (f.integer("sequences", 1..1 << 16)?, f.integer("longest", 1..1 << 24)?);
    let width = f.multiple("width", 8, 1..1 << 16)?;
    let [across, down, sequence] =
        f.grid([width.ceil_div(TILE[1]), longest.ceil_div(TILE[0]), sequences])?;

    let length = f.define("length", lengths.load(&sequence, 0..1 << 24)?.min(&longest))?;
    let pages = table.offset(&sequence * longest.ceil_div(PAGE));
    for (cache, result) in caches.iter().zip(&results) {
        let (pages, stride) = (pages.clone(), width.clone());
        let from = Matrix::new(cache, [&length, &width], move |token, column| {
            let page = pages.load(token / PAGE, 0..1 << 31)?;
            Ok((page * PAGE + token % PAGE) * &stride + column)
        });
        let to = result.offset(&sequence * &longest * &width);
        let to = Matrix::row_major(&to, [&longest, &width], &width);
        let position = [&down, &across];
        f.copy((&vector, &copy), &from.tile(TILE, position), &to.tile(TILE, position))?;
    }
    module.add(f)?;
    Ok(module.to_string())
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let (lengths, longest, width) = (vec![70, 0, 1, 33, 16], 70_usize, 72);
    let (per_sequence, sequences) = (longest.div_ceil(PAGE), lengths.len());
    // Pages in a scattered order. An entry that no token needs points far outside the cache.
    let pages = sequences * per_sequence;
    let entry = |at: usize| {
        let is_needed = at % per_sequence * PAGE < lengths[at / per_sequence] as usize;
        if is_needed { (at * 7 % pages) as i32 } else { 1 << 20 }
    };
    let table: Vec<i32> = (0..pages).map(entry).collect();
    // The kernel only moves bits, so each element can hold its own number.
    let key_pages: Vec<u16> = (1..=(pages * PAGE * width) as u16).collect();
    let value_pages: Vec<u16> = key_pages.iter().map(|key| !key).collect();
    let [mut keys, mut values] = [(); 2].map(|()| vec![9_u16; sequences * longest * width]);

    Program::cuda(&generate()?, "gather")?.run([
        (&key_pages).into(),
        (&value_pages).into(),
        (&mut keys).into(),
        (&mut values).into(),
        (&table).into(),
        (&lengths).into(),
        sequences.into(),
        longest.into(),
        width.into(),
    ])?;

    for at in 0..keys.len() {
        let (sequence, token, column) = (at / width / longest, at / width % longest, at % width);
        let page = table[sequence * per_sequence + token / PAGE] as usize;
        let from = (page * PAGE + token % PAGE) * width + column;
        let is_live = token < lengths[sequence] as usize;
        let expected = if is_live { (key_pages[from], value_pages[from]) } else { (0, 0) };
        assert_eq!((keys[at], values[at]), expected, "token {token} of sequence {sequence}");
    }
    println!("gathered {sequences} sequences of lengths {lengths:?} on the CPU");
    Ok(())
}
