//! How each language writes an operation, and where it needs parentheses.

use std::format;
use std::string::{String, ToString};

use crate::emit::expr::graph::Operator;
use crate::emit::{IntType, Language};

/// What an expression's outermost operator is. Each of the first four binds tighter than the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Primary,
    Prefix,
    Product,
    Sum,
    /// Languages disagree on these, so as operands they are always in parentheses.
    Bitwise,
    Comparison,
    Conjunction,
}

/// An expression's text and type. A truth value has no `int_type`.
#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) text: String,
    pub(crate) int_type: Option<IntType>,
    binding: Binding,
}

impl Written {
    pub(crate) fn name(name: &str, int_type: Option<IntType>) -> Self {
        Self { text: name.into(), int_type, binding: Binding::Primary }
    }

    /// The text, in parentheses unless it binds at least as tightly as `loosest`.
    fn operand(&self, loosest: Binding) -> String {
        if self.binding <= loosest { self.text.clone() } else { format!("({})", self.text) }
    }
}

impl Language {
    pub(crate) fn truth(self, value: bool) -> Written {
        let words = match self {
            Self::C => ["0", "1"],
            Self::Rust | Self::Wgsl => ["false", "true"],
            Self::Python => ["False", "True"],
        };
        Written::name(words[usize::from(value)], None)
    }

    pub(crate) fn literal(self, value: i128, int_type: IntType) -> Written {
        let suffix = match (self, int_type) {
            (Self::C | Self::Wgsl, IntType::U32) | (Self::C, IntType::U64) => "u",
            _ => "",
        };
        let binding = if value < 0 { Binding::Prefix } else { Binding::Primary };
        Written { text: format!("{value}{suffix}"), int_type: Some(int_type), binding }
    }

    /// The distance of a shift, whose type need not be that of the value.
    pub(crate) fn distance(self, bits: i128) -> Written {
        self.literal(bits, if self == Self::Wgsl { IntType::U32 } else { IntType::I32 })
    }

    pub(crate) fn cast(self, value: Written, to: IntType) -> Written {
        let name = to.name(self);
        let (text, binding) = match self {
            _ if value.int_type == Some(to) => return value,
            Self::C => (format!("({name}){}", value.operand(Binding::Primary)), Binding::Prefix),
            Self::Rust => {
                (format!("{} as {name}", value.operand(Binding::Primary)), Binding::Bitwise)
            }
            Self::Wgsl => (format!("{name}({})", value.text), Binding::Primary),
            Self::Python => (value.text, value.binding),
        };
        Written { text, int_type: Some(to), binding }
    }

    pub(crate) fn negated(self, value: &Written) -> Written {
        let text = format!("-{}", value.operand(Binding::Primary));
        Written { text, int_type: value.int_type, binding: Binding::Prefix }
    }

    /// `left operator right`, whose operands are in `int_type` or convert to it by themselves.
    pub(crate) fn binary(
        self,
        operator: Operator,
        [left, right]: [&Written; 2],
        int_type: Option<IntType>,
    ) -> Written {
        use Binding::{Bitwise, Comparison, Conjunction, Prefix, Primary, Product, Sum};
        let python = self == Self::Python;
        let (symbol, binding, loosest) = match operator {
            Operator::Add => ("+", Sum, [Sum, Product]),
            Operator::Subtract => ("-", Sum, [Sum, Product]),
            Operator::Multiply => ("*", Product, [Product, Prefix]),
            Operator::Divide => (if python { "//" } else { "/" }, Product, [Product, Prefix]),
            Operator::Remainder => ("%", Product, [Product, Prefix]),
            Operator::ShiftLeft => ("<<", Bitwise, [Prefix; 2]),
            Operator::ShiftRight => (">>", Bitwise, [Prefix; 2]),
            Operator::Mask => ("&", Bitwise, [Prefix; 2]),
            Operator::Xor => ("^", Bitwise, [Prefix; 2]),
            Operator::Less => ("<", Comparison, [Sum; 2]),
            Operator::AtMost => ("<=", Comparison, [Sum; 2]),
            // Triton's tensors have `&` and no `and`.
            Operator::Both if python && left.binding == Conjunction => {
                ("&", Conjunction, [Conjunction, Primary])
            }
            Operator::Both if python => ("&", Conjunction, [Primary; 2]),
            Operator::Both => ("&&", Conjunction, [Conjunction, Comparison]),
        };
        let text = format!("{} {symbol} {}", left.operand(loosest[0]), right.operand(loosest[1]));
        Written { text, int_type: int_type.filter(|_| binding < Comparison), binding }
    }

    pub(crate) fn type_name(self, int_type: Option<IntType>) -> &'static str {
        int_type.map_or(if self == Self::C { "int" } else { "bool" }, |known| known.name(self))
    }

    /// The statement that gives `value` a name.
    pub(crate) fn definition(self, name: &str, value: &Written) -> String {
        let (text, type_name) = (&value.text, self.type_name(value.int_type));
        match self {
            Self::C => format!("const {type_name} {name} = {text};"),
            Self::Rust | Self::Wgsl => format!("let {name}: {type_name} = {text};"),
            Self::Python => format!("{name} = {text}"),
        }
    }

    /// `text` as a comment. It is one line, of names and numbers.
    pub(crate) fn comment(self, text: &str) -> String {
        let marker = match self {
            Self::C | Self::Wgsl => "// ",
            Self::Rust => "/// ",
            Self::Python => "# ",
        };
        marker.to_string() + text
    }
}
