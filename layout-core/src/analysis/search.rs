//! Finding a swizzle by what it must achieve.

use super::banks::Traffic;
use super::padding::{self, Padding};
use super::{Hardware, Subject, Transfer, Work, max, min};
use crate::base::error::Blame;
use crate::limits::MAX_ACCESSES;
use crate::tree::Shown;
use crate::{Error, ErrorKind, Layout, Map, Swizzle};

/// One way in which threads read or write a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Access<Tv = Layout> {
    /// From (thread, value) to a 1-D coordinate of the tile.
    pub tv: Tv,
    /// The width of each instruction.
    pub bits: u32,
    /// The memory and the direction.
    pub hardware: Hardware,
}

impl Access {
    /// The threads of `tv` move `bits` at a time, as for [`bank_conflicts`](super::bank_conflicts).
    pub const fn new(tv: &Layout, bits: u32, hardware: Hardware) -> Self {
        Self { tv: *tv, bits, hardware }
    }
}

impl Access<Map> {
    /// The same for a composed thread-value layout.
    pub const fn of(tv: &Map, bits: u32, hardware: Hardware) -> Self {
        Self { tv: *tv, bits, hardware }
    }

    /// The same access, if its thread-value layout is a single layout.
    #[inline]
    pub fn as_layout(&self) -> Option<Access> {
        self.tv.as_layout().map(|tv| Access::new(tv, self.bits, self.hardware))
    }
}

impl From<Access> for Access<Map> {
    #[inline]
    fn from(Access { tv, bits, hardware }: Access) -> Self {
        Self::of(&Map::new(&tv), bits, hardware)
    }
}

/// The result of [`best_swizzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SwizzleChoice {
    /// The swizzle on element offsets, which is [`Swizzle::IDENTITY`] if none helps.
    pub swizzle: Swizzle,
    /// The tile under it. If the tile ends inside a row of banks, this may reach to that row's end.
    pub layout: Layout,
    /// The worst degree of any access to `layout`. 1 is conflict-free.
    pub degree: usize,
    /// The smallest padding of the plain tile that has a lower degree, if there is one.
    pub padding: Option<Padding>,
}

/// The simplest swizzle of `tile` with the fewest bank conflicts, among those that keep every
/// access's vectors whole.
///
/// # Laws
/// No `Sw<B,M,S>` has a lower worst degree, or the same and a lower sum of degrees, if it keeps the
/// tile within its last row of banks. Among equals a positive shift wins, then the fewest bits, then
/// the shortest period, then the largest base.
///
/// ```
/// # use layout_core::analysis::{Access, Hardware, best_swizzle};
/// let rows = Access::new(&"(32,32):(32,1)".parse()?, 32, Hardware::Nvidia);
/// let columns = Access::new(&"(32,32):(1,32)".parse()?, 32, Hardware::Nvidia);
/// let choice = best_swizzle(&"(32,32):(32,1)".parse()?, 32, &[rows, columns])?;
/// assert_eq!((choice.swizzle.to_string(), choice.degree), ("Sw<5,0,5>".into(), 1));
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If the tile has a swizzle already, if there is no access or there are more than
/// [`MAX_ACCESSES`], or if [`bank_conflicts`](super::bank_conflicts) refuses one on the plain tile.
pub const fn best_swizzle(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<SwizzleChoice, Error> {
    choose(&"best_swizzle", tile, element_bits, accesses)
}

/// `tile` under the simplest swizzle that makes every access conflict-free.
///
/// ```
/// # use layout_core::analysis::{Access, Hardware, conflict_free};
/// let ldmatrix = "((16,2),(8,8,4)):((1,1024),(128,16,2048))".parse()?;
/// let read = Access::new(&ldmatrix, 128, Hardware::Nvidia);
/// let smem = conflict_free(&"(128,64):(64,1)".parse()?, 16, &[read])?;
/// assert_eq!(smem.to_string(), "Sw<3,3,3> o 0 o (128,64):(64,1)");
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// As for [`best_swizzle`], or if there is none. That error gives the best swizzle and padding.
pub const fn conflict_free(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<Layout, Error> {
    let SwizzleChoice { swizzle: best, layout, degree, padding } =
        tri!(choose(&"conflict_free", tile, element_bits, accesses));
    let kind = match padding {
        _ if degree == 1 => return Ok(layout),
        Some(Padding { elements: padding, degree: padded_degree, .. }) => {
            ErrorKind::PaddingDoesBetter { best, degree, padding, padded_degree }
        }
        None => ErrorKind::NoSwizzle { best, degree },
    };
    during!("conflict_free"(tile.shown(), Shown::Int(element_bits as i64)), Err(Error::new(kind)))
}

const fn choose(
    name: &'static &str,
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
) -> Result<SwizzleChoice, Error> {
    let (plain, operands) = (Map::new(tile), [tile.shown(), Shown::Int(element_bits as i64)]);
    let mut search = tri!(Search::new(Subject(name, &plain), element_bits, accesses.len()));
    if let Err(error) = tile.require_plain(0) {
        return Err(error.during(name, &operands));
    }
    each!(i in 0, accesses.len() => {
        let Access { tv, bits, hardware } = &accesses[i];
        tri!(search.add(i, &Access::of(&Map::new(tv), *bits, *hardware)));
    });
    let (swizzle, degree, row) = tri!(search.run());
    let layout = if swizzle.bits() == 0 { *tile } else { tri!(tile.swizzled(swizzle, 0)) };
    match padding::smallest(tile, element_bits, accesses, row, degree) {
        Ok(padding) => Ok(SwizzleChoice { swizzle, layout, degree, padding }),
        Err(error) => Err(error.during(name, &operands)),
    }
}

/// `tile` with the best swizzle in the place of its last one, or after all its stages.
///
/// # Errors
/// As for [`best_swizzle`].
#[inline]
pub fn map_swizzle(tile: &Map, element_bits: u32, accesses: &[Access<Map>]) -> Result<Map, Error> {
    let plain = tile.split_swizzle().map_or(*tile, |(_, plain)| plain);
    let mut search = Search::new(Subject(&"best_swizzle", &plain), element_bits, accesses.len())?;
    accesses.iter().enumerate().try_for_each(|(number, access)| search.add(number, access))?;
    plain.under(search.run()?.0, 0)
}

/// From an operand of `bank_conflicts` to the same operand of access `number` in a search.
const fn in_access(blame: Blame, number: u8) -> Blame {
    match blame {
        Blame::Operand(1) => Blame::Operand(2 + 3 * number),
        Blame::Operand(2) => Blame::Operand(1),
        Blame::Operand(3) => Blame::Operand(3 + 3 * number),
        blame => blame,
    }
}

/// The worst degree of all accesses, and the sum of their degrees.
#[derive(Clone, Copy)]
struct Score {
    worst: usize,
    sum: usize,
}

struct Search<'a> {
    /// The operation and the tile.
    subject: Subject<'a>,
    element_bits: u32,
    traffic: [Option<Traffic>; MAX_ACCESSES],
    count: usize,
    work: Work,
}

impl<'a> Search<'a> {
    const fn new(subject: Subject<'a>, element_bits: u32, count: usize) -> Result<Self, Error> {
        let search =
            Self { subject, element_bits, traffic: [None; MAX_ACCESSES], count, work: Work(0) };
        if count == 0 || count > MAX_ACCESSES {
            return Err(search.during(Error::new(ErrorKind::AccessCount { found: count }), None));
        }
        Ok(search)
    }

    #[cold]
    const fn during(&self, error: Error, access: Option<&Access<Map>>) -> Error {
        let (Subject(name, tile), element) = (self.subject, Shown::Int(self.element_bits as i64));
        let Some(Access { tv, bits, .. }) = access else {
            return error.during(name, &[Shown::Text(tile.text().as_str()), element]);
        };
        let (tile, tv) = (tile.text(), tv.text());
        error.during(
            name,
            &[
                Shown::Text(tile.as_str()),
                element,
                Shown::Text(tv.as_str()),
                Shown::Int(*bits as i64),
            ],
        )
    }

    const fn add(&mut self, number: usize, access: &Access<Map>) -> Result<(), Error> {
        let (tile, element_bits) = (*self.subject.1, self.element_bits);
        let transfer = Transfer { tile, tv: access.tv, element_bits, access_bits: access.bits };
        match Traffic::new(&transfer, access.hardware) {
            Ok(traffic) => self.traffic[number] = Some(traffic),
            Err(error) => {
                return Err(
                    self.during(error.blame(in_access(error.blame, number as u8)), Some(access))
                );
            }
        }
        Ok(())
    }

    /// The best swizzle, its degree, and the number of elements after which the banks repeat.
    const fn run(&mut self) -> Result<(Swizzle, usize, usize), Error> {
        match self.find() {
            Err(error) => Err(self.during(error, None)),
            found => found,
        }
    }

    const fn find(&mut self) -> Result<(Swizzle, usize, usize), Error> {
        // Flipping a bit below a unit or above the banks moves nothing to another bank, and a bit
        // above every offset is always 0. Without such bits a swizzle is as good, and simpler.
        let (mut low, mut high) = (i64::MAX, 0);
        each!(i in 0, self.count => {
            let Some(traffic) = &self.traffic[i] else { continue };
            low = min(low, traffic.unit_shift as i64);
            high = max(high, (traffic.unit_shift + traffic.slots.ilog2()) as i64);
        });
        let (lowest, highest) = tri!(self.subject.1.offset_range());
        let top = if lowest < 0 { 62 } else { min(62, 64 - highest.leading_zeros() as i64) };
        let whole =
            if lowest < 0 { high } else { max(high, min(62, highest.trailing_ones() as i64)) };
        let bits = (low as usize, high as usize, top as usize, whole as usize);

        // A conflict-free swizzle is sought first, since one phase rules out most of the others.
        let mut found = tri!(self.best(bits, Score { worst: 2, sum: 0 }));
        if found.is_none() {
            found = tri!(self.best(bits, Score { worst: usize::MAX, sum: 0 }));
        }
        let (swizzle, degree) = found.expect("the plain tile is under the highest bar");
        Ok((swizzle, degree, 1 << high))
    }

    /// The simplest swizzle of the lowest score under `bar`, and its degree. It flips bits within
    /// `low..high`, and reads bits below `top`. With a negative shift it stays below `whole`.
    const fn best(
        &mut self,
        (low, high, top, whole): (usize, usize, usize, usize),
        mut bar: Score,
    ) -> Result<Option<(Swizzle, usize)>, Error> {
        let mut best = None;
        if let Some(score) = tri!(self.score(Swizzle::IDENTITY, bar)) {
            (best, bar) = (Some((Swizzle::IDENTITY, score.worst)), score);
        }
        each!(bits in 1, high - low + 1 => {
            each!(reach in low + 2 * bits, top + 1 => {
                each!(down in 0, high - low - bits + 1 => {
                    if bar.worst == 1 {
                        return Ok(best);
                    }
                    let base = high - bits - down;
                    if base + 2 * bits > reach {
                        continue;
                    }
                    let shift = (reach - bits - base) as i64;
                    let swizzle = tri!(Swizzle::checked(bits as i64, base as i64, shift));
                    if let Some(score) = tri!(self.score(swizzle, bar)) {
                        (best, bar) = (Some((swizzle, score.worst)), score);
                    }
                });
            });
        });
        // A negative shift only renames the banks, unless it reads a bit within a word.
        each!(bits in 1, whole / 2 + 1 => {
            each!(reach in 2 * bits, whole + 1 => {
                each!(down in 1, low + 1 => {
                    let base = low - down;
                    if bar.worst == 1 || base + 2 * bits > reach {
                        continue;
                    }
                    let shift = (base + bits) as i64 - reach as i64;
                    let swizzle = tri!(Swizzle::checked(bits as i64, base as i64, shift));
                    if self.keeps_vectors(swizzle) && let Some(score) = tri!(self.score(swizzle, bar)) {
                        (best, bar) = (Some((swizzle, score.worst)), score);
                    }
                });
            });
        });
        Ok(best)
    }

    /// Whether `swizzle` reads no bit within a vector, which would tear it apart.
    const fn keeps_vectors(&self, swizzle: Swizzle) -> bool {
        each!(i in 0, self.count => {
            if let Some(traffic) = &self.traffic[i] && swizzle.source_mask() & (traffic.length - 1) != 0 {
                return false;
            }
        });
        true
    }

    /// The score of `swizzle`, if it is under `bar` and every vector stays whole.
    const fn score(&mut self, swizzle: Swizzle, bar: Score) -> Result<Option<Score>, Error> {
        // An access that is not yet counted has degree 1 at the least.
        let mut score = Score { worst: 1, sum: self.count };
        each!(i in 0, self.count => {
            let Some(traffic) = &self.traffic[i] else { continue };
            let tying = (bar.sum + 1).saturating_sub(score.sum);
            let enough = if score.worst == bar.worst && tying <= bar.worst {
                tying
            } else {
                bar.worst.saturating_add((tying > bar.worst) as usize)
            };
            let degree = tri!(traffic.worst(swizzle, enough, &mut self.work)).degree;
            if degree >= enough {
                return Ok(None);
            }
            score.worst = if degree > score.worst { degree } else { score.worst };
            score.sum += degree - 1;
        });
        each!(i in 0, self.count => {
            if let Some(traffic) = &self.traffic[i]
                && swizzle.target_mask() & (traffic.length - 1) != 0
                && tri!(traffic.places.flaw(swizzle, traffic.length, 1, &mut self.work)).is_some()
            {
                return Ok(None);
            }
        });
        Ok(Some(score))
    }
}
