//! The laws of plans, by enumeration, and their cost beside Triton's.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use layout_dsl::analysis::{Hardware, bank_phases};
use layout_dsl::convert::{Access, Conversion, Gpu, Plan, Planner, Step};
use layout_dsl::linear::Axis;
use layout_dsl::{Layout, LinearLayout};

use crate::cases::{self, with_width};
use crate::floor::assert_floors;

const GPUS: [Gpu; 5] = [Gpu::Sm90, Gpu::Sm90, Gpu::Sm80, Gpu::Cdna3, Gpu::Rdna3];

/// The lanes that are served together, as the analysis of banks has them.
fn phases(gpu: Gpu, is_store: bool, bytes: usize) -> Vec<Vec<usize>> {
    let hardware = match gpu {
        Gpu::Cdna3 if is_store && bytes == 16 => Hardware::Cdna3Write,
        Gpu::Cdna3 => Hardware::Cdna3Read,
        Gpu::Rdna3 => Hardware::Rdna3Read,
        _ => Hardware::Nvidia,
    };
    let tv: Layout = format!("({},{bytes}):({bytes},1)", gpu.lanes()).parse().unwrap();
    let memory = Layout::strided(tv.size() as i64, 1).unwrap();
    let phases = bank_phases(&memory, &tv, 8, 8 * bytes as u32, hardware).unwrap();
    phases.map(|phase| phase.lanes.iter().collect()).collect()
}

/// The steps are those that the cost counts, and each access is aligned, inside and free of conflicts.
fn check_steps(plan: &Plan) {
    let (cost, mut counts, mut known) = (plan.cost(), [0; 4], BTreeMap::new());
    for step in plan.program().steps {
        let (kind, access) = match &step {
            Step::Shuffle { from, .. } => {
                let lanes = plan.gpu().lanes();
                assert!(
                    (0..plan.threads())
                        .all(|thread| from.at(thread) as usize / lanes == thread / lanes)
                );
                (0, None)
            }
            Step::Store { access, address, skip, .. } => (1, Some((access, address, Some(skip)))),
            Step::Load { access, address } => (2, Some((access, address, None))),
            Step::Barrier { .. } => (3, None),
            _ => continue,
        };
        counts[kind] += 1;
        // Later ones differ from the first few by a constant.
        let Some((access, address, skip)) = access.filter(|_| counts[kind] <= 3) else { continue };
        let bytes = if let Access::Vector { bytes } = *access { bytes } else { 16 };
        for lanes in
            &*known.entry((kind, bytes)).or_insert_with(|| phases(plan.gpu(), kind == 1, bytes))
        {
            let active = lanes.iter().filter(|&&lane| skip.is_none_or(|skip| skip.at(lane) == 0));
            let starts = Vec::from_iter(active.map(|&lane| address.at(lane) as usize));
            assert!(
                starts.iter().all(|start| start % bytes == 0 && start + bytes <= cost.shared_bytes)
            );
            let words = BTreeSet::from_iter(
                starts.iter().flat_map(|start| start / 4..(start + bytes).div_ceil(4)),
            );
            let banks = BTreeSet::from_iter(words.iter().map(|word| word % 32));
            assert_eq!(
                banks.len(),
                words.len(),
                "a conflict from {} to {}",
                plan.source(),
                plan.target()
            );
        }
    }
    assert_eq!(counts, [cost.shuffles, cost.stores, cost.loads, cost.barriers]);
}

fn check(plan: &Conversion, rng: &mut Rng) {
    let [given, expected] = cases::data(plan, None, rng);
    let is_right = with_width!(plan.element_bits(), T => {
        let found = plan.run(&Vec::from_iter(given.iter().map(|&value| value as T))).unwrap();
        found.into_iter().eq(expected.iter().map(|&value| value as T))
    });
    assert!(
        is_right,
        "{} bits from {} to {}:\n{plan}",
        plan.element_bits(),
        plan.source(),
        plan.target()
    );
    check_steps(plan);
}

#[test]
fn no_row_costs_more_than_tritons_and_all_cost_16_percent_less() {
    let (mut rng, mut ours, mut theirs) = (Rng::with_seed(1), 0, 0);
    for (plan, instructions, scratch) in cases::triton() {
        let (cost, source, target) = (plan.cost(), plan.source(), plan.target());
        assert!(
            cost.instructions() <= instructions,
            "{source} to {target}: {cost:?} against {instructions}"
        );
        assert!(cost.shared_bytes <= scratch);
        check(&plan, &mut rng);
        (ours, theirs) = (ours + cost.instructions(), theirs + instructions);
    }
    assert!(ours * 100 <= theirs * 84, "{ours} against {theirs}");
}

#[test]
fn every_element_arrives_between_random_layouts() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 7]);
    let count = std::env::var("LAYOUT_LAW_CASES").map_or(600, |text| text.parse().unwrap());
    for number in 0..count.max(600) {
        let plan = cases::conversion(&mut rng, GPUS[number % GPUS.len()], 10);
        check(&plan, &mut rng);
        let text = plan.to_string();
        for (seen, word) in seen
            .iter_mut()
            .zip(["permute", "select", "shuffle", "matrix", ".trans", "rounds", "copies"])
        {
            *seen += usize::from(text.contains(word));
        }
    }
    assert_floors(seen, [10, 10, 200, 5, 2, 40, 50]);
}

/// Random layouts seldom suit the matrix instructions, and real ones often do.
#[test]
fn every_element_arrives_between_real_layouts_under_other_limits() {
    let (mut rng, mut seen) = (Rng::with_seed(8), [0; 3]);
    for (row, ..) in cases::triton().iter().filter(|row| row.2 > 0) {
        let (bits, size) = (8 << rng.u32(..3), row.source().outputs().size() as usize);
        let planner = Planner::new(Gpu::Sm90, bits)
            .with_scratch((size * bits as usize / 8) >> rng.usize(..7));
        let plan = planner.convert(row.target(), row.source()).unwrap();
        check(&plan, &mut rng);
        for (seen, word) in seen.iter_mut().zip(["matrix", ".trans", "rounds"]) {
            *seen += usize::from(plan.to_string().contains(word));
        }
    }
    assert_floors(seen, [10, 5, 30]);
}

#[test]
fn every_element_of_a_random_reduction_counts_once() {
    let (mut rng, mut seen) = (Rng::with_seed(3), [0; 2]);
    for number in 0..300 {
        let (plan, axis) = cases::reduction(&mut rng, GPUS[number % GPUS.len()], 9);
        let [given, expected] = cases::data(&plan, Some(axis), &mut rng);
        let is_right = with_width!(plan.element_bits(), T => {
            let found = plan.run(&Vec::from_iter(given.iter().map(|&value| value as T)), T::wrapping_add).unwrap();
            found.into_iter().eq(expected.iter().map(|&value| value as T))
        });
        assert!(is_right, "{} along {axis}:\n{plan}", plan.source());
        check_steps(&plan);
        let (source, kept) = (plan.source(), Axis::Dim(1 - axis as u8));
        for register in 0..plan.registers()[0] {
            let row = source.outputs().value(source.apply(register as u64), kept);
            assert_eq!(plan.target().apply(plan.result_of(register) as u64), row);
        }
        seen[0] += usize::from(plan.cost().shuffles > 0);
        seen[1] += usize::from(plan.cost().stores > 0);
    }
    assert_floors(seen, [200, 90]);
}

#[test]
fn copies_of_a_rounded_sum_are_equal() {
    let mut rng = Rng::with_seed(4);
    let plans = std::iter::repeat_with(|| cases::reduction(&mut rng, Gpu::Sm90, 9).0);
    for plan in plans.filter(|plan| plan.element_bits() == 32).take(40) {
        let given =
            Vec::from_iter(cases::held(plan.source()).map(|cell| (cell as f32).sin() * 1e3));
        let (sums, mut known) = (plan.run(&given, |a, b| a + b).unwrap(), BTreeMap::new());
        assert!(
            cases::held(plan.target())
                .zip(sums)
                .all(|(row, sum)| *known.entry(row).or_insert(sum) == sum)
        );
    }
}

const LANES: &str = "lane=[[1,0],[2,0],[4,0],[8,0],[16,0]]";

fn layout(registers: &str, warps: &str) -> LinearLayout {
    format!("register=[{registers}];{LANES};warp=[{warps}]->(32,8)").parse().unwrap()
}

#[test]
fn the_cheapest_way_is_taken() {
    let source = layout("[0,1],[0,2],[0,4]", "[0,0]");
    for (bits, registers, warps, way) in [
        (16, "[0,1],[0,2],[0,4]", "[0,0]", "nothing moves"),
        (16, "[0,1],[0,4],[0,2]", "[0,0]", "rename registers"),
        (32, "[0,2],[0,1],[0,0]", "[0,0]", "rename registers"),
        (16, "[0,2],[0,1],[0,4]", "[0,0]", "permute bytes"),
        (32, "[0,1],[0,2]", "[0,4]", "select registers"),
        (32, "[0,1],[0,2],[1,4]", "[0,0]", "shuffle 4 of 8 words"),
        (8, "[0,1],[0,2],[1,4]", "[0,0]", "shuffle 1 of 2 words"),
        (64, "[0,1],[0,2],[1,4]", "[0,0]", "store 2 x 128 bits and load 4 x 128 bits"),
    ] {
        let plan =
            Planner::new(Gpu::Sm80, bits).convert(&source, &layout(registers, warps)).unwrap();
        assert!(plan.to_string().starts_with(way), "{way}: {plan}");
    }
}

#[test]
fn lanes_share_the_work_of_a_reduction() {
    // Each of 8 columns lies across all lanes: 5 shuffles for each if every lane computed them all.
    let plan = Planner::new(Gpu::Sm80, 32).reduce(&layout("[0,1],[0,2],[0,4]", ""), 0).unwrap();
    assert_eq!(plan.cost().shuffles, 4 + 2 + 1 + 1 + 1 + 7);
}
