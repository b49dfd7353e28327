//! Any text, starting from what other tools print. Blanks around it must change nothing.

#![no_main]

mod text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_eq!(text::check(text), text::check(&format!(" \t{text}\r\n")), "from {text:?}");
});
