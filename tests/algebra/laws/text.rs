//! Printing and parsing, and every call of the algebra on operands that need not suit it.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use layout_dsl::{Error, Value};

use super::random::check;

#[track_caller]
fn assert_reads_back<T: Debug + Display + FromStr<Err = Error> + PartialEq>(value: T) {
    assert_eq!(value.to_string().parse(), Ok(value));
}

#[test]
fn values_read_back_from_their_text() {
    check([100, 97], |random| {
        let layout = random.any();
        assert_reads_back(layout);
        assert_reads_back(random.shape());
        assert_reads_back(random.swizzle());
        let typed = layout.to_string().replace(',', " ,\t").replace(':', "\u{a0}: ");
        assert_eq!(typed.parse(), Ok(layout));
        let (tiler, _) = random.tiler(&layout)?;
        assert_reads_back(tiler);
        Some(())
    });
}

/// `L` is a layout, `T` a tiler, `S` a shape, `N` an integer and `W` a swizzle.
const CALLS: &str = "make_layout(L,L) make_layout(S,S) row_major(S) make_ordered_layout(S,S)
    make_identity_layout(S) make_layout_like(L) make_fragment_like(L) domain_distribute(S,N)
    size(L,N) cosize(L) coshape(L) coprofile(L) max_alignment(L) crd2idx(N,L) crd2idx(S,L)
    idx2crd(N,S) crd2flat(S,S) crd2crd(N,S,S) offset2crd(N,L) slice((_,N),L) slice(N,L) dice((N,_),L)
    slice_offset((N,_),L) select(L,N,N) take(L,N,N) group(L,N,N) unflatten(L,S) replace(L,L,N)
    append(L,L,N) prepend(L,L) zip(L) squeeze(L) sort(L) component(L,N) coalesce(L,S) filter(L,S)
    composition(L,T) complement(L,S) complement(L,N) logical_divide(L,T) flat_divide(L,T)
    zipped_product(L,T) tiled_product(L,T) blocked_product(L,L) raked_product(L,L) tile_to_shape(L,S)
    tile_to_shape(L,S,S) right_inverse(L) left_inverse(L) nullspace(L) max_common_layout(L,L)
    upcast(L,N) downcast(L,N) recast_layout(L,N,N) make_swizzle(N,N) compose_swizzles(W,W)
    as_byte_swizzle_layout(L,N) evenly_divides(S,T) elem_scale(S,S) prefix_product(S,N) shape_div(S,S)
    shape_mod(S,N) ceil_div(S,S) safe_div(N,N) round_up(N,N) concat(S,S)";

#[test]
fn any_call_gives_a_value_that_reads_back_or_an_error_that_prints() {
    let calls: Vec<&str> = CALLS.split_whitespace().collect();
    check([50, 44], |random| {
        // The last call stands for the case in the count of those accepted.
        let mut answered = false;
        for _ in 0..4 {
            let call = random.pick(&calls).chars().map(|letter| match letter {
                'L' => random.any().to_string(),
                'T' if random.one_in(2) => random.any().to_string(),
                'T' => format!("<{},{}>", random.tile(), random.shape()),
                'S' => random.shape().to_string(),
                'N' => {
                    (random.number(&[0, 1, 1, 2, 3, 8]) * random.pick(&[1, 1, 1, -1])).to_string()
                }
                'W' => random.swizzle().to_string(),
                other => other.into(),
            });
            let text: String = call.collect();
            let result = text.parse::<Value>();
            answered = result.is_ok();
            match result {
                // No operation takes a truth value, so the notation has none to read.
                Ok(Value::Bool(_)) => {}
                Ok(value) => assert_eq!(value.to_string().parse(), Ok(value), "{text}"),
                Err(error) => assert!(!error.to_string().contains("{}"), "{text}: {error}"),
            }
        }
        answered.then_some(())
    });
}
