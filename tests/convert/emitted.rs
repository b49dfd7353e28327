//! The emitted functions: their results on the shim, and their instructions in nvcc's PTX.

use std::fmt::Write;

use fastrand::Rng;
use layout_dsl::convert::{Conversion, Gpu, Plan, Planner, Reduction};
use layout_dsl::emit::module::{Dialect, Module, Value};
use layout_dsl::emit::shim::Program;
use layout_dsl::numeric::DType::{self, Float16, Float32, Float64, Int8, Int16, Int32, Int64};

use crate::cases;

/// Many functions in one text, each with a kernel that calls it on a part of two buffers.
struct Batch {
    module: Module,
    launches: String,
    plans: Vec<Plan>,
    given: Vec<u64>,
    /// What each must give.
    expected: Vec<Vec<u64>>,
}

impl Batch {
    /// `conversions`, and so many random reductions.
    fn new(gpu: Gpu, conversions: impl IntoIterator<Item = Conversion>, reductions: usize) -> Self {
        let module = Module::new(if gpu.is_nvidia() { Dialect::Cuda } else { Dialect::Hip }, "");
        let mut batch = Self {
            module,
            launches: String::new(),
            plans: vec![],
            given: vec![],
            expected: vec![],
        };
        let mut rng = Rng::with_seed(5);
        for plan in conversions {
            batch.module.conversion(&format!("f{}", batch.plans.len()), &plan).unwrap();
            batch.call(&plan, "unsigned", cases::data(&plan, None, &mut rng));
        }
        for _ in 0..reductions {
            let (plan, axis) = cases::reduction(&mut rng, gpu, 9);
            let element = [Int8, Int16, Int32, Int64][plan.element_bits().ilog2() as usize - 3];
            batch
                .module
                .reduction(&format!("f{}", batch.plans.len()), &plan, element, |a, b| a + b)
                .unwrap();
            batch.call(&plan, "signed", cases::data(&plan, Some(axis), &mut rng));
        }
        batch
    }

    fn call(&mut self, plan: &Plan, sign: &str, [given, expected]: [Vec<u64>; 2]) {
        let (number, [taken, left], bits) =
            (self.plans.len(), plan.registers(), plan.element_bits());
        let (name, unused) =
            (["char", "short", "int", "long long"][bits.ilog2() as usize - 3], 64 - bits);
        self.module.text(&format!(
            "extern \"C\" __global__ void k{number}(const unsigned long long *x, unsigned long long *y) {{
                extern __shared__ __align__(1024) unsigned char dynamic_shared[];
                {sign} {name} from[{taken}], to[{left}];
                _Pragma(\"unroll\") for (int i = 0; i < {taken}; i++) from[i] = x[threadIdx.x * {taken} + i];
                f{number}(from, to, dynamic_shared);
                _Pragma(\"unroll\") for (int i = 0; i < {left}; i++)
                    y[threadIdx.x * {left} + i] = (unsigned long long)to[i] << {unused} >> {unused};
            }}"
        ));
        let (threads, bytes) = (plan.threads(), plan.cost().shared_bytes);
        let (x, y) = (self.given.len(), self.expected.iter().map(Vec::len).sum::<usize>());
        writeln!(self.launches, "k{number}<<<1, {threads}, {bytes}>>>(x + {x}, y + {y});").unwrap();
        self.given.extend(given);
        self.expected.push(expected);
        self.plans.push(plan.clone());
    }

    /// The plans with a wrong result, after an `edit` of the text.
    fn failures(&self, edit: impl Fn(String) -> String) -> Vec<String> {
        let kernels = edit(self.module.to_string().replace("extern \"C\" ", ""));
        let text = format!(
            "{kernels}int go(const unsigned long long *x, unsigned long long *y) {{\n{}return 0; }}",
            self.launches
        );
        let compile = if self.plans[0].gpu().is_nvidia() { Program::cuda } else { Program::hip };
        let mut found = vec![0_u64; self.expected.iter().map(Vec::len).sum()];
        compile(&text, "go").unwrap().run([(&self.given).into(), (&mut found).into()]).unwrap();
        let mut found = found.into_iter();
        let wrong = self.plans.iter().zip(&self.expected).filter(|(_, expected)| {
            Vec::from_iter(found.by_ref().take(expected.len())) != **expected
        });
        wrong.map(|(plan, _)| format!("{} to {}: {plan}", plan.source(), plan.target())).collect()
    }
}

fn random(gpu: Gpu, count: usize) -> impl Iterator<Item = Conversion> {
    let mut rng = Rng::with_seed(6);
    (0..count).map(move |_| cases::conversion(&mut rng, gpu, 10))
}

fn triton() -> impl Iterator<Item = Conversion> {
    cases::triton().into_iter().map(|(plan, ..)| plan)
}

#[test]
fn tritons_rows_arrive_on_the_shim() {
    assert_eq!(Batch::new(Gpu::Sm90, triton(), 0).failures(|text| text), [""; 0]);
}

#[test]
fn random_plans_arrive_on_the_shim() {
    for (gpu, count) in [(Gpu::Sm90, 90), (Gpu::Cdna3, 45)] {
        assert_eq!(Batch::new(gpu, random(gpu, count), count / 3).failures(|text| text), [""; 0]);
    }
}

#[test]
fn the_shim_sees_a_missing_barrier() {
    let across_warps = |plan: &Conversion| plan.cost().barriers > 0 && plan.threads() > 32;
    let batch = Batch::new(Gpu::Sm90, triton().filter(across_warps).take(2), 0);
    assert_eq!(batch.failures(|text| text.replace("__syncthreads", "__syncwarp")).len(), 2);
}

#[test]
fn floats_are_reduced_by_their_own_operations() {
    let layout =
        "register=[[1,0],[0,1]];lane=[[2,0],[4,0],[0,2],[0,4],[0,8]];warp=[[8,0]]".parse().unwrap();
    let given = Vec::from_iter(cases::held(&layout).map(|cell| (cell * 37 % 101) as f32 - 50.0));
    for element in [Float16, Float32, Float64] {
        let plan = Planner::new(Gpu::Sm80, element.width()).reduce(&layout, 0).unwrap();
        let mut found = vec![0.0_f32; 128];
        let program = Program::cuda(&maxima(&plan, element).unwrap(), "maxima").unwrap();
        program.run([(&given).into(), (&mut found).into()]).unwrap();
        let largest =
            |column| (0..16).map(|row| (row + 16 * column) * 37 % 101).max().unwrap() as f32 - 50.0;
        assert_eq!(found, Vec::from_iter(cases::held(plan.target()).map(largest)));
    }
}

/// A kernel that reduces in place, in the builder's own registers.
fn maxima(plan: &Reduction, element: DType) -> Result<String, Box<dyn std::error::Error>> {
    let mut module = Module::new(Dialect::Cuda, "");
    let mut f = module.kernel("maxima", 64)?;
    let (x, y, held) =
        (f.input("x", Float32, 4)?, f.output("y", Float32, 4)?, f.registers("held", element, 4)?);
    let scratch = f.shared("scratch", Int8, plan.cost().shared_bytes, 16)?;
    (0..4).try_for_each(|i| f.set(&held.at(i), x.at(f.thread() * 4 + i).to(element)))?;
    let larger = |a: Value, b: Value| {
        Value::call(Float32, "fmaxf", [a.to(Float32), b.to(Float32)]).to(element)
    };
    f.reduce(plan, &held, &held, Some(&scratch), larger)?;
    (0..2).try_for_each(|i| f.set(&y.at(f.thread() * 2 + i), held.at(i).to(Float32)))?;
    module.add(f)?;
    Ok(module.to_string())
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_ptx_has_the_instructions_that_each_plan_counts() {
    let batch = Batch::new(Gpu::Sm90, triton().chain(random(Gpu::Sm90, 30)), 15);
    let options = ["-ptx", "-Werror=all-warnings"];
    let compiled = crate::nvcc::compile("plans", &batch.module.to_string(), "sm_90", &options);
    let ptx = std::fs::read_to_string(compiled.file).unwrap();
    assert!(!ptx.contains(".local"), "a function keeps registers in memory");
    for (number, plan) in batch.plans.iter().enumerate() {
        let body =
            ptx.split(".entry ").find(|body| body.starts_with(&format!("k{number}("))).unwrap();
        let kinds = [
            ["shfl.sync", "movmatrix"],
            ["st.shared", "stmatrix"],
            ["ld.shared", "ldmatrix"],
            ["bar.sync", "bar.warp.sync"],
        ];
        let counts =
            kinds.map(|names| names.iter().map(|name| body.matches(name).count()).sum::<usize>());
        let cost = plan.cost();
        assert_eq!(
            counts,
            [cost.shuffles, cost.stores, cost.loads, cost.barriers],
            "k{number}: {plan}"
        );
    }
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn every_form_of_access_assembles_without_spills() {
    let mut forms = std::collections::BTreeSet::new();
    let fits = |plan: &Conversion| {
        plan.registers().iter().all(|count| count * plan.element_bits() as usize <= 64 * 32)
    };
    let plans = triton().chain(random(Gpu::Sm90, 300)).filter(fits).filter(|plan| {
        let words = plan.to_string();
        let own = words.split(" x ").skip(1).enumerate();
        own.filter(|(side, rest)| {
            forms.insert((*side, rest.split([' ', ',']).next().unwrap().to_owned()))
        })
        .count()
            > 0
    });
    let text = Batch::new(Gpu::Sm90, plans, 2).module.to_string();
    assert!(!crate::nvcc::compile("accesses", &text, "sm_90", &["-cubin"]).spills());
}
