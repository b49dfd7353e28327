//! What is written for another library reads back as the same function, and is that function there.

use std::fmt::Write as _;
use std::process::Command;

use fastrand::Rng;
use layout_dsl::emit::Peer;
use layout_dsl::{Layout, SymbolicLayout, Tool};

use crate::compiled::{run, write};
use crate::random;
use crate::run_time::DERIVED;

const PEERS: [Peer; 3] = [Peer::Cute, Peer::CuteDsl, Peer::TensorLayouts];

#[test]
fn static_layouts_come_back_equal() {
    let mut rng = Rng::with_seed(7);
    let special = ["8:-1", "():()", "(8):(1)", "Sw<0,0,0> o 8:1"].map(|text| text.parse().unwrap());
    let random = std::iter::repeat_with(|| random::layout(&mut rng, random::Strides::Huge));
    for layout in special.into_iter().chain(random.take(200)) {
        for peer in PEERS {
            // The masks of C++'s swizzles are `int`s.
            if peer == Peer::Cute && layout.element_swizzle().period() > 1 << 31 {
                assert!(peer.write(layout).is_err());
                continue;
            }
            let text = peer.write(layout).unwrap();
            assert_eq!(text.parse(), Ok(layout), "{text}");
        }
    }
}

#[test]
fn coordinates_and_byte_swizzles_come_back_as_the_same_function() {
    let coordinates: Layout = "((2,3),4):((2@1@0,1@0@0),-3@1)".parse().unwrap();
    for peer in [Peer::Cute, Peer::CuteDsl] {
        assert_eq!(peer.write(coordinates).unwrap().parse(), Ok(coordinates));
    }
    for text in [
        "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)",
        "Sw<2,3,3> o smem_ptr[32b] o 512:1",
        "Sw<3,4,3> o smem_ptr[8b] o 40 o 512:1",
    ] {
        let layout: Layout = text.parse().unwrap();
        for peer in PEERS {
            let tool = if peer == Peer::CuteDsl { Tool::CuteDsl } else { Tool::Cute };
            let back: Layout = tool.read(&peer.write(layout).unwrap()).unwrap();
            assert!((0..512).all(|i| back.at_index(i) == layout.at_index(i)), "{back}");
        }
    }
}

#[test]
fn run_time_integers_come_back_by_name_from_python() {
    let mut rng = Rng::with_seed(8);
    for layout in std::iter::repeat_with(|| random::symbolic(&mut rng)).take(200) {
        for peer in [Peer::CuteDsl, Peer::TensorLayouts] {
            let text = peer.write(layout).unwrap();
            assert_eq!(text.parse::<SymbolicLayout>().unwrap().to_string(), layout.to_string());
        }
    }
}

#[test]
fn the_dsl_is_told_of_multiples() {
    let layout: SymbolicLayout = "(?m,8):(2*?ld{div=8},1)".parse().unwrap();
    let text = Peer::CuteDsl.write(layout).unwrap();
    assert_eq!(text, "cute.make_layout((m, 8), stride=(2 * cute.assume(ld, divby=8), 1))");
    let back: SymbolicLayout = text.parse().unwrap();
    let (good, bad) = ([("m", 3), ("ld", 16)], [("m", 3), ("ld", 12)]);
    assert_eq!(back.bind(&good), layout.bind(&good));
    assert!(back.bind(&bad).is_err());
}

/// A layout as a peer gets it, the values of its run-time integers, and some indices and offsets.
struct Export {
    text: String,
    inputs: Vec<(String, i64)>,
    indices: Vec<usize>,
    offsets: Vec<i64>,
}

fn exports(peer: Peer, count: usize) -> Vec<Export> {
    let mut rng = Rng::with_seed(9);
    let mut layouts = Vec::new();
    while layouts.len() < count {
        let layout = random::layout(&mut rng, random::Strides::Signed);
        // The peers' swizzles are for offsets in shared memory.
        if layout.swizzle().is_none_or(|swizzle| swizzle.base() < 8) {
            layouts.push((SymbolicLayout::from(layout), &[][..]));
        }
    }
    // A C++ type holds no values.
    let derived = DERIVED.into_iter().filter(|_| peer != Peer::Cute);
    layouts.extend(derived.map(|(text, values)| (text.parse().unwrap(), values)));
    let export = |(layout, values): (SymbolicLayout, &[i64])| {
        let inputs = Vec::from_iter(layout.inputs().zip(values.iter().copied()));
        let bound = layout.bind(&inputs).unwrap();
        let indices = (0..7).map(|_| rng.usize(..bound.size())).chain([bound.size() - 1]);
        let indices = Vec::from_iter(indices);
        Export {
            text: peer.write(layout).unwrap(),
            inputs: inputs.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            offsets: indices.iter().map(|&index| bound.signed_at_index(index)).collect(),
            indices,
        }
    };
    layouts.into_iter().map(export).collect()
}

fn check(printed: &str, exports: &[Export]) {
    let mut values = printed.split_whitespace().map(|word| word.parse::<i64>().expect(word));
    for Export { text, offsets, .. } in exports {
        assert_eq!(&Vec::from_iter(values.by_ref().take(offsets.len())), offsets, "{text}");
    }
}

#[test]
#[ignore = "skipped: it needs tensor-layouts, and .ci/run runs it"]
fn tensor_layouts_gives_our_offsets() {
    let (exports, mut program) =
        (exports(Peer::TensorLayouts, 200), String::from("from tensor_layouts import *\n"));
    for Export { text, inputs, indices, .. } in &exports {
        inputs.iter().for_each(|(name, value)| writeln!(program, "{name} = {value}").unwrap());
        writeln!(program, "print(*map({text}, {indices:?}))").unwrap();
    }
    check(&run(Command::new("python3").arg(write("peer.py", &program).join("peer.py"))), &exports);
}

#[test]
#[ignore = "skipped: it needs the CuTe DSL, and .ci/run runs it"]
fn the_cute_dsl_gives_our_offsets() {
    let exports = exports(Peer::CuteDsl, 60);
    let (mut parameters, mut arguments, mut body) = (String::new(), String::new(), String::new());
    for (n, Export { text, inputs, indices, .. }) in exports.iter().enumerate() {
        for (name, value) in inputs {
            write!(parameters, "{name}{n}: cutlass.Int32, ").unwrap();
            write!(arguments, "{value}, ").unwrap();
            writeln!(body, "    {name} = {name}{n}").unwrap();
        }
        writeln!(body, "    show({text}, {indices:?})").unwrap();
    }
    let program = format!(
        "import cutlass\nimport cutlass.cute as cute\n\
         def show(layout, indices):\n    for i in indices: cute.printf('{{}}', cutlass.Int32(layout(i)))\n\
         @cute.jit\ndef main({parameters}):\n{body}main({arguments})\n"
    );
    check(&run(Command::new("python3").arg(write("dsl.py", &program).join("dsl.py"))), &exports);
}

#[test]
#[ignore = "skipped: it needs CUTLASS's and CUDA's headers on CPATH, and .ci/run runs it"]
fn cpp_cute_gives_our_offsets() {
    let (exports, mut body) = (exports(Peer::Cute, 40), String::new());
    for Export { text, indices, .. } in &exports {
        let indices = format!("{indices:?}").replace('[', "{").replace(']', "}");
        writeln!(body, "for (int i : {indices}) printf(\"%lld \", (long long){text}{{}}(i));")
            .unwrap();
    }
    let program = format!("#include <cute/tensor.hpp>\nint main() {{\n{body}}}\n");
    let folder = write("peer.cpp", &program);
    run(Command::new("c++").args(["-std=c++17", "peer.cpp", "-o", "peer"]).current_dir(&folder));
    check(&run(&mut Command::new(folder.join("peer"))), &exports);
}
