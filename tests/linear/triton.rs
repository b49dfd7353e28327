use layout_dsl::LinearLayout;
use layout_dsl::linear::Axes;

use crate::{linear, vectors};

const BLOCKED: &str = "#ttg.blocked<{sizePerThread = [1, 2], threadsPerWarp = [8, 4], warpsPerCTA = [2, 1], order = [1, 0]}>";

fn check(row: &[impl AsRef<str>]) {
    let [gluon, mlir, shape, bases] = [0, 1, 2, 3].map(|column| row[column].as_ref());
    let shape = Vec::from_iter(
        shape.trim_matches(['(', ')']).split(',').map(|extent| extent.parse().unwrap()),
    );
    let wanted = linear(bases).with_outputs(Axes::dims(&shape).unwrap()).unwrap();
    assert_eq!(LinearLayout::from_triton(gluon, Some(&shape)), Ok(wanted), "{gluon} {shape:?}");
    assert!(LinearLayout::is_triton(gluon) && !LinearLayout::is_triton(bases));
    if mlir != "-" {
        assert_eq!(LinearLayout::from_triton(mlir, None), Ok(wanted), "{mlir}");
    }
    // Gluon has no layout of a single element in shared memory.
    if wanted.is_distributed() || wanted.inputs().extent(layout_dsl::linear::Axis::Offset) > 1 {
        assert_eq!(LinearLayout::from_triton(&wanted.to_gluon().unwrap(), None), Ok(wanted));
    }
    let cute = wanted.to_cute().unwrap();
    if wanted.is_shared() && wanted.inputs().count() == 1 && wanted.is_injective() {
        let back = LinearLayout::from_map(&cute).unwrap().inverse().unwrap();
        assert_eq!(back, wanted, "{cute}");
    }
}

#[test]
fn every_vector_has_tritons_bases() {
    let rows = vectors::rows("linear/layouts.tsv");
    assert!(rows.len() > 1);
    rows[1..].iter().for_each(|row| check(row));
}

/// Clusters, batches, Hopper's MMA and more operands, which the vectors lack.
#[test]
fn random_layouts_have_tritons_bases() {
    include_str!("random.tsv")
        .lines()
        .skip(2)
        .for_each(|row| check(&Vec::from_iter(row.split('\t'))));
}

#[test]
fn aliases_and_source_code_read_alike() {
    let wanted = LinearLayout::from_triton(
        &format!("tensor<32xf16, #ttg.slice<{{dim = 1, parent = {BLOCKED}}}>>"),
        None,
    )
    .unwrap();
    let header = format!(
        "\u{feff}// dump\r\n#blocked = {BLOCKED}\r\n#loc = loc(\"a.py\":1:0)\r\n#smem = #ttg.shared_memory\r\n\
         #row = #ttg.slice<{{dim = 1, parent = #blocked}}>\r\n"
    );
    for text in [
        header.clone(),
        format!("{header}#row"),
        format!("{header}#pad = #ttg.padded_shared<[32:+4] {{order = [0]}}>\ntensor<32x!tt.ptr<f16, 1>, #row>"),
        "gl.SliceLayout(1, gl.BlockedLayout([1, 2], [8, 4], [2, 1], (1, 0)),)".into(),
        "constexpr[SliceLayout(dim=1, parent=BlockedLayout([1,\u{a0}2], [8, 4], [2, 1], order=[1, 0]))]".into(),
        "tile: gl.constexpr = BlockedLayout([1, 2], [8, 4], [2, 1], [1, 0])  # rows\nrow = SliceLayout(1, tile)".into(),
        "#triton_gpu.slice<{dim = 1, parent = #triton_gpu.blocked<{sizePerThread = [1, 2], threadsPerWarp = [8, 4], \
         warpsPerCTA = [2, 1], order = [1, 0], CTAsPerCGA = [1, 1], CTASplitNum = [1, 1], CTAOrder = [1, 0]}>}>".into(),
    ] {
        assert!(LinearLayout::is_triton(&text), "{text}");
        assert_eq!(LinearLayout::from_triton(&text, Some(&[32])), Ok(wanted), "{text}");
    }
    let shared =
        "#ttg.nvmma_shared<{swizzlingByteWidth = 64, transposed = false, elementBitWidth = 16}>";
    let [one, three] = ["8x32", "3x8x32"].map(|shape| {
        LinearLayout::from_triton(
            &format!("!ttg.memdesc<{shape}xf16, {shared}, #smem, mutable>"),
            None,
        )
        .unwrap()
    });
    assert_eq!(
        (three, one.to_cute().unwrap().to_string()),
        (one, "Sw<2,3,3> o 0 o (8,32):(32,1)".into())
    );
}

#[test]
fn refusals_name_the_cause() {
    let chain = String::from_iter(
        (0..100).map(|i| format!("#a{} = #ttg.slice<{{dim = 0, parent = #a{i}}}>\n", i + 1)),
    );
    for (text, shape, cause) in [
        (BLOCKED, &[][..], "needs a shape"),
        (BLOCKED, &[16], "length 1 does not match rank 2"),
        (BLOCKED, &[16, 24], "the extent 24 is not a power of two"),
        (&format!("tensor<16x16xf16, {BLOCKED}>"), &[16, 8], "the shape in the type"),
        (&format!("#a = {BLOCKED}\n#b = {BLOCKED}"), &[16, 8], "a last line with the alias"),
        ("tensor<16x16xf16, #mma>", &[], "definition is pasted before it, found `#mma`"),
        ("tensor<16x16xf16>", &[], "the tensor's layout"),
        ("BlockedLayout([1, 3], [8, 4], [2, 1], [1, 0])", &[8, 8], "a power of two, found `3`"),
        ("BlockedLayout([1, 2], [8, 4], [2, 1], [1, 1])", &[8, 8], "each dimension once"),
        ("BlockedLayout([1, 2], [8, 4], [2, 1])", &[8, 8], "expected order"),
        ("BlockedLayout([1, 2], [8, 4], [2, 1], [1, 0], stages=2)", &[8, 8], "found `stages`"),
        ("BlockedLayout([4611686018427387904], [32], [1], [0])", &[8], "more than 63 bits"),
        (
            "SliceLayout(0, BlockedLayout([1, 2], [8, 4], [2, 1], [1, 0]))",
            &[8, 8],
            "length 2 does not match rank 1",
        ),
        ("NVMMASharedLayout(128, 16)", &[8, 32], "that the tensor has room for"),
        ("PaddedSharedLayout([[32, 4]], [[1]], [], [2])", &[2], "padding, which is not linear"),
        ("AMDWMMALayout(1, True, [])", &[16, 16], "found `AMDWMMALayout`"),
        (&"SliceLayout(0, ".repeat(1000), &[8], "nests more than 64 deep"),
        (&format!("{chain}#a100"), &[8], "nests more than 64 deep"),
    ] {
        let error = LinearLayout::from_triton(text, Some(shape).filter(|shape| !shape.is_empty()))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn damaged_text_is_refused_or_read_without_a_panic() {
    let rows = Vec::from_iter(
        include_str!("random.tsv").lines().skip(2).flat_map(|row| row.split('\t').take(2)),
    );
    let pieces = ["", "0", "1", "64", "9223372036854775808", "[]", "[", ">", ",", "é", "#", "="];
    let mut counts = [0, 0];
    crate::for_cases(3000, |random| {
        let mut text = rows[random.usize(..rows.len())].to_owned();
        let digits = Vec::from_iter(
            text.match_indices(|c: char| c.is_ascii_digit() || "[]".contains(c)).map(|(at, _)| at),
        );
        let at = digits[random.usize(..digits.len())];
        text.replace_range(at..=at, pieces[random.usize(..pieces.len())]);
        let shape = Vec::from_iter((0..random.usize(..4)).map(|_| 1 << random.u8(..9)));
        let read =
            LinearLayout::from_triton(&text, Some(&shape[..]).filter(|_| !text.contains('#')));
        counts[usize::from(read.is_ok())] += 1;
    });
    crate::floor::assert_floors(counts, [1000, 100]);
}
