//! What has no plan, and what cannot be written.

use layout_dsl::LinearLayout;
use layout_dsl::convert::{Gpu, Planner};
use layout_dsl::emit::module::{Dialect, Module};
use layout_dsl::numeric::DType::{Float16, Float32};

/// A layout with the first 32 rows in its lanes.
fn layout(rest: &str) -> LinearLayout {
    format!("lane=[[1,0],[2,0],[4,0],[8,0],[16,0]];{rest}").parse().unwrap()
}

#[track_caller]
fn assert_fails<T>(result: Result<T, impl ToString>, reason: &str) {
    let text = result.err().map(|error| error.to_string());
    assert!(text.as_ref().is_some_and(|text| text.contains(reason)), "{text:?} lacks {reason:?}");
}

#[test]
fn a_refusal_names_its_cause() {
    let (planner, source) = (Planner::new(Gpu::Sm90, 32), layout("register=[[0,1]];warp=[[0,2]]"));
    let zeros = |count| vec!["[0,0]"; count].join(",");
    for (target, reason) in [
        ("register=[[0,1]];warp=[[0,4]]", "the source has the shape (32,4), and the target (32,8)"),
        ("register=[[0,1],[0,2]]", "the source has 2 warps, and the target 1"),
        ("register=[[0,1]];warp=[[0,0]];block=[[0,2]]", "between blocks"),
        ("offset=[[0,1],[0,2]]", "the target is no layout in registers"),
        (&format!("register=[{}]", zeros(11)), "2048 registers in a thread, and the limit is 1024"),
        (&format!("warp=[{}]", zeros(6)), "2048 threads, and the limit is 1024"),
    ] {
        assert_fails(planner.convert(&source, &layout(target)), reason);
    }
    let (other, half) = (layout("register=[[0,2]];warp=[[0,1]]"), layout("warp=[[0,2]]"));
    assert_fails(planner.convert(&half, &source), "register 1 of the target needs an element");
    assert_fails(
        planner.with_scratch(3).convert(&source, &other),
        "at least 4 bytes of scratch memory, and the limit is 3",
    );
    assert_fails(Planner::new(Gpu::Sm90, 4).convert(&source, &other), "elements of 4 bits");
    assert_fails(
        Planner::new(Gpu::Cdna3, 8).convert(&source, &other),
        "has 32 lanes, and cdna3 has 64",
    );
    assert_fails(planner.reduce(&source, 2), "dimension 2 of a tensor of rank 2");
    assert_fails(planner.reduce(&half, 1), "holds its index 1");
    assert_fails(
        planner.convert(&source, &other).unwrap().run(&[0_u16; 128]),
        "it takes 128 of 32",
    );
    let wide = |first: u32| {
        let bases = Vec::from_iter((0..10).map(|bit| format!("[0,{}]", 1 << ((first + bit) % 10))));
        layout(&format!("register=[{}];warp=[{}]", bases[1..].join(","), bases[0]))
    };
    assert_fails(planner.with_scratch(4).convert(&wide(0), &wide(1)), "allow more scratch memory");
}

#[test]
fn a_plan_is_written_only_where_it_fits() {
    let [source, target] =
        ["register=[[0,1]];warp=[[0,2]]", "register=[[0,2]];warp=[[0,1]]"].map(layout);
    let plan = Planner::new(Gpu::Sm90, 32).convert(&source, &target).unwrap();
    assert_fails(Module::new(Dialect::Hip, "").conversion("f", &plan), "a plan for sm90 in HIP");
    let module = Module::new(Dialect::Cuda, "");
    let mut f = module.kernel("f", 64).unwrap();
    let [held, one, halves] = [(Float32, 2), (Float32, 1), (Float16, 2)]
        .map(|(element, count)| f.registers("held", element, count).unwrap());
    let [enough, small] = [128, 127].map(|count| f.shared("scratch", Float32, count, 16).unwrap());
    assert_fails(f.convert(&plan, &held, &held, None), "needs 512 bytes of shared memory");
    assert_fails(f.convert(&plan, &held, &held, Some(&small)), "byte 511");
    assert_fails(f.convert(&plan, &held, &held, Some(&enough.offset(1))), "aligned");
    assert_fails(f.convert(&plan, &held, &one, Some(&enough)), "byte 7");
    assert_fails(f.convert(&plan, &enough, &held, Some(&enough)), "must be registers");
    assert_fails(f.convert(&plan, &halves, &halves, Some(&enough)), "elements of 32 bits");
    assert_fails(module.kernel("g", 32).unwrap().convert(&plan, &held, &held, None), "64 threads");
    f.convert(&plan, &held, &held, Some(&enough)).unwrap();
}
