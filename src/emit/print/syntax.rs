//! How each language writes an operation, and where it needs parentheses.

use std::format;
use std::string::{String, ToString};

use crate::emit::expr::operation::Operator;
use crate::emit::{IntType, Language};

/// What an expression's outermost operator is. Each of the first four binds tighter than the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    #[default]
    Primary,
    Prefix,
    Product,
    Sum,
    /// Languages disagree on these, so as operands they are always in parentheses.
    Bitwise,
    Comparison,
    Conjunction,
    Disjunction,
    Conditional,
}

/// An expression's text and type. A truth value has no `int_type`.
#[derive(Clone, Default)]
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
    fn operand(self, loosest: Binding) -> String {
        if self.binding <= loosest { self.text } else { format!("({})", self.text) }
    }
}

impl Language {
    pub(crate) const fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::Triton)
    }

    /// Whether it has `min` and `max` without a header, and in Rust without leaving a `const fn`.
    pub(crate) const fn has_extremes(self) -> bool {
        matches!(self, Self::Wgsl | Self::Triton)
    }

    pub(crate) fn truth(self, value: bool) -> Written {
        let words = match self {
            Self::C => ["0", "1"],
            Self::Rust | Self::Wgsl => ["false", "true"],
            Self::Python | Self::Triton => ["False", "True"],
        };
        Written::name(words[usize::from(value)], None)
    }

    /// A number that takes its type from the other operand.
    pub(crate) fn literal(self, value: i128, int_type: IntType) -> Written {
        let suffix = match (self, int_type) {
            (Self::C | Self::Wgsl, IntType::U32) | (Self::C, IntType::U64) => "u",
            _ => "",
        };
        let binding = if value < 0 { Binding::Prefix } else { Binding::Primary };
        Written { text: format!("{value}{suffix}"), int_type: Some(int_type), binding }
    }

    /// A number that has its type wherever it stands.
    pub(crate) fn typed_literal(self, value: i128, int_type: IntType) -> Written {
        let literal = self.literal(value, int_type);
        let suffix = match (self, int_type) {
            (Self::Triton, _) => return self.cast(Written { int_type: None, ..literal }, int_type),
            (Self::C, IntType::I64 | IntType::U64) => "ll",
            (Self::Rust, _) => int_type.name(self),
            (Self::Wgsl, IntType::I32) => "i",
            _ => "",
        };
        Written { text: literal.text + suffix, ..literal }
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
            // Unlike `.to`, this also takes an argument that Triton has made a constant.
            Self::Triton => (format!("tl.cast({}, {name})", value.text), Binding::Primary),
        };
        Written { text, int_type: Some(to), binding }
    }

    pub(crate) fn negated(self, value: Written) -> Written {
        let int_type = value.int_type;
        let text = format!("-{}", value.operand(Binding::Primary));
        Written { text, int_type, binding: Binding::Prefix }
    }

    /// `left operator right`, whose operands are in `int_type` or convert to it by themselves.
    pub(crate) fn binary(
        self,
        operator: Operator,
        [left, right]: [Written; 2],
        int_type: Option<IntType>,
    ) -> Written {
        use Binding::{
            Bitwise, Comparison, Conjunction, Disjunction, Prefix, Primary, Product, Sum,
        };
        let python = self.is_python();
        // Triton's tensors have `&` and no `and`. C warns of `&&` within `||`, and WGSL forbids it.
        let junction = |symbols: [&'static str; 2], own| {
            let loosest = if python { Primary } else { Comparison };
            let first = if left.binding == own { own } else { loosest };
            (symbols[usize::from(python)], own, [first, loosest])
        };
        let (symbol, binding, loosest) = match operator {
            Operator::Add => ("+", Sum, [Sum, Product]),
            Operator::Subtract => ("-", Sum, [Sum, Product]),
            Operator::Multiply => ("*", Product, [Product, Prefix]),
            Operator::Divide => (if python { "//" } else { "/" }, Product, [Product, Prefix]),
            Operator::Remainder => ("%", Product, [Product, Prefix]),
            Operator::ShiftLeft => ("<<", Bitwise, [Prefix; 2]),
            Operator::ShiftRight => (">>", Bitwise, [Prefix; 2]),
            Operator::And => ("&", Bitwise, [Prefix; 2]),
            Operator::Or => ("|", Bitwise, [Prefix; 2]),
            Operator::Xor => ("^", Bitwise, [Prefix; 2]),
            Operator::Less => ("<", Comparison, [Sum; 2]),
            Operator::AtMost => ("<=", Comparison, [Sum; 2]),
            Operator::Equal => ("==", Comparison, [Sum; 2]),
            Operator::Unequal => ("!=", Comparison, [Sum; 2]),
            Operator::Both => junction(["&&", "&"], Conjunction),
            Operator::Either => junction(["||", "|"], Disjunction),
            Operator::Min => return self.extreme(["min", "tl.minimum"], [left, right], int_type),
            Operator::Max => return self.extreme(["max", "tl.maximum"], [left, right], int_type),
        };
        // Appending keeps a long sum from being copied for each term.
        let text = left.operand(loosest[0]) + " " + symbol + " " + &right.operand(loosest[1]);
        Written { text, int_type: int_type.filter(|_| binding < Comparison), binding }
    }

    fn extreme(self, names: [&str; 2], [a, b]: [Written; 2], int_type: Option<IntType>) -> Written {
        let name = names[usize::from(self == Self::Triton)];
        Written::name(&format!("{name}({}, {})", a.text, b.text), int_type)
    }

    /// `yes` and `no` have one type.
    pub(crate) fn select(self, test: Written, [yes, no]: [Written; 2]) -> Written {
        let int_type = yes.int_type;
        let call = |text: String| Written::name(&text, int_type);
        let text = match self {
            Self::Wgsl => return call(format!("select({}, {}, {})", no.text, yes.text, test.text)),
            Self::Triton => {
                return call(format!("tl.where({}, {}, {})", test.text, yes.text, no.text));
            }
            Self::Rust => format!("if {} {{ {} }} else {{ {} }}", test.text, yes.text, no.text),
            Self::C | Self::Python => {
                let [yes, no] = [yes, no].map(|value| value.operand(Binding::Sum));
                match self {
                    Self::C => format!("{} ? {yes} : {no}", test.operand(Binding::Comparison)),
                    _ => format!("{yes} if {} else {no}", test.text),
                }
            }
        };
        Written { text, int_type, binding: Binding::Conditional }
    }

    pub(crate) fn load(self, table: &str, index: Written, int_type: IntType) -> Written {
        let text = match self {
            Self::Rust => format!("{table}[{} as usize]", index.operand(Binding::Primary)),
            // Nothing declares what the pointer points to.
            Self::Triton => {
                let entry = format!("tl.load({table} + {})", index.operand(Binding::Product));
                return self.cast(Written::name(&entry, None), int_type);
            }
            Self::C | Self::Wgsl | Self::Python => format!("{table}[{}]", index.text),
        };
        Written::name(&text, Some(int_type))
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
            Self::Python | Self::Triton => format!("{name} = {text}"),
        }
    }

    /// `text` as a comment. It is one line, of names and numbers.
    pub(crate) fn comment(self, text: &str) -> String {
        let marker = match self {
            Self::C | Self::Wgsl => "// ",
            Self::Rust => "/// ",
            Self::Python | Self::Triton => "# ",
        };
        marker.to_string() + text
    }
}
