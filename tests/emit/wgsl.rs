//! Emitted WGSL is validated by naga, and then run by an interpreter of naga's tree.

use layout_dsl::emit::{EmitError, Expr, Language};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{BinaryOperator, Expression, Function, Handle, Literal, ScalarKind, Statement};

use crate::cases::{cases, points};
use crate::floor::assert_floors;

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
                    BinaryOperator::Less => (a < b).into(),
                    BinaryOperator::LessEqual => (a <= b).into(),
                    _ => panic!("unexpected {a} {op:?} {b}"),
                };
                Value(value, signed)
            }
            // naga makes `&&` an `if` that stores into a variable.
            Expression::Load { pointer } => {
                self.stored(&self.function.body, &self.function.expressions[pointer]).unwrap()
            }
            ref other => panic!("unexpected {other:?}"),
        };
        assert!(if signed { i32::try_from(value).is_ok() } else { u32::try_from(value).is_ok() });
        Value(value, signed)
    }

    fn stored(&self, block: &naga::Block, variable: &Expression) -> Option<Value> {
        let is_it = |statement: &Statement| match *statement {
            Statement::Store { pointer, .. } => self.function.expressions[pointer] == *variable,
            _ => false,
        };
        block.iter().find_map(|statement| match *statement {
            Statement::Store { value, .. } if is_it(statement) => Some(self.value(value)),
            Statement::If { condition, ref accept, ref reject } if reject.iter().any(is_it) => {
                self.stored(if self.value(condition).0 != 0 { accept } else { reject }, variable)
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
