//! A matrix whose size is known only at run time, under a static 128 x 64 tile. Tiles at the edge
//! hang over, so every offset needs a predicate: first in Rust, and then as code for a kernel.

use layout_dsl::emit::{Expr, Indexer, IntType, Language, Target};
use layout_dsl::{SymbolicLayout, layout};

#[cfg_attr(test, test)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The tile's extents and the strides 1 and 64 stay constants. Only `m` and `n` are stored.
    let (m, n): (usize, usize) = (1000, 300);
    let offsets = layout!(flat_divide((?m,?n):(?n,1), <128,64>))?;
    let coordinates = layout!(flat_divide(make_identity_layout((?m,?n)), <128,64>))?;
    println!("offsets      {offsets}\ncoordinates  {coordinates}");

    let is_live = |element| {
        let [row, column] = coordinates.coord_at(element);
        row < m && column < n
    };
    let last_tile = (0..128 * 64).filter(|i| is_live([i % 128, i / 128, 7, 4]));
    assert_eq!((offsets.at([0, 0, 7, 4]), last_tile.count()), (269_056, 104 * 44));
    // The offset alone cannot tell: this element is outside, at the offset of (1,0).
    assert_eq!((offsets.at([0, 44, 0, 4]), is_live([0, 44, 0, 4])), (300, false));

    // The same for a kernel, with `m` and `n` as its parameters.
    let kernel = |most_rows: i64, most_columns: i64, target: Target| {
        let (m, n) = (Expr::variable("m", 1..=most_rows)?, Expr::variable("n", 1..=most_columns)?);
        let indexer = |text: &str| -> Result<Indexer, Box<dyn std::error::Error>> {
            let layout: SymbolicLayout = text.parse()?;
            Ok(Indexer::new(layout).with_input("m", &m)?.with_input("n", &n)?)
        };
        let matrix = indexer("(?m,?n):(?n,1)")?;
        let tiles = indexer("flat_divide(make_identity_layout((?m,?n)), <128,64>)")?;
        let variables = tiles.variables(&["r", "c", "tile_m", "tile_n"])?;
        let element: [Expr; 2] = tiles.coord_at(&variables)?;
        let code = matrix.code(&element)?.predicate("live", &matrix.contains(&element)?);
        let source = code.to_function("element", variables.iter().chain([&m, &n]), target)?;
        Ok::<_, Box<dyn std::error::Error>>(source)
    };
    println!("\n{}", kernel(4096, 4096, Language::C.into())?);

    // With 536,870,913 rows of 4, the last starts one past the largest `int`.
    println!("{}", kernel(536_870_913, 4, Language::C.into())?);
    let in_int = kernel(536_870_913, 4, Target::only(Language::C, IntType::I32));
    println!("{}", in_int.expect_err("`int` cannot hold these offsets"));
    Ok(())
}
