//! Assertions that fail the build.
