//! What must hold for any text.

use layout_dsl::Value;

/// A refusal marks a place in the text, and a value reads back from its canonical form.
pub fn check(text: &str) -> Option<Value> {
    match text.parse::<Value>() {
        Ok(value) => {
            let printed = value.to_string();
            // A truth value is no operand, and a long result can pass the limit on tokens.
            if !matches!(value, Value::Bool(_)) && printed.len() < layout_dsl::limits::MAX_TOKENS {
                let again = printed.parse::<Value>().map(|again| again.to_string());
                assert_eq!(again.as_ref(), Ok(&printed), "from {text:?}");
            }
            Some(value)
        }
        Err(error) => {
            assert!(error.span().is_none_or(|span| text.get(span).is_some()), "from {text:?}");
            assert!(!error.marked(text).to_string().is_empty());
            None
        }
    }
}
