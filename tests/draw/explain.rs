use layout_dsl::explain::explain;
use layout_dsl::{Layout, Value};

use crate::floor::assert_floors;
use crate::{layout, random_mode};

fn worked(expression: &str) -> String {
    explain(expression).unwrap().to_string()
}

/// The leaves that the steps say they give, as one layout.
fn pieces(text: &str) -> Layout {
    let given = text.split("which gives ").skip(1).map(|rest| {
        let end = rest.find(", ").unwrap_or(usize::MAX).min(rest.find('.').unwrap());
        layout(&rest[..end])
    });
    Layout::from_modes(&Vec::from_iter(given)).unwrap().coalesce()
}

#[test]
fn the_pieces_of_the_steps_make_the_result() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(3), [[0; 2]; 4]);
    for _ in 0..400 {
        let [a, b] = [(); 2].map(|()| random_mode(&mut rng, 3, &[0, 1, 1, 2, 3, 4, 6, 8, 12]));
        let expressions = [
            format!("composition({a}, {b})"),
            format!("complement({a}, 96)"),
            format!("right_inverse({a})"),
            format!("left_inverse({a})"),
        ];
        for (expression, count) in expressions.iter().zip(&mut counts) {
            let explanation = explain(expression).unwrap();
            let text = explanation.steps();
            match explanation.result() {
                // What is found from the values is named whole.
                Ok(Value::Layout(result))
                    if text.contains("has them") || text.contains("A search") =>
                {
                    let is_named = |layout: Layout| text.contains(&layout.to_string());
                    assert!(is_named(result) || is_named(result.coalesce()), "{text}");
                }
                Ok(Value::Layout(result)) if result.cosize() > 1 => {
                    assert_eq!(pieces(text), result.coalesce(), "{text}");
                    count[0] += 1;
                }
                Ok(_) => {}
                Err(_) => {
                    let causes =
                        ["no multiple", "carry", "does not divide", "steps inside", "hole"];
                    assert!(causes.iter().any(|cause| text.contains(cause)), "{explanation}");
                    count[1] += 1;
                }
            }
        }
    }
    assert_floors(counts.map(|count| count[0]), [220, 270, 110, 220]);
    assert!(counts[0][1] > 50, "{counts:?}");
}

#[test]
fn any_operands_are_explained_with_the_outcome_of_evaluation() {
    let operations = "composition complement logical_divide zipped_divide flat_divide logical_product \
                      tiled_product blocked_product raked_product tile_to_shape";
    let operands = [
        "(4,6):(1,10)",
        "Sw<1,1,1> o (4,2):(2,1)",
        "(2,3):(-1,2)",
        "(2,2):(1@0,1@1)",
        "():()",
        "1",
        "(8,6)",
        "<2,_>",
        "<<2,2>,3:2,4>",
        "(?m,4):(1,?n)",
        "4611686018427387904:1",
        "(2,2):(3,4611686018427387904)",
    ];
    for left in operands {
        let binary = operations
            .split(' ')
            .flat_map(|name| operands.map(|right| format!("{name}({left}, {right})")));
        for expression in
            binary.chain([format!("left_inverse({left})"), format!("right_inverse({left})")])
        {
            assert_eq!(explain(&expression).unwrap().result(), expression.parse(), "{expression}");
        }
    }
}

#[test]
fn a_carry_is_shown_with_its_sums() {
    let text = worked("composition((4,2):(1,10), (3,2):(1,2))");
    assert!(text.contains("The position there is 2 + 2 = 4, where (4,2):(1,10) is 10."), "{text}");
    assert!(text.contains("The pieces give 2 + 2 = 4,"), "{text}");
    assert!(text.contains("\nRefused: cannot evaluate composition("), "{text}");
}

#[test]
fn a_divide_goes_mode_by_mode_and_then_regroups() {
    let text = worked("zipped_divide((8,6,2):(6,1,48), <4,4>)");
    for step in [
        " 1. Mode 0, 8:6, with 4:",
        "The tiles start at complement(4:1, 8).",
        "Compose 8:6 with (tile, starts) = (4,2):(1,4).",
        "The tiles reach 8 elements of 6, so the last overhangs the end.",
        " 3. Mode 2, 2:48, is beyond the tiler and stays.",
        "Result: ((4,4),(2,2,2)):((6,1),(24,4,48))",
    ] {
        assert!(text.contains(step), "{step} in {text}");
    }
}

#[test]
fn inner_operations_come_first_and_a_refusal_ends_the_steps() {
    let text = worked("coalesce(right_inverse(complement(2:2, 8)))");
    assert!(text.find("complement(A, B)").unwrap() < text.find("right_inverse(A)").unwrap());
    let text = worked("right_inverse(complement((2,2):(1,1)))");
    assert!(text.contains("2:1 steps inside the span 2") && !text.contains("right_inverse(A)"));
    assert!(worked("size(4:1)").ends_with("to work through.\nResult: 4\n"));
    assert!(explain("composition(4:1,").is_err());
}
