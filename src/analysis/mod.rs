//! What a layout does to memory: bank conflicts, vector widths, holes and reuse, and the swizzle
//! that a set of accesses needs.

pub use layout_core::analysis::{
    Access, BankConflicts, Hardware, Lanes, Padding, Phase, Phases, SwizzleChoice, bank_conflicts,
    bank_phases, best_swizzle, conflict_free, contiguity, functionally_equal, is_bijective,
    is_injective, is_surjective, is_surjective_onto, thread_vector_width, vector_width,
};
