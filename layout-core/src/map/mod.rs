//! Maps that are more than a shape and a stride.

mod composed;

pub use composed::ComposedLayout;
