//! What a layout does to memory, and the swizzle that a set of accesses needs.
//!
//! | question | ask |
//! |---|---|
//! | does this access conflict in shared memory? | [`bank_conflicts`], [`bank_phases`] |
//! | which swizzle cures it? | [`conflict_free`], [`best_swizzle`], and with `std` `linear_swizzle` |
//! | is it coalesced in global memory? | [`coalescing`], [`global_requests`] |
//! | how wide can an access be? | [`vector_width`], [`thread_vector_width`], [`contiguity`] |
//! | are there overlaps or holes? | [`is_injective`], [`is_surjective`], [`is_bijective`] |
//! | is it the same function? | [`functionally_equal`] |
//! | any of these, of a composed layout? | [`Analysis`] |
//!
//! With the feature `std` there are also reports on the offsets: `footprint`, `gap_profile`,
//! `aliasing_profile`, `image`, `offset_table`, `thread_strides`, `Permutation` and `to_f2_matrix`.
//!
//! Answers are exact. They come from the strides, or from one period of the pattern, so huge layouts
//! are quick. Where only enumeration can tell, work past
//! [`MAX_ANALYSIS_STEPS`] is refused.
//!
//! To make a wrong layout fail the build, see [`assert_conflict_free!`](crate::assert_conflict_free)
//! and its siblings.

/// States each question once, as a function of a layout and as a method of [`Analysis`]. Its body
/// gets a [`Subject`]: the map, with the question's name for errors.
#[cfg(feature = "std")]
macro_rules! questions {
    ($($(#[$doc:meta])* fn $name:ident($subject:ident) -> $answer:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(layout: &Layout) -> $answer {
            Analysis::new(layout).$name()
        }

        impl Analysis {
            #[doc = concat!("See [`", stringify!($name), "`].")]
            #[allow(clippy::missing_errors_doc, reason = "the link has them")]
            #[inline]
            pub fn $name(&self) -> $answer {
                let $subject = self.subject(&stringify!($name));
                $body
            }
        }
    )*};
}

mod any_map;
mod assertions;
mod coalescing;
#[cfg(feature = "std")]
mod f2;
#[cfg(feature = "std")]
mod linear_swizzle;
#[cfg(feature = "std")]
mod lists;
#[cfg(feature = "std")]
mod permutation;
#[cfg(feature = "std")]
mod profiles;
#[cfg(feature = "std")]
mod repeats;

pub use any_map::Analysis;
pub use coalescing::{Coalescing, GlobalMemory, Request, coalescing, global_requests};
pub use layout_core::analysis::{
    Access, BankConflicts, Hardware, Lanes, Padding, Phase, Phases, SwizzleChoice, bank_conflicts,
    bank_phases, best_swizzle, conflict_free, contiguity, functionally_equal, is_bijective,
    is_injective, is_surjective, is_surjective_onto, thread_vector_width, vector_width,
};
#[cfg(feature = "std")]
pub use {
    f2::{from_f2_matrix, to_f2_matrix},
    linear_swizzle::linear_swizzle,
    lists::{fixed_points, image, offset_table, thread_strides},
    permutation::Permutation,
    profiles::{AliasingProfile, Footprint, GapProfile, aliasing_profile, footprint, gap_profile},
};

use layout_core::analysis::Subject;

use crate::limits::MAX_ANALYSIS_STEPS;
use crate::{Error, ErrorKind};

/// Refuses to enumerate so many `steps` if that is too many.
#[inline]
fn afford(subject: Subject<'_>, steps: i128) -> Result<(), Error> {
    if steps > MAX_ANALYSIS_STEPS as i128 {
        return Err(subject.refuse(ErrorKind::TooMuchWork { limit: MAX_ANALYSIS_STEPS }));
    }
    Ok(())
}
