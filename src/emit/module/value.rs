//! Typed data: what a kernel computes with, as opposed to its indices.

use core::ops;
use std::format;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::dialect::is_native;
use super::scope::Scope;
use super::{Dialect, ModuleError, Pointer, Result, Space};
use crate::emit::{EmitError, Expr, IntType, Language, MAX_EXPR_DEPTH, MAX_EXPR_SIZE, Predicate};
use crate::numeric::DType;

/// A formula on data, printed as it was written and read where it is used. It has a type and no range.
///
/// `+`, `-`, `*`, `/`, `&`, `|`, `^`, `<<` and `>>` take two values of one type. An `f32` and an
/// [`Expr`] convert into a value. A mistake is reported by the statement that uses it.
#[derive(Clone, Debug)]
pub struct Value {
    element: DType,
    form: Arc<Form>,
    /// Its levels of nesting, and its terms when it is written out.
    depth: usize,
    size: usize,
}

#[derive(Debug)]
pub(super) enum Form {
    /// Text that needs no parentheses, and can be assigned to if it is a variable.
    Text {
        text: String,
        is_variable: bool,
    },
    Real(f32),
    Index(Expr),
    Element(Pointer),
    Address(Pointer),
    Convert(Value),
    Binary(&'static str, [Value; 2]),
    Select(Predicate, [Value; 2]),
    Call(String, Vec<Value>),
    TooLarge,
}

impl Value {
    pub(super) fn new(element: DType, form: Form) -> Self {
        let operands = match &form {
            Form::Convert(value) => core::slice::from_ref(value),
            Form::Binary(_, pair) | Form::Select(_, pair) => pair,
            Form::Call(_, arguments) => arguments.as_slice(),
            _ => &[],
        };
        let depth = 1 + operands.iter().map(|value| value.depth).max().unwrap_or(0);
        let size = operands.iter().fold(1, |size, value| value.size.saturating_add(size));
        let is_too_large = depth > MAX_EXPR_DEPTH || size > MAX_EXPR_SIZE;
        Self {
            element,
            form: Arc::new(if is_too_large { Form::TooLarge } else { form }),
            depth,
            size,
        }
    }

    /// Raw `text` that has the type `element`.
    pub fn raw(element: DType, text: &str) -> Self {
        Self::new(element, Form::Text { text: format!("({text})"), is_variable: false })
    }

    /// The value of the type `element` whose bits are all 0.
    pub fn zero(element: DType) -> Self {
        Self::new(element, Form::Text { text: "0".into(), is_variable: false })
    }

    /// A call of a function that the language has, such as `fmaxf`, and that gives an `element`.
    pub fn call(
        element: DType,
        name: &str,
        arguments: impl IntoIterator<Item: Into<Self>>,
    ) -> Self {
        Self::new(element, Form::Call(name.into(), arguments.into_iter().map(Into::into).collect()))
    }

    /// `then` if the `condition` holds, and else `otherwise`.
    pub fn select(
        condition: &Predicate,
        then: impl Into<Self>,
        otherwise: impl Into<Self>,
    ) -> Self {
        let then = then.into();
        Self::new(then.element, Form::Select(condition.clone(), [then, otherwise.into()]))
    }

    /// Its type.
    pub fn element(&self) -> DType {
        self.element
    }

    /// The same number in another type: among C's own, or between `Float32` and the 16-bit floats.
    #[must_use]
    pub fn to(&self, element: DType) -> Self {
        if element == self.element {
            self.clone()
        } else {
            Self::new(element, Form::Convert(self.clone()))
        }
    }

    pub(super) fn require(&self, expected: DType) -> Result<&Self> {
        let found = self.element;
        if found == expected { Ok(self) } else { Err(ModuleError::WrongType { found, expected }) }
    }

    /// Its text as the target of an assignment.
    pub(super) fn place(&self, scope: &Scope) -> Result<String> {
        let what = self.text(scope)?;
        match &*self.form {
            Form::Text { is_variable: true, .. } => Ok(what),
            Form::Element(pointer) => pointer.require_writable().map(|()| what),
            _ => Err(ModuleError::ReadOnly { what }),
        }
    }

    /// Its text, which needs no parentheses as an operand.
    pub(super) fn text(&self, scope: &Scope) -> Result<String> {
        let is_wgsl = scope.dialect == Dialect::Wgsl;
        let pair = |[a, b]: &[Self; 2]| {
            Ok::<_, ModuleError>([a.text(scope)?, b.require(a.element)?.text(scope)?])
        };
        let cast = |text: &str| {
            let name = scope.dialect.type_name(self.element)?;
            Ok::<_, ModuleError>(if is_wgsl {
                format!("{name}({text})")
            } else {
                format!("({name}){text}")
            })
        };
        Ok(match &*self.form {
            Form::TooLarge => return Err(EmitError::TooLarge.into()),
            Form::Text { text, is_variable: true } => scope.name(text)?.into(),
            Form::Text { text, .. } => text.clone(),
            Form::Real(value) if value.is_finite() => format!("({value:?}f)"),
            Form::Real(_) if is_wgsl => return Err(scope.dialect.lacks("an infinity or a NaN")),
            Form::Real(value) if value.is_nan() => "NAN".into(),
            Form::Real(value) => format!("({}INFINITY)", if *value < 0.0 { "-" } else { "" }),
            Form::Index(index) if is_wgsl => cast(&scope.index(index)?)?,
            Form::Index(index) => format!("({})", scope.index(index)?),
            Form::Element(pointer) => {
                pointer.require_inside(1)?;
                format!("{}[{}]", scope.base(pointer)?, scope.index(&pointer.offset)?)
            }
            Form::Address(pointer) if pointer.buffer.space == Space::Shared => {
                pointer.require_inside(1)?;
                if scope.dialect != Dialect::Cuda {
                    return Err(scope.dialect.lacks("a shared address"));
                }
                let (name, bytes) = (scope.name(&pointer.buffer.name)?, pointer.element.bytes());
                let offset = scope.index(&(&pointer.offset * bytes))?;
                format!("((unsigned)__cvta_generic_to_shared({name}) + (unsigned)({offset}))")
            }
            Form::Address(pointer) => cast(&scope.pointer(pointer)?)?,
            Form::Convert(value) => {
                let (from, to, text) = (value.element, self.element, value.text(scope)?);
                scope.dialect.type_name(to)?;
                match (from, to) {
                    _ if is_native(from) && is_native(to) => cast(&text)?,
                    (DType::Float16, DType::Float32) => format!("f16_to_f32({text})"),
                    (DType::Float32, DType::Float16) => format!("f32_to_f16({text})"),
                    (DType::BFloat16, DType::Float32) => format!("bf16_to_f32({text})"),
                    (DType::Float32, DType::BFloat16) => format!("f32_to_bf16({text})"),
                    _ => {
                        return Err(scope
                            .dialect
                            .lacks(format!("a conversion from {from} to {to}")));
                    }
                }
            }
            Form::Binary(symbol, operands) => {
                let ([left, right], element) = (pair(operands)?, self.element);
                if !is_native(element) || element.is_float() && !"+-*/".contains(symbol) {
                    return Err(scope.dialect.lacks(format!("`{symbol}` on {element}")));
                }
                let text = format!("({left} {symbol} {right})");
                // C would go on in `int`.
                if element.width() < 32 { cast(&text)? } else { text }
            }
            Form::Select(condition, operands) => match (condition.as_bool(), pair(operands)?) {
                (Some(true), [then, _]) => then,
                (Some(false), [_, otherwise]) => otherwise,
                (None, [then, otherwise]) if is_wgsl => {
                    format!("select({otherwise}, {then}, {})", scope.condition(condition)?)
                }
                (None, [then, otherwise]) => {
                    format!("({} ? {then} : {otherwise})", scope.condition(condition)?)
                }
            },
            Form::Call(name, arguments) => {
                let texts = arguments.iter().map(|argument| argument.text(scope));
                format!("{name}({})", texts.collect::<Result<Vec<_>>>()?.join(", "))
            }
        })
    }
}

impl From<&Self> for Value {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}

impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Self::new(DType::Float32, Form::Real(value))
    }
}

/// An `Int32`, or an `Int64` if C computes it in 64 bits.
impl From<&Expr> for Value {
    fn from(index: &Expr) -> Self {
        let is_wide = index.int_type(Language::C) == Ok(IntType::I64);
        Self::new(if is_wide { DType::Int64 } else { DType::Int32 }, Form::Index(index.clone()))
    }
}

impl From<Expr> for Value {
    fn from(index: Expr) -> Self {
        Self::from(&index)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $symbol:literal)*) => {$(
        impl<T: Into<Value>> ops::$trait<T> for &Value {
            type Output = Value;

            fn $method(self, other: T) -> Value {
                Value::new(self.element, Form::Binary($symbol, [self.clone(), other.into()]))
            }
        }

        impl<T: Into<Self>> ops::$trait<T> for Value {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                ops::$trait::$method(&self, other)
            }
        }
    )*};
}

operators! {
    Add add "+" Sub sub "-" Mul mul "*" Div div "/"
    BitAnd bitand "&" BitOr bitor "|" BitXor bitxor "^" Shl shl "<<" Shr shr ">>"
}
