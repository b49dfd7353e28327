//! The values of Rust's literals, which rustc hands over only as text that it has already checked.

/// The text of a string literal.
pub(crate) fn string(literal: &str) -> Option<String> {
    let (prefix, rest) = literal.split_once('"')?;
    let mut rest = rest.rsplit_once('"')?.0;
    if !prefix.is_empty() {
        return prefix.starts_with('r').then(|| rest.into());
    }
    let coded = |digits: &str| char::from_u32(integer(&format!("0x{digits}"))?.0? as u32);
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        text.push_str(before);
        let (character, length) = match escape.as_bytes() {
            [b'\n' | b'\r', ..] => {
                rest = escape.trim_ascii_start();
                continue;
            }
            [b'n', ..] => ('\n', 1),
            [b'r', ..] => ('\r', 1),
            [b't', ..] => ('\t', 1),
            [b'0', ..] => ('\0', 1),
            [b'x', ..] => (coded(escape.get(1..3)?)?, 3),
            [b'u', b'{', ..] => {
                let digits = escape[2..].split_once('}')?.0;
                (coded(digits)?, digits.len() + 3)
            }
            _ => (escape.chars().next().filter(char::is_ascii)?, 1),
        };
        text.push(character);
        rest = &escape[length..];
    }
    Some(text + rest)
}

/// The value of an integer literal without a sign, unless it is past `i64`, and its suffix.
pub(crate) fn integer(literal: &str) -> Option<(Option<i64>, &str)> {
    let (radix, start) = match literal.as_bytes() {
        [b'0', b'x', ..] => (16, 2),
        [b'0', b'o', ..] => (8, 2),
        [b'0', b'b', ..] => (2, 2),
        [b'0'..=b'9', ..] => (10, 0),
        _ => return None,
    };
    let (mut value, mut rest) = (Some(0_i64), &literal[start..]);
    while let Some(next) = rest.chars().next() {
        match (next, next.to_digit(radix)) {
            (_, Some(digit)) => {
                value = value
                    .and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()))
            }
            ('_', _) => {}
            ('.' | 'e' | 'E', _) => return None,
            _ => break,
        }
        rest = &rest[1..];
    }
    Some((value, rest))
}

/// Whether a word of the notation could name something in Rust.
pub(crate) fn is_identifier(word: &str) -> bool {
    const KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn \
        else enum extern false final fn for if impl in let loop macro match mod move mut override \
        priv pub ref return Self self static struct super trait true try type typeof unsafe unsized \
        use virtual where while yield";
    matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == word)
}
