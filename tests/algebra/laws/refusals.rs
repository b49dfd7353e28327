//! What a refusal says is true of the operands.

use layout_dsl::Value;

use super::random::check;
use crate::causes::is_cause;

/// `L` is a layout, `P` one without a swizzle, `T` a tile or a tiler, `S` a shape and `N` an integer.
const CALLS: &str = "composition(L,T) composition(L,P) complement(P,N) complement(P,S)
    logical_divide(L,T) zipped_divide(L,T) logical_product(L,T) flat_product(L,T) raked_product(L,P)
    tile_to_shape(L,S) left_inverse(P) max_common_layout(P,P) upcast(L,N) downcast(L,N) coalesce(L,S)
    filter(L,S) append(L,P,N) size(L,N) select(L,N,N) replace(L,P,N) take(L,N,N) group(L,N,N)
    crd2idx(S,L) idx2crd(S,S) slice(S,L) shape_div(S,N)";

#[test]
fn a_refusal_names_a_fault_that_the_operands_have() {
    let calls: Vec<&str> = CALLS.split_whitespace().collect();
    check([100, 100], |random| {
        // Past the limits, a refusal need not be the definition's.
        random.extreme = false;
        for _ in 0..4 {
            let call = random.pick(&calls).chars().map(|letter| match letter {
                'L' => random.with_offsets().to_string(),
                'P' => random.plain().to_string(),
                'T' if random.one_in(2) => random.tile().to_string(),
                'T' => format!("<{},{}>", random.tile(), random.shape()),
                'S' => random.shape().to_string(),
                'N' => random.number(&[1, 2, 2, 3, 4, 6]).to_string(),
                other => other.into(),
            });
            let text: String = call.collect();
            if let Err(error) = text.parse::<Value>() {
                assert!(is_cause(&text, &error), "{text}: {error:?}");
            }
        }
        Some(())
    });
}

#[test]
fn a_mistake_in_the_text_does_not_pass_for_a_refusal() {
    let refused = "composition((6,2):(1,7), (3,2):(2,3))";
    assert!(is_cause(refused, &refused.parse::<Value>().unwrap_err()));
    for other in [
        "composition((6,2):(1,7), (3,2):(2,3)",
        "composition((6,2):(1,7), <1,1,1>)",
        "compose_them((6,2):(1,7), (3,2):(2,3))",
        "logical_divide((6,2):(1,7), 4)",
    ] {
        assert!(!is_cause(refused, &other.parse::<Value>().unwrap_err()), "{other}");
    }
}
