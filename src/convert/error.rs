//! Why there is no plan.

use layout_core::causes;

use crate::linear::Axes;

causes! {
    /// A refused conversion or reduction, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum PlanError, const fn write(text) {
        ElementBits { found: u32 } =>
            "cannot plan for elements of {found} bits: they must have 8, 16, 32 or 64, so hold \
             narrower ones as bytes";
        NotInRegisters { what: &'static str } =>
            "the {what} is no layout in registers: it must go from register, lane, warp and block \
             to the dimensions of a tensor";
        Lanes { what: &'static str, found: u64, gpu: &'static str, lanes: u64 } =>
            "the {what} has {found} lanes, and {gpu} has {lanes}; a lane that adds no element has \
             a basis of zeros";
        TooLarge { what: &'static str, found: u64, limit: u64 } =>
            "the layout has {found} {what}, and the limit is {limit}";
        Shapes { source: Axes, target: Axes } => {
            text.push("the source has the shape ");
            source.write(text);
            text.push(", and the target ");
            target.write(text);
        };
        Warps { source: u64, target: u64 } =>
            "the source has {source} warps, and the target {target}; a warp that adds no element \
             has a basis of zeros";
        Blocks => "cannot move elements between blocks: both layouts must have the same bases for block";
        NotHeld { input: &'static str, number: u64 } =>
            "{input} {number} of the target needs an element that no thread of its block holds in \
             the source";
        Scratch { found: usize, needed: usize } =>
            "elements move between warps, which needs at least {needed} bytes of scratch memory, \
             and the limit is {found}";
        TooManyInstructions { found: usize, limit: usize } =>
            "the plan has {found} instructions, and the limit is {limit}; allow more scratch memory";
        NoSuchAxis { axis: usize, rank: usize } =>
            "cannot reduce along dimension {axis} of a tensor of rank {rank}";
        AxisNotHeld { axis: usize, index: u64 } =>
            "cannot reduce along dimension {axis}: no thread of the first block holds its index {index}";
        Values { found: usize, bits: u32, expected: usize, expected_bits: u32 } =>
            "cannot run the plan on {found} elements of {bits} bits: it takes {expected} of \
             {expected_bits}";
    }
}

layout_core::error_by_write!(PlanError);
