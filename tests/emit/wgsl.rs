//! Emitted WGSL is validated by naga, and then run by an interpreter of naga's tree.

use layout_dsl::emit::{EmitError, Expr, Language};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{BinaryOperator, Expression, Function, Handle, Literal, ScalarKind, Statement};

use crate::cases::{cases, points};
use crate::floor::assert_floors;
use crate::operators::TABLE;

/// An integer or a truth value, and whether its type is `i32`.
#[derive(Clone, Copy)]
struct Value(i64, bool);

struct Call<'a> {
    module: &'a naga::Module,
    function: &'a Function,
    arguments: &'a [i64],
}

impl Call<'_> {
    /// Panics where a GPU would wrap.
    fn value(&self, expression: Handle<Expression>) -> Value {
        let Value(value, signed) = match self.function.expressions[expression] {
            Expression::Literal(Literal::I32(value)) => Value(value.into(), true),
            Expression::Literal(Literal::U32(value)) => Value(value.into(), false),
            Expression::Literal(Literal::Bool(value)) => Value(value.into(), false),
            Expression::FunctionArgument(n) => {
                let declared = &self.module.types[self.function.arguments[n as usize].ty].inner;
                Value(self.arguments[n as usize], declared.scalar_kind() == Some(ScalarKind::Sint))
            }
            Expression::As { expr, target } => {
                Value(self.value(expr).0, target.kind == ScalarKind::Sint)
            }
            Expression::Unary { op: naga::UnaryOperator::Negate, expr } => {
                Value(-self.value(expr).0, true)
            }
            Expression::Binary { op, left, right } => {
                let (Value(a, signed), Value(b, _)) = (self.value(left), self.value(right));
                let value = match op {
                    BinaryOperator::Add => a + b,
                    BinaryOperator::Subtract => a - b,
                    BinaryOperator::Multiply => a * b,
                    BinaryOperator::Divide => a / b,
                    BinaryOperator::Modulo => a % b,
                    BinaryOperator::ShiftLeft if b < 32 => a << b,
                    BinaryOperator::ShiftRight if b < 32 => a >> b,
                    BinaryOperator::And | BinaryOperator::LogicalAnd => a & b,
                    BinaryOperator::ExclusiveOr => a ^ b,
                    BinaryOperator::InclusiveOr | BinaryOperator::LogicalOr => a | b,
                    BinaryOperator::Equal => (a == b).into(),
                    BinaryOperator::NotEqual => (a != b).into(),
                    BinaryOperator::Less => (a < b).into(),
                    BinaryOperator::LessEqual => (a <= b).into(),
                    _ => panic!("unexpected {a} {op:?} {b}"),
                };
                Value(value, signed)
            }
            Expression::Unary { op: naga::UnaryOperator::LogicalNot, expr } => {
                Value(1 - self.value(expr).0, false)
            }
            Expression::Select { condition, accept, reject } => {
                [self.value(reject), self.value(accept)][self.value(condition).0 as usize]
            }
            Expression::Math { fun, arg, arg1: Some(other), .. } => {
                let (Value(a, signed), Value(b, _)) = (self.value(arg), self.value(other));
                Value(if fun == naga::MathFunction::Min { a.min(b) } else { a.max(b) }, signed)
            }
            Expression::Load { pointer } => match &self.function.expressions[pointer] {
                Expression::Access { index, .. } => {
                    Value(TABLE[self.value(*index).0 as usize], false)
                }
                Expression::AccessIndex { index, .. } => Value(TABLE[*index as usize], false),
                // naga makes `&&` an `if` that stores into a variable.
                variable => self.stored(&self.function.body, variable).unwrap(),
            },
            ref other => panic!("unexpected {other:?}"),
        };
        assert!(if signed { i32::try_from(value).is_ok() } else { u32::try_from(value).is_ok() });
        Value(value, signed)
    }

    fn stored(&self, block: &naga::Block, variable: &Expression) -> Option<Value> {
        block.iter().find_map(|statement| match *statement {
            Statement::Store { pointer, value } => {
                (self.function.expressions[pointer] == *variable).then(|| self.value(value))
            }
            Statement::If { condition, ref accept, ref reject } => {
                let branches = [reject, accept].map(|branch| self.stored(branch, variable));
                branches[0].or(branches[1])?;
                branches[self.value(condition).0 as usize].or(branches[0]).or(branches[1])
            }
            _ => None,
        })
    }

    fn results(&self) -> Vec<i64> {
        let Some(&Statement::Return { value: Some(result) }) = self.function.body.last() else {
            panic!("the function does not end by returning a value");
        };
        match &self.function.expressions[result] {
            Expression::Compose { components, .. } => {
                components.iter().map(|&field| self.value(field).0).collect()
            }
            _ => vec![self.value(result).0],
        }
    }
}

#[test]
fn wgsl_is_valid_and_right_or_is_refused_past_32_bits() {
    let (mut accepted, mut refused) = (0, 0);
    for (n, case) in cases().iter().enumerate() {
        let source = match case.source(n, Language::Wgsl) {
            Ok(source) => source,
            Err(EmitError::NoSuchType { .. }) => continue,
            Err(EmitError::DoesNotFit { low, high, .. }) => {
                assert!(high > u32::MAX.into() || low < i32::MIN.into() || high - low > 1 << 31);
                refused += 1;
                continue;
            }
            Err(error) => panic!("{}: {error}", case.what),
        };
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let (module, function) = (&module, module.functions.iter().next().unwrap().1);
        let points = points(&case.domain);
        let values =
            points.iter().flat_map(|arguments| Call { module, function, arguments }.results());
        assert_eq!(values.collect::<Vec<_>>(), case.wanted, "{}\n{source}", case.what);
        accepted += 1;
    }
    assert_floors([accepted], [290]);
    assert!(refused > 20, "only {refused} were too wide");
}

#[test]
fn every_word_that_naga_reserves_is_refused() {
    for word in naga::keywords::wgsl::RESERVED {
        let source = format!("fn f({word}: u32) -> u32 {{ return {word}; }}");
        let written = Expr::variable(word, 0..4).unwrap().to_source(Language::Wgsl);
        assert!(written.is_err() || naga::front::wgsl::parse_str(&source).is_ok(), "{word}");
    }
}
