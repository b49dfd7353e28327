//! Well-formed calls of every operation on small and extreme numbers, and the law of composition.

#![no_main]

mod text;

use layout_dsl::__private::Op;
use layout_dsl::Value;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

fn integer(input: &mut Unstructured<'_>) -> Result<String> {
    let number: i64 = match input.int_in_range(0..=9)? {
        0..=4 => input.int_in_range(1..=8)?,
        5 => input.int_in_range(-8..=40)?,
        6 | 7 => 1 << input.int_in_range(0..=10)?,
        8 => (1 << input.int_in_range(28..=62)?) - input.int_in_range(0..=1)?,
        _ => input.arbitrary()?,
    };
    Ok(number.to_string())
}

/// A shape, and a stride that nests alike.
fn shape_and_stride(input: &mut Unstructured<'_>, depth: u32) -> Result<(String, String)> {
    if depth == 0 || input.ratio(1, 2)? {
        let (extent, stride) = (integer(input)?, integer(input)?);
        return Ok(match input.int_in_range(0..=30)? {
            28 => (extent, format!("{stride}@{}", input.int_in_range(0..=2)?)),
            29 => ("?m".into(), stride),
            30 => (extent, "?d".into()),
            _ => (extent, stride),
        });
    }
    let modes = (0..input.int_in_range(1..=4)?).map(|_| shape_and_stride(input, depth - 1));
    let (shapes, strides): (Vec<_>, Vec<_>) = modes.collect::<Result<_>>()?;
    Ok((format!("({})", shapes.join(",")), format!("({})", strides.join(","))))
}

fn operands(input: &mut Unstructured<'_>, depth: u32) -> Result<String> {
    let operands = (0..input.int_in_range(1..=5)?).map(|_| operand(input, depth));
    Ok(operands.collect::<Result<Vec<_>>>()?.join(","))
}

fn operand(input: &mut Unstructured<'_>, depth: u32) -> Result<String> {
    Ok(match input.int_in_range(0..=if depth == 0 { 6 } else { 9 })? {
        0 => integer(input)?,
        1 => shape_and_stride(input, 2)?.0,
        2 => (*input.choose(&["_", "(_,1)", "()", "nvidia", "cdna3_read", "16", "128"])?).into(),
        3..=6 => shape_and_stride(input, 3).map(|(shape, stride)| format!("{shape}:{stride}"))?,
        7 => format!("<{}>", operands(input, depth - 1)?),
        8 => {
            let [bits, base, shift, offset] = [(); 4].map(|()| integer(input));
            let unit = input.choose(&["", "smem_ptr[16b] o "])?;
            format!("Sw<{},{},{}> o {unit}{} o {}", bits?, base?, shift?, offset?, operand(input, depth - 1)?)
        }
        _ => call(input, depth - 1)?,
    })
}

fn call(input: &mut Unstructured<'_>, depth: u32) -> Result<String> {
    let op = *input.choose(&Op::by_name().collect::<Vec<_>>())?;
    Ok(format!("{}({})", op.signature().names[0], operands(input, depth)?))
}

fn run(input: &mut Unstructured<'_>) -> Result<()> {
    text::check(&call(input, 2)?);
    let (left, right) = (operand(input, 1)?, operand(input, 1)?);
    let layouts = [&left, &right, &format!("composition({left}, {right})")].map(|text| text::check(text));
    if let [Some(Value::Layout(a)), Some(Value::Layout(b)), Some(Value::Layout(result))] = layouts {
        for index in (0..b.size().min(64)).chain([b.size() - 1]) {
            let at = (index as i64).into();
            let wanted = b.crd2idx(&at).and_then(|inner| a.crd2idx(&inner));
            if let Some(wanted) = wanted.ok().and_then(|wanted| wanted.as_int()) {
                assert_eq!(result.crd2idx(&at).unwrap(), wanted, "{left} o {right} at {index}");
            }
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Running out of bytes only ends the case.
    let _ = run(&mut Unstructured::new(bytes));
});
