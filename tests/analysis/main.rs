//! Analysis, each answer against an enumeration that shares no code with it.

mod assertions;
mod banks;
mod coalescing;
#[path = "../support/floor.rs"]
mod floor;
mod properties;
mod random;
#[cfg(feature = "std")]
mod reports;
mod search;
#[path = "../support/vectors.rs"]
mod vectors;

use layout_dsl::{Layout, Value};

fn parse(text: &str) -> Layout {
    text.parse().unwrap()
}

/// The result of an expression or its error, as text.
fn eval(text: &str) -> String {
    text.parse::<Value>().map_or_else(|error| error.to_string(), |value| value.to_string())
}

fn offsets(layout: &Layout) -> Vec<i64> {
    layout.offsets().unwrap().collect()
}
