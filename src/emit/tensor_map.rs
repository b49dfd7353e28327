//! Host code that encodes a tensor map, after the checks that had to wait for run time.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::gcd;

use super::print::names::{check_global_name, check_name};
use super::{EmitError, Language};
use crate::hardware::tma::{MAX_EXTENT, STRIDE_LIMIT};
use crate::hardware::{SwizzleMode, Tma};
use crate::{DerivedInt, Layout, SymbolicInt, SymbolicLayout};

/// What the function's own names start with.
const OWN: &str = "tma_";

impl Tma {
    /// A C function for the host that fills in a `CUtensorMap`, and needs `-lcuda`:
    ///
    /// ```c
    /// const char *name(CUtensorMap *map, const void *base, int64_t m, ..);
    /// ```
    ///
    /// It takes the global layout's run-time integers in [their order](SymbolicLayout::inputs), and
    /// returns `NULL`, or the rule that they or the address break.
    ///
    /// ```
    /// use layout_dsl::hardware::{Tma, TmaOptions};
    ///
    /// let (global, shared) = ("(?m,?k):(?ld,1)".parse()?, "(64,32):(32,1)".parse()?);
    /// let tma = Tma::symbolic(&global, &shared, &[64, 32].into(), TmaOptions::load(16))?;
    /// assert!(tma.host_code("encode_a")?.contains("if (ld % 8 != 0) return"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If C cannot use `name`, or that of an integer.
    pub fn host_code(&self, name: &str) -> Result<String, EmitError> {
        let mut host = Host::new(self);
        check_global_name(name, Language::C)?;
        for own in host.global.inputs().filter(|input| !input.is_empty()).chain([name]) {
            check_name(own, Language::C)?;
            let is_headers =
                ["CU", "cuTensor", "INT64", "cuuint"].iter().any(|start| own.starts_with(start));
            if is_headers || own.ends_with("_t") || own != name && own.starts_with(OWN) {
                return Err(EmitError::ReservedName { name: own.into(), language: Language::C });
            }
        }
        host.require(
            format!("(uintptr_t){OWN}map % 64 != 0"),
            "the map must be aligned to 64 bytes".into(),
        );
        let alignment = self.global_alignment();
        host.require(
            format!("(uintptr_t){OWN}base % {alignment} != 0"),
            format!("the address must be a multiple of {alignment} bytes"),
        );
        host.check_integers();
        host.check_dimensions();

        let parameters: String =
            host.inputs.iter().map(|input| format!(", int64_t {input}")).collect();
        let checks: String = host
            .checks
            .iter()
            .map(|(fails, rule)| format!("    if ({fails}) return \"{name}: {rule}\";\n"))
            .collect();
        let (dims, mut strides) = self.formulas();
        let (rank, boxes) = (dims.len(), self.box_extents().iter().map(u32::to_string));
        if strides.is_empty() {
            strides.push("0".into());
        }
        let wide = |formulas: Vec<String>| {
            let cast = |text: String| {
                if text.parse::<u64>().is_ok() { text } else { format!("(cuuint64_t)({text})") }
            };
            Vec::from_iter(formulas.into_iter().map(cast)).join(", ")
        };
        let swizzle = match self.swizzle_mode() {
            SwizzleMode::None => "NONE".into(),
            SwizzleMode::Bytes128Atom32 => "128B_ATOM_32B".into(),
            mode => format!("{}B", mode.span()),
        };
        Ok(format!(
            "#include <cuda.h>
#include <stddef.h>
#include <stdint.h>

static inline const char *{name}(CUtensorMap *{OWN}map, const void *{OWN}base{parameters}) {{
{checks}    const cuuint64_t {OWN}dims[] = {{{}}};
    const cuuint64_t {OWN}strides[] = {{{}}};
    const cuuint32_t {OWN}box[] = {{{}}};
    const cuuint32_t {OWN}steps[] = {{{}}};
    const CUresult {OWN}result = cuTensorMapEncodeTiled(
        {OWN}map, CU_TENSOR_MAP_DATA_TYPE_{}, {rank}, (void *){OWN}base, {OWN}dims, {OWN}strides,
        {OWN}box, {OWN}steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_{swizzle},
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return {OWN}result == CUDA_SUCCESS ? NULL : \"{name}: cuTensorMapEncodeTiled failed\";
}}
",
            wide(dims),
            wide(strides),
            Vec::from_iter(boxes).join(", "),
            ["1"].repeat(rank).join(", "),
            self.data_type().name(),
        ))
    }

    /// The tensor map's dims and strides, as C.
    pub(crate) fn formulas(&self) -> (Vec<String>, Vec<String>) {
        let (host, dimensions) = (Host::new(self), self.dimensions.as_slice());
        let scaled = |value, times: i64, over: i64| {
            let common = gcd(times, over);
            match (value, times / common, over / common) {
                (SymbolicInt::Known(value), times, over) => (value * times / over).to_string(),
                (_, 1, 1) => host.formula(value),
                (_, times, 1) => format!("{} * {times}", host.formula(value)),
                (_, _, over) => format!("{} / {over}", host.formula(value)),
            }
        };
        let dims =
            (0..).zip(dimensions).map(|(i, own)| scaled(own.extent, 1, self.extent_units(i).1));
        let strides =
            dimensions[1..].iter().map(|own| scaled(own.stride, self.element_bits().into(), 8));
        (dims.collect(), strides.collect())
    }
}

struct Host<'a> {
    tma: &'a Tma,
    global: SymbolicLayout,
    inputs: Vec<String>,
    /// A condition, and the rule that it breaks. Each is safe to evaluate after those before it.
    checks: Vec<(String, String)>,
}

impl<'a> Host<'a> {
    fn new(tma: &'a Tma) -> Self {
        let global = tma.symbolic.unwrap_or(Layout::EMPTY.into());
        let named = |(i, name): (usize, &str)| {
            if name.is_empty() { format!("{OWN}input{i}") } else { name.into() }
        };
        Self {
            tma,
            global,
            inputs: global.inputs().enumerate().map(named).collect(),
            checks: Vec::new(),
        }
    }

    fn require(&mut self, fails: String, rule: String) {
        if !self.checks.iter().any(|(known, _)| *known == fails) {
            self.checks.push((fails, rule));
        }
    }

    fn require_multiple(&mut self, value: &str, multiple: i64, why: &str) {
        if multiple > 1 {
            self.require(
                format!("{value} % {multiple} != 0"),
                format!("{value} must be a multiple of {multiple}{why}"),
            );
        }
    }

    /// An operand of C: a name, a number, or a formula in brackets.
    fn formula(&self, value: SymbolicInt) -> String {
        let times =
            |text: String, factor| if factor == 1 { text } else { format!("({factor} * {text})") };
        let rounded_up = |a: String, b: String| format!("(({a} - 1) / {b} + 1)");
        match value {
            SymbolicInt::Known(value) => value.to_string(),
            SymbolicInt::Scaled { input, factor } => times(self.inputs[input].clone(), factor),
            SymbolicInt::Divided { input, divisor: 1 } => self.inputs[input].clone(),
            SymbolicInt::Divided { input, divisor } => {
                rounded_up(self.inputs[input].clone(), divisor.to_string())
            }
            SymbolicInt::Derived { index, factor } => times(
                match self.global.derived(index) {
                    Some(DerivedInt::Product(a, b)) => {
                        format!("({} * {})", self.formula(a), self.formula(b))
                    }
                    Some(DerivedInt::CeilDiv(a, b)) => rounded_up(self.formula(a), self.formula(b)),
                    Some(DerivedInt::ExactDiv(a, b)) => format!("({} / {b})", self.formula(a)),
                    _ => unreachable!("the layout defines its integers"),
                },
                factor,
            ),
            _ => unreachable!("the two crates have one version"),
        }
    }

    /// That the integers keep their promises, and nothing made of them overflows.
    fn check_integers(&mut self) {
        for (input, name) in self.inputs.clone().iter().enumerate() {
            let least = i64::from(self.global.minimum(input).is_some());
            self.require(format!("{name} < {least}"), format!("{name} must be at least {least}"));
            self.require_multiple(name, self.global.multiple(input), "");
        }
        let global = self.global;
        for derived in (0..).map_while(|index| global.derived(index)) {
            match derived {
                DerivedInt::Product(a, b) => {
                    let [a, b] = [a, b].map(|operand| self.operand(operand));
                    self.require(
                        format!("{b} != 0 && {a} > INT64_MAX / {b}"),
                        format!("{a} * {b} overflows"),
                    );
                }
                DerivedInt::CeilDiv(a, b) => drop([a, b].map(|operand| self.operand(operand))),
                DerivedInt::ExactDiv(a, b) => {
                    let a = self.operand(a);
                    self.require_multiple(&a, b, "");
                }
                _ => unreachable!("the two crates have one version"),
            }
        }
    }

    /// The formula of `value`, after a check that its factor does not overflow.
    fn operand(&mut self, value: SymbolicInt) -> String {
        let (unit, factor) = match value {
            SymbolicInt::Scaled { input, factor } => {
                (SymbolicInt::Scaled { input, factor: 1 }, factor)
            }
            SymbolicInt::Derived { index, factor } => {
                (SymbolicInt::Derived { index, factor: 1 }, factor)
            }
            _ => (value, 1),
        };
        let formula = self.formula(value);
        if factor.abs() > 1 {
            self.require(
                format!("{} > INT64_MAX / {}", self.formula(unit), factor.abs()),
                format!("{formula} overflows"),
            );
        }
        formula
    }

    /// What [`Tma::bind`] checks.
    fn check_dimensions(&mut self) {
        let (tma, is_run_time) = (self.tma, |value| !matches!(value, SymbolicInt::Known(_)));
        for leaf in tma.leaves.as_slice() {
            if leaf.is_inner && is_run_time(leaf.extent) {
                let (extent, why) =
                    (self.operand(leaf.extent), ", or a tile would run on into the next leaf");
                self.require_multiple(&extent, leaf.tile, why);
            }
            if is_run_time(leaf.stride) && tma.needs_stride(leaf) {
                let [stride, extent] = [leaf.stride, leaf.extent].map(|value| self.operand(value));
                self.require(
                    format!("{stride} == 0 && {extent} != 1"),
                    format!(
                        "the stride {stride} must not be 0, or the store writes an element twice"
                    ),
                );
            }
        }
        for (i, dimension) in tma.dimensions.as_slice().iter().enumerate() {
            if is_run_time(dimension.extent) {
                let (extent, (multiple, per_value)) =
                    (self.operand(dimension.extent), tma.extent_units(i));
                let most = MAX_EXTENT * per_value;
                self.require_multiple(&extent, multiple, ", for this data type");
                self.require(
                    format!("{extent} > {most}"),
                    format!("the extent {extent} must be at most {most}"),
                );
            }
            if is_run_time(dimension.stride) {
                let (stride, bits) =
                    (self.operand(dimension.stride), i64::from(tma.element_bits()));
                let limit = STRIDE_LIMIT * 8 / bits;
                self.require_multiple(
                    &stride,
                    128 / bits,
                    ", since a stride is a multiple of 16 bytes",
                );
                self.require(
                    format!("{stride} < 0 || {stride} >= {limit}"),
                    format!("the stride {stride} must be in 0..{limit}"),
                );
            }
        }
    }
}
