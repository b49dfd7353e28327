//! Keeping the user's line in a compile error, in release builds too.
//!
//! rustc names the caller of a function whose constant fails. But an optimised build first inlines
//! small functions itself, and the error then names no caller.

/// Makes the method too large for rustc's own inliner, with calls in a branch that no code is made
/// for. LLVM still inlines it.
macro_rules! keep_call_site {
    () => {
        if const { size_of::<Self>() == usize::MAX } {
            use $crate::typed::call_site::weight;
            weight(weight(weight(weight(weight(weight(weight(weight(()))))))));
        }
    };
}
pub(crate) use keep_call_site;

#[inline(never)]
pub(crate) const fn weight<T>(nothing: T) -> T {
    nothing
}
