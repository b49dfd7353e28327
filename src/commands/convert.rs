//! `layout convert`.

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::{Lines, Report, counted, read_linear, stated_linear};
use crate::atoms::{NameError, Names};
use crate::convert::{Conversion, Cost, Gpu, Step};
use crate::emit::module::{Dialect, Module, ModuleError};
use crate::linear::Axis;
use crate::{IntTuple, LinearLayout};

/// The source and the target of a conversion, each as [`read_linear`] gives it. One that does not
/// state the tile's `shape` takes it from the other. A thread-value layout has the warps of the `gpu`,
/// or else those of the other layout, or else 32 lanes, or 64 for HIP.
pub fn read_conversion(
    names: &Names,
    texts: [&str; 2],
    shape: Option<&IntTuple>,
    gpu: Option<Gpu>,
    dialect: Option<Dialect>,
) -> [Result<LinearLayout, NameError>; 2] {
    let stated = |text: &str| stated_linear(text, shape).ok().flatten();
    let first = texts.into_iter().find_map(stated);
    let lanes = match (gpu, first, dialect) {
        (Some(gpu), ..) => gpu.lanes() as u64,
        (_, Some(layout), _) => layout.inputs().extent(Axis::Lane).max(32),
        (.., Some(Dialect::Hip)) => 64,
        _ => 32,
    };
    let implied = first.and_then(|layout| layout.outputs().to_string().parse().ok());
    let shape = shape.or(implied.as_ref());
    texts.map(|text| stated(text).map_or_else(|| read_linear(names, text, shape, lanes), Ok))
}

/// The newest GPU whose warps have so many `lanes`, and that runs the `dialect` if one is given.
pub fn default_gpu(lanes: u64, dialect: Option<Dialect>) -> Gpu {
    match (dialect, lanes) {
        (Some(Dialect::Hip) | None, 64) => Gpu::Cdna3,
        (Some(Dialect::Hip), _) => Gpu::Rdna3,
        _ => Gpu::Sm90,
    }
}

/// What a `plan` does, and how many instructions of each kind one thread needs for it.
pub fn convert(plan: &Conversion) -> Report<impl Serialize + use<>> {
    let (mut text, steps) = (Lines::default(), plan.program().steps);
    let source = text.add("source", plan.source().to_string());
    let target = text.add("target", plan.target().to_string());
    let (arch, threads) =
        (text.add("arch", plan.gpu().name()), text.add("threads", plan.threads()));
    let method = text.add("plan", plan.to_string().trim_end().to_owned());
    let Cost { shuffles, stores, loads, barriers, shared_bytes } = plan.cost();
    for (label, count) in
        [("shuffles", shuffles), ("stores", stores), ("loads", loads), ("barriers", barriers)]
    {
        text.add(label, count);
    }
    text.add("shared bytes", shared_bytes);
    let selects = steps.iter().filter(|step| matches!(step, Step::Select { .. })).count() as u64;
    let permutes = steps.iter().filter(|step| matches!(step, Step::Permute { .. })).count() as u64;
    text.add(
        "in registers",
        format!("{}, {}", counted(selects, "select"), counted(permutes, "byte permute")),
    );
    text.beside(object! {
        source, target, arch, threads, plan: method, shuffles, stores, loads, barriers, shared_bytes, selects, permutes
    })
}

/// A source file with the `plan` as the device function `name`.
///
/// # Errors
/// As for [`Module::conversion`].
pub fn conversion_code(
    plan: &Conversion,
    dialect: Dialect,
    name: &str,
) -> Result<String, ModuleError> {
    let ([taken, given], bytes) = (plan.registers(), plan.cost().shared_bytes);
    let scratch = match bytes {
        0 => "`scratch` is not used.".into(),
        _ => format!(
            "`scratch` is {bytes} bytes of shared memory, aligned to 16. A barrier must separate\n\
             this call from any other use of them."
        ),
    };
    let title = format!(
        "From {}\nto   {}\nFor {}, in a block of {} threads that all call it. `from` has {taken} elements and `to` {given}.\n{scratch}",
        plan.source(),
        plan.target(),
        plan.gpu(),
        plan.threads(),
    );
    let mut module = Module::new(dialect, &title);
    module.conversion(name, plan).map(|()| module.to_string())
}
