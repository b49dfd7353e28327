//! The text of each refusal.

use layout_dsl::numeric::DType;
use layout_dsl::view::{Buffer, ViewError};

use crate::chain::View;

/// Checks the cause, which follows the operation and the shape.
#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T, ViewError>, cause: &str) {
    assert_eq!(result.unwrap_err().to_string().split_once("): ").unwrap().1, cause);
}

#[test]
fn bad_arguments() {
    let view = View::new(&[4, 6]).unwrap();
    assert_eq!(
        view.select(2, 0).unwrap_err().to_string(),
        "cannot apply select to shape (4,6): there is no dimension 2; they run from 0 to 1"
    );
    says(view.select(1, 6), "index 6 is outside dimension 1, whose extent is 6");
    says(view.expand_dim(3), "a new dimension can be number 0 to 2, not 3");
    says(view.permute(&[1, 1]), "dimension 1 is named twice; name each once");
    says(view.try_at(&[1]), "it needs one entry for each dimension, so 2, and has 1");
    says(view.broadcast(0, 8), "dimension 0 has extent 4, and only 1 is allowed");
    says(view.slice(1, 0, 6, 0), "the step along dimension 1 is 0; the least is 1");
    says(
        view.slice(1, 6, usize::MAX, 1),
        "6..18446744073709551615 holds no element of dimension 1; the start must be below the end, \
         and below the extent 6",
    );
    says(view.flatten_dims(1, 1), "the first dimension, 1, must be below the last, 1");
    says(view.reshape(&[5, 5]), "the new extents multiply to 25, but must hold 24 elements");
    says(
        view.reshape_dim(1, &[-1, 2, -1]),
        "entries 0 and 2 are both -1; only one can be inferred",
    );
    says(view.reshape_dim(1, &[-2, -3]), "an extent must be at least 1, not -2");
}

#[test]
fn limits() {
    says(View::new(&[4, 0]), "an extent must be at least 1, not 0");
    says(
        View::new(&[1 << 32, 1 << 31]),
        "4294967296 times 2147483648 is past the limit of 9223372036854775807",
    );
    assert_eq!(
        View::new(&[1; 32]).unwrap().expand_dim(0).unwrap_err().to_string(),
        "cannot apply expand_dim to shape (1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,...): it \
         needs more than 32 dimensions, parts of nested ones included"
    );
}

#[test]
fn results_without_a_layout() {
    let columns = View::new(&[4, 6]).unwrap().permute(&[1, 0]).unwrap().flatten_dims(0, 1).unwrap();
    says(
        columns.reshape(&[4, 6]),
        "no layout has the result: it cuts every 6 elements, the stride changes every 4, and \
         neither divides the other; copy the view first",
    );
    says(
        columns.slice(0, 1, 9, 1),
        "no layout has the 8 elements from 1 in steps of 1, because the stride of that dimension \
         changes every 4; slice before flattening, or copy the view first",
    );
    says(
        columns.dynamic_select(0, 1),
        "dimension 0 has 2 strides, and a run-time index needs a single one",
    );
}

#[test]
fn bad_patterns() {
    let check =
        |pattern, sizes, cause| says(View::new(&[4, 6]).unwrap().rearrange(pattern, sizes), cause);
    check("a b", &[], "the pattern needs a name, `(` or `->` at character 4, where it ends");
    check("a, b -> b a", &[], "the pattern needs a name, `(` or `->` at character 2, but has `,`");
    check("a (b (c d)) -> a", &[], "the pattern needs a name or `)` at character 6, but has `(`");
    check("a b -> a () b", &[], "the pattern needs a name at character 11, but has `)`");
    check(
        "a b -> b a\0",
        &[],
        "the pattern needs a name or `(` at character 11, but has the control character 0",
    );
    check(
        "a ... -> a",
        &[],
        "the pattern needs a name, `(` or `->` at character 3, but has `.`; there is no ellipsis \
         and no literal size, so name each dimension",
    );
    check("a a -> a", &[], "`a` is given twice; a name stands once on each side and has one size");
    check("a b -> a b c", &[], "`c` is on only one side of the pattern; both need the same names");
    check("a b -> a", &[], "`b` is on only one side of the pattern; both need the same names");
    let split = "a (b c) -> a c b";
    check(
        split,
        &[],
        "`c` has no size, and only one name in the group for dimension 1 may lack one",
    );
    check(split, &[("d", 2)], "a size is given for `d`, which is not in the pattern");
    check(split, &[("b", 4)], "6 elements do not divide by 4, the product of the extents given");
}

#[test]
fn rules_of_the_hardware() {
    let tile = View::in_buffer(Buffer::Sbuf, &[128, 8]).unwrap();
    says(
        tile.permute(&[1, 0]),
        "dimension 0 is the partition dimension of SBUF, which must stay first and whole",
    );
    says(
        tile.slice(1, 0, 8, 3).unwrap().dynamic_select(1, 0),
        "the stride 3 of dimension 1 must be a stride of the base, or one times a factor of its \
         extent (on chip, not of dimension 0)",
    );
    says(tile.vector_select(1, &[0]), "it gathers along dimension 0, not 1");
    says(tile.vector_select(0, &[0, 128]), "index 128 is outside dimension 0, whose extent is 128");
    says(
        View::new(&[4, 6]).unwrap().permute(&[1, 0]).unwrap().vector_select(0, &[0]),
        "dimension 0 must have the largest stride, but has 1 beside 6",
    );
}

#[test]
fn bad_casts() {
    let bytes = View::new(&[128, 8]).unwrap().with_dtype(DType::Uint8);
    let check = |view: View, cause| says(view.reinterpret_cast(DType::Int32), cause);
    check(
        bytes.slice(1, 2, 6, 1).unwrap(),
        "the offset of 2 elements of 8 bits is no whole number of 32 bits",
    );
    check(
        bytes.slice(1, 0, 8, 2).unwrap(),
        "another element width needs a last stride of 1, not 2",
    );
    check(
        bytes.dynamic_select(0, 1).unwrap(),
        "it already has the run-time index of a dynamic_select or vector_select",
    );
    check(View::new(&[4]).unwrap(), "its element type is not known; give it with `with_dtype`");
}
