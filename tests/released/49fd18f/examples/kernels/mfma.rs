//! A HIP kernel in which one wave multiplies two f16 tiles on an AMD MFMA atom.

use layout_dsl::atoms::{MmaAtom, Operand};
use layout_dsl::emit::Language;
use layout_dsl::numeric::DType::{Float16, Float32};
use layout_dsl::tiled::TiledMma;
use layout_dsl::{Layout, layout};

use crate::source::{Result, Source};

pub(crate) fn hip(atom: &MmaAtom, [m, n, k]: [usize; 3]) -> Result<String> {
    let types = Operand::ALL.map(|operand| atom.element(operand));
    let (Some(stem), [Float16, Float16, Float32]) =
        (atom.instruction().strip_prefix("v_mfma"), types)
    else {
        return Err(format!(
            "cannot generate the tile product: {} is no MFMA from f16 to f32",
            atom.name()
        )
        .into());
    };
    // The compiler keeps the spelling that the first architecture with an instruction had.
    let stem = if atom.values(Operand::A) == 4 { stem.replace("_f16", "f16") } else { stem.into() };
    let mma = TiledMma::new(atom, &layout!(1))?;

    let title = format!("One wave's {m} x {n} x {k} product on {}.", atom.name());
    let mut source = Source::new(Language::C, &title);
    source.text("#include <hip/hip_runtime.h>\n");
    source.constants(&[
        ("LANES", mma.threads()),
        ("OPERAND_VALUES", atom.values(Operand::A)),
        ("C_VALUES", atom.values(Operand::C)),
        ("MMAS_M", m / atom.m()),
        ("MMAS_N", n / atom.n()),
        ("STEPS", k / atom.k()),
    ]);
    for (operand, name, repeats, [rows, columns]) in [
        (Operand::A, "a_offset", ["i", "step"], [m, k]),
        (Operand::B, "b_offset", ["j", "step"], [n, k]),
        (Operand::C, "c_offset", ["i", "j"], [m, n]),
    ] {
        let tv = *mma
            .partition(operand, &Layout::row_major(&[rows as i64, columns as i64].into())?)?
            .layout();
        let parameters = ["lane", "value", repeats[0], repeats[1]];
        source.index(name, &parameters, layout!(slice((_, (_, _, _)), &tv))?)?;
    }
    source.text(
        &include_str!("text/mfma.hip").replace("$MFMA", &format!("__builtin_amdgcn_mfma{stem}")),
    );
    Ok(source.finish())
}
