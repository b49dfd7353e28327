//! A HIP kernel in which one wave multiplies two f16 tiles on an AMD MFMA atom.

use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::{CopyAtom, MmaAtom};
use layout_dsl::emit::module::{Dialect, Module, Tile};
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{Layout, layout};

use crate::Result;

pub(crate) fn hip(atom: &MmaAtom, [m, n, k]: [usize; 3]) -> Result<String> {
    let mma = TiledMma::new(atom, &layout!(1))?;
    let title = format!(
        "C = A * transpose(B) for dense row-major A ({m} x {k}), B ({n} x {k}) and C, on {}.",
        atom.name()
    );
    let mut module = Module::new(Dialect::Hip, &title);
    let mut f = module.kernel("tile_product", mma.threads())?;

    let mut declare = |operand: Operand, rows: usize, columns: usize| -> Result<_> {
        let (name, element) = (operand.name().to_lowercase(), atom.element(operand));
        let pointer = match operand {
            C => f.output(&name, element, element.bytes())?,
            _ => f.input(&name, element, element.bytes())?,
        };
        let layout = Layout::row_major(&[rows as i64, columns as i64].into())?;
        let held =
            f.fragment(&format!("{name}_held"), element, &mma.fragment(operand, &layout)?)?;
        let one = CopyAtom::universal(element.width())?;
        let copy = TiledCopy::for_mma(&one, element.width(), &mma, operand)?;
        Ok((one, copy, Tile::new(&pointer, &layout)?, held))
    };
    let (inputs, (one, store, c, sums)) =
        ([declare(A, m, k)?, declare(B, n, k)?], declare(C, m, n)?);

    let steps = k / atom.k();
    for step in 0..steps {
        for (one, load, matrix, held) in &inputs {
            f.copy_part((one, load), matrix, held, step, steps)?;
        }
        f.multiply(atom, [&inputs[0].3, &inputs[1].3, &sums], step)?;
    }
    f.copy((&one, &store), &sums, &c)?;
    module.add(f)?;
    Ok(module.to_string())
}
