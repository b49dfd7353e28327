//! The procedural macros behind `layout-dsl`.
