//! Any text, starting from expressions of the notation.

#![no_main]

mod text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    text::check(text);
});
