use fastrand::Rng;
use layout_dsl::analysis::{Access, bank_conflicts, best_swizzle};
use layout_dsl::{Layout, Swizzle};

use crate::eval;
use crate::floor::assert_floors;
use crate::random::Tile;

/// The worst degree and the sum of the degrees, unless a vector is broken.
fn score(smem: &Layout, element_bits: u32, accesses: &[Access]) -> Option<(usize, usize)> {
    accesses.iter().try_fold((0, 0), |(worst, sum), access| {
        let report = bank_conflicts(smem, &access.tv, element_bits, access.bits, access.hardware);
        report.ok().map(|report| (report.degree.max(worst), sum + report.degree))
    })
}

#[test]
fn the_jobs_get_conflict_free_swizzles() {
    for (operands, swizzle) in [
        (
            "(128,64):(64,1), 16, ((8,16),(8,8)):((1024,1),(128,16)), 128, nvidia, ((16,2),(8,8,4)):((1,1024),(128,16,2048)), 128, nvidia",
            "Sw<3,3,3>",
        ),
        ("(32,32):(32,1), 32, (32,32):(32,1), 32, nvidia, (32,32):(1,32), 32, nvidia", "Sw<5,0,5>"),
        (
            "(64,32):(32,1), 16, ((4,64),8):((512,1),64), 128, cdna3_write, ((16,4),(8,4)):((1,512),(64,16)), 128, cdna3_read",
            "Sw<1,4,2>",
        ),
    ] {
        assert_eq!(eval(&format!("best_swizzle({operands})")), swizzle);
        assert_eq!(eval(&format!("swizzle_of(conflict_free({operands}))")), swizzle);
    }
}

#[test]
fn the_search_agrees_with_trying_every_swizzle_and_padding() {
    let (mut rng, mut swizzled, mut stuck, mut padded) = (Rng::with_seed(2), 0, 0, 0);
    for _ in 0..60 {
        let tile = Tile::new(&mut rng);
        let accesses: Vec<_> = (0..rng.usize(1..4)).map(|_| tile.access(&mut rng)).collect();
        let (plain, element_bits) = (tile.padded(0), tile.element_bits);
        let all = (1..=6).flat_map(|bits| {
            (0..12).flat_map(move |base| {
                (bits..=12 - bits - base)
                    .flat_map(move |far| [(bits, base, far), (bits, base, -far)])
            })
        });
        let ((degree, _), .., swizzle) = std::iter::once((0, 0, 0))
            .chain(all)
            .filter_map(|(bits, base, shift): (i32, i32, i32)| {
                let swizzle = Swizzle::new(bits as u32, base as u32, shift).unwrap();
                let row = accesses.iter().map(|one| 32 * one.hardware.banks()).max()?
                    / element_bits as usize;
                let period = swizzle.period() as usize;
                if shift < 0 && period > row && plain.cosize() % period != 0 {
                    return None;
                }
                let score = score(&plain.swizzled(swizzle, 0).unwrap(), element_bits, &accesses)?;
                Some((score, (shift < 0, bits), swizzle.period(), -base, swizzle))
            })
            .min_by_key(|&(score, bits, period, base, _)| (score, bits, period, base))
            .unwrap();
        let choice = best_swizzle(&plain, element_bits, &accesses).unwrap();
        assert_eq!((choice.swizzle, choice.degree), (swizzle, degree), "{plain} {accesses:?}");
        assert_eq!(score(&choice.layout, element_bits, &accesses).unwrap().0, degree);

        let paddings = 1..if degree == 1 { 0 } else { 2048 / element_bits as usize + 8 };
        let padding = paddings.into_iter().find_map(|elements| {
            let layout = tile.padded(elements as i64);
            let (own, _) = score(&layout, element_bits, &accesses)?;
            (own < degree).then_some((elements, layout, own))
        });
        assert_eq!(
            choice.padding.map(|p| (p.elements, p.layout, p.degree)),
            padding,
            "{plain} {accesses:?}"
        );
        swizzled += usize::from(swizzle.bits() > 0);
        stuck += usize::from(degree > 1);
        padded += usize::from(padding.is_some());
    }
    assert_floors([swizzled, stuck, padded], [40, 30, 3]);
}

#[test]
fn a_refusal_gives_the_best_swizzle_and_padding() {
    for (operands, cause) in [
        (
            "(32,33):(33,1), 32, ((8,4),(4,8)):((1,32),(8,128)), 32, nvidia",
            "Sw<1,4,1> is the best, with degree 2; padding each row by 3 gives degree 1",
        ),
        (
            "(32,32):(32,1), 32, (32,32), 32, nvidia, (32,32), 128, nvidia",
            "Sw<3,2,3> is the best, with degree 4, and no padding does better",
        ),
        (
            "Sw<3,3,3> o (8,64):(64,1), 16, (8,8):(1,8), 128, nvidia",
            "this needs a layout without a swizzle; see unswizzled(L)",
        ),
        (
            "(32,32):(33,1), 32, 32:1, 32, nvidia, (32,4):(1,32), 128, nvidia",
            "starts a vector at offset 33",
        ),
        (
            "(32,32):(33,1), 32, 32:1, 32, nvidia, 32:1",
            "wrong number of operands, 6, for `conflict_free(tile, element_bits, tv, access_bits, hardware[, tv, access_bits, hardware]..)`",
        ),
    ] {
        let message = eval(&format!("conflict_free({operands})"));
        assert!(message.contains(cause), "{message}");
    }
    let many = eval(&format!("best_swizzle(32:1, 32{})", ", 32:1, 32, nvidia".repeat(17)));
    assert_eq!(many, "a search takes from 1 to 16 accesses, not 17");
}
