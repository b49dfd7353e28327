//! Mixed layouts whose form depends on their values, and which are therefore evaluated at run time.
//!
//! Such a type has no room for its result: that it has no form shows only in a constant, and a
//! constant cannot choose a type. So each thread remembers the latest results, and an access looks
//! its layout up.

use super::expression::Node;
use super::expression::result::evaluate;
use crate::Layout;

/// Reads the layout of `node`, which was accepted when its mixed layout was made.
#[cfg(not(feature = "std"))]
pub(super) fn read<N: Node, T>(node: &N, reader: impl Fn(&Layout) -> T) -> T {
    reader(&crate::unwrap!(evaluate(node)))
}

/// Reads the layout of `node`, which was accepted when its mixed layout was made.
#[cfg(feature = "std")]
pub(super) fn read<N: Node, T>(node: &N, reader: impl Fn(&Layout) -> T) -> T {
    use core::cell::RefCell;
    use std::collections::VecDeque;
    use std::vec::Vec;

    /// More than one loop reads at once.
    const REMEMBERED: usize = 16;

    std::thread_local! {
        /// The address of an expression's constant, its inputs and its result, the latest first.
        static RESULTS: RefCell<VecDeque<(usize, Vec<i64>, Layout)>> = const { RefCell::new(VecDeque::new()) };
    }

    let expression = core::ptr::from_ref(const { &N::EXPR }).addr();
    let inputs = &super::expression::result::integers(node, true)[..N::INPUTS];
    let remembered = RESULTS.try_with(|results| {
        let mut results = results.borrow_mut();
        if let Some(found) =
            results.iter().find(|result| result.0 == expression && result.1.iter().eq(inputs))
        {
            return reader(&found.2);
        }
        results.truncate(REMEMBERED - 1);
        results.push_front((expression, inputs.to_vec(), crate::unwrap!(evaluate(node))));
        reader(&results[0].2)
    });
    // The thread is ending.
    remembered.unwrap_or_else(|_| reader(&crate::unwrap!(evaluate(node))))
}
