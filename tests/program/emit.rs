use crate::layout;

fn emit(arguments: &[&str]) -> String {
    let run = layout(&[&["emit"], arguments].concat());
    assert_eq!((run.status, &*run.stderr), (0, ""));
    run.stdout
}

#[test]
fn writes_a_file_that_defines_the_function() {
    assert_eq!(
        emit(&["(4,8):(8,1)", "--lang", "c", "--name", "f"]),
        "// (4,8):(8,1)
// For 0 <= i <= 31.
#if defined(__CUDACC__) || defined(__HIPCC__)
__host__ __device__ inline
#endif
int f(int i) {
    return (i & 3) * 8 + (i >> 2);
}
"
    );
    let unsigned = emit(&["(4,8):(8,1)", "--lang", "CUDA", "--int", "u32"]);
    assert!(unsigned.contains("unsigned offset(unsigned i)"), "{unsigned}");
}

#[test]
fn writes_an_expression_or_another_librarys_layout() {
    let tile = "Sw<3,3,3> o (128,64):(64,1)";
    assert_eq!(emit(&[tile, "--coords", "r, c", "--inline"]), "r * 64 + (c ^ ((r & 7) << 3))\n");
    assert_eq!(emit(&["(4,8)", "--lang", "tensor-layouts"]), "Layout((4, 8), (1, 4))\n");
}

#[test]
fn a_tile_comes_with_its_predicate() {
    let matrix = ["(?m,?n):(?n,1)", "--tile", "128,64", "--range", "m=1..4097", "--range", "n=300"];
    assert_eq!(
        emit(&[&matrix[..], &["--lang", "python"]].concat()),
        "# (?m,?n):(?n,1)
# For 0 <= i <= 8191, 0 <= tile0 <= 31, 0 <= tile1 <= 4, 1 <= m <= 4096.
def offset(i, tile0, tile1, m):
    t0 = tile1 * 64 + (i >> 7)
    t1 = tile0 * 128 + (i & 127)
    offset = t1 * 300 + t0
    live = (t1 < m) & (t0 < 300)
    return offset, live
"
    );
    let statements = emit(&[&matrix[..], &["--coords", "r,c", "--inline"]].concat());
    assert!(statements.ends_with("const int live = offset_1 < m && offset_0 < 300;\n"));
}

#[test]
fn triton_gets_a_module_with_its_casts() {
    assert_eq!(
        emit(&["(32,64):(100000000,1)", "--lang", "triton", "--name", "f"]),
        "# (32,64):(100000000,1)
import triton
import triton.language as tl


# For 0 <= i <= 2047.
@triton.jit
def f(i):
    i = tl.cast(i, tl.int32)
    return tl.cast(i & 31, tl.int64) * 100000000 + tl.cast(i >> 5, tl.int64)
"
    );
}

#[test]
fn a_run_time_layout_can_be_taken_to_fit_32_bits() {
    let batch = ["row_major((?b,?m,?n))", "--coords", "z,y,x", "--inline"];
    assert!(emit(&batch).contains("long long"));
    for option in [&["--assume-32-bits"][..], &["--lang", "wgsl"]] {
        assert_eq!(emit(&[&batch[..], option].concat()), "z * (n * m) + (y * n + x)\n");
    }
}

#[test]
fn refusals_and_wrong_calls_write_no_code() {
    for (arguments, status, reason) in [
        (&["2:4294967296", "--lang", "wgsl"][..], 1, "its integers have 32 bits"),
        (&["(?m,?n):(?n,1)", "--int", "i32"], 1, "--range"),
        (&["4:1", "--name", "abs"], 1, "reserved in C"),
        (&["4:?ld{div=8}", "--range", "ld=12"], 1, "must be a multiple of 8"),
        (&["4:1", "--name", "f(){}"], 1, "cannot use \"f(){}\" as a name"),
        (&["(4,8):(1,4)", "--coords", "a,b,c"], 1, "rank 2 with a coordinate of rank 3"),
        (&["(4,8):(1,4)", "--tile", "2"], 1, "--tile needs an extent for each of the 2 modes"),
        (&["(4,8):(1,4)", "--range", "n=4"], 1, "no run-time integer `?n`"),
        (&["(4,8):(1,4)", "--lang", "cute", "--tile", "2,2"], 1, "are for index code"),
        (&["(4,8):(1,4"], 1, "^"),
        (&["4:1", "--tile", "0"], 2, "positive integers"),
        (&["4:?n", "--range", "n"], 2, "as in n=1..=4096"),
        (&["4:1", "--lang", "fortran"], 2, "possible values"),
    ] {
        let run = layout(&[&["emit"], arguments].concat());
        assert_eq!((run.status, &*run.stdout), (status, ""), "{arguments:?}");
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn the_library_refuses_a_tile_that_does_not_fit_the_layout() {
    use layout_dsl::emit::{EmitError, Indexer};
    let matrix = Indexer::new(layout_dsl::layout!((10,10):(10,1)));
    let mismatch = |found| Err(EmitError::RankMismatch { found, expected: 2 });
    assert_eq!(matrix.tiled(&[4], &["i"]), mismatch(1));
    assert_eq!(matrix.tiled(&[4, 4], &["a", "b", "c"]), mismatch(3));
    for tile in [[4, 0], [-4, -4], [i64::MAX; 2]] {
        assert!(matrix.tiled(&tile, &["i"]).is_err(), "{tile:?}");
    }
}
