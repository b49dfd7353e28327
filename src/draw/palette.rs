//! The colours. Every fill of our own is light enough for dark digits.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Color(pub(super) [u8; 3]);

pub(super) const PAPER: Color = Color::hex(0xffffff);
pub(super) const INK: Color = Color::hex(0x15181d);
/// For ticks and notes.
pub(super) const SOFT_INK: Color = Color::hex(0x555d68);
/// For a cell that no colour applies to.
pub(super) const BLANK: Color = Color::hex(0xf0f2f4);
/// For the cells of a slice.
pub(super) const HIGHLIGHT: Color = Color::hex(0xffdf70);
/// For the outline of a conflict. It is told from the fills by its darkness, not by its hue.
pub(super) const ALERT: Color = Color::hex(0x9b0a24);

/// Seven of Paul Tol's "light" scheme, made for labelled cells and colour-blind readers, and a
/// violet in place of its grey, which is for blank cells. The order keeps green away from red.
const HUES: [Color; 8] = [
    Color::hex(0x77aadd),
    Color::hex(0xee8866),
    Color::hex(0x99ddff),
    Color::hex(0xbbcc33),
    Color::hex(0xb58cff),
    Color::hex(0x44bb99),
    Color::hex(0xeedd88),
    Color::hex(0xffaabb),
];

/// Steadily darker, so that it reads in grey too.
const RAMP: [Color; 5] = [
    Color::hex(0xfffbe3),
    Color::hex(0xdcf1c4),
    Color::hex(0xa5ddc9),
    Color::hex(0x7fc4e2),
    Color::hex(0x8aa3df),
];

/// The distinct colours of the ramp.
pub(super) const RAMP_STEPS: usize = 64;

/// The most categories that get a colour each.
pub(super) const MAX_CATEGORIES: usize = 64;

impl Color {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// `part / whole` of the way to `other`.
    fn towards(self, other: Self, part: usize, whole: usize) -> Self {
        Self(core::array::from_fn(|i| {
            ((self.0[i] as usize * (whole - part) + other.0[i] as usize * part) / whole) as u8
        }))
    }

    /// The colour of `index` modulo `count`. Beyond eight, neighbours share a hue in paler and
    /// paler tints: of 32, a hue is a quad of threads or the four banks of a 16-byte access.
    pub(super) fn category(index: usize, count: usize) -> Self {
        let (index, tints) = (index % count, count.div_ceil(HUES.len()));
        match tints {
            1 => HUES[index].towards(PAPER, 1, 8),
            _ => HUES[index / tints].towards(PAPER, 3 * (index % tints), 4 * tints),
        }
    }

    /// The colour for digits on this fill, which a user may have made dark.
    pub(super) fn ink(self) -> Self {
        // The luminance at a gamma of 2, against that at which both inks contrast alike.
        let [red, green, blue] = self.0.map(|channel| u32::from(channel).pow(2));
        if 21 * red + 72 * green + 7 * blue < 22 * 255 * 255 { PAPER } else { INK }
    }

    /// Step number `step` of the ramp.
    pub(super) fn ramp(step: usize) -> Self {
        let (position, last) = (step * (RAMP.len() - 1), RAMP_STEPS - 1);
        let stop = (position / last).min(RAMP.len() - 2);
        RAMP[stop].towards(RAMP[stop + 1], position - stop * last, last)
    }

    /// The colour of the borders and coordinates of a level of nesting, the innermost being 0.
    pub(super) fn level(level: usize) -> Self {
        const OUTER: [u32; 3] = [0x0b62a4, 0xb84a00, 0x15181d];
        if level == 0 { SOFT_INK } else { Self::hex(OUTER[(level - 1) % OUTER.len()]) }
    }
}

/// Six hexadecimal digits.
impl core::fmt::Display for Color {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "{red:02X}{green:02X}{blue:02X}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linear(color: Color) -> [f64; 3] {
        color.0.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        })
    }

    fn dot(weights: [f64; 3], values: [f64; 3]) -> f64 {
        weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
    }

    fn luminance(color: Color) -> f64 {
        dot([0.2126, 0.7152, 0.0722], linear(color))
    }

    fn contrast(fill: Color) -> f64 {
        let ratio = (luminance(fill) + 0.05) / (luminance(fill.ink()) + 0.05);
        ratio.max(1.0 / ratio)
    }

    /// CIELAB, as seen through a model of colour vision.
    fn perceived(color: Color, vision: [[f64; 3]; 3]) -> [f64; 3] {
        let seen = vision.map(|row| dot(row, linear(color)));
        let to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]];
        let [x, y, z] = to_xyz.map(|row| dot(row, seen).cbrt());
        [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn digits_meet_the_wcag_contrast_on_every_fill() {
        let categories =
            (1..=MAX_CATEGORIES).flat_map(|n| (0..n).map(move |i| Color::category(i, n)));
        for fill in categories.chain((0..RAMP_STEPS).map(Color::ramp)) {
            assert!(contrast(fill) > 4.5, "{fill} has contrast {}", contrast(fill));
        }
    }

    #[test]
    fn digits_can_be_read_on_any_fill() {
        for code in 0..4096_u32 {
            let fill = Color([0, 4, 8].map(|shift| (code >> shift & 15) as u8 * 17));
            assert!(contrast(fill) > 3.5, "{fill} has contrast {}", contrast(fill));
        }
    }

    #[test]
    fn the_ramp_only_darkens() {
        assert!(
            (0..RAMP_STEPS).map(|step| luminance(Color::ramp(step))).is_sorted_by(|a, b| a > b)
        );
    }

    #[test]
    fn hues_stay_apart_for_red_and_green_blind_readers() {
        // Viénot, Brettel and Mollon's projections.
        let protan = [[0.11238, 0.88762, 0.0], [0.11238, 0.88762, 0.0], [0.00401, -0.00401, 1.0]];
        let deutan = [[0.29275, 0.70725, 0.0], [0.29275, 0.70725, 0.0], [-0.02234, 0.02234, 1.0]];
        for vision in [protan, deutan] {
            for (i, j) in (0..8).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let [a, b] = [i, j].map(|hue| perceived(Color::category(hue, 8), vision));
                let distance = (0..3).map(|k| (a[k] - b[k]).powi(2)).sum::<f64>().sqrt();
                assert!(distance > 12.0, "hues {i} and {j} are {distance} apart");
            }
        }
    }
}
