//! Chances as they are stored.

/// The square root of the chance of failing, in 65,535ths. Its steps are finest near a certain success,
/// where the moves of an easy phase differ by millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Risk(pub u16);

const STEPS: f32 = u16::MAX as f32;

impl Risk {
    /// That of a board on which the aim is met, and of no other.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(chance: f32) -> Self {
        Self((((1.0 - chance).sqrt() * STEPS + 0.5) as u16).max(1))
    }

    #[inline(always)]
    pub fn chance(self) -> f32 {
        let root = f32::from(self.0) / STEPS;
        1.0 - root * root
    }

    /// Whether its odds of success are at least this share of another's.
    pub fn is_near(self, best: Self, share: f32) -> bool {
        let (own, best) = (self.chance(), best.chance());
        own * (1.0 - best) >= share * best * (1.0 - own)
    }

    /// The nearest risk that has only its highest `bits` set.
    pub fn rounded(self, bits: u8) -> Self {
        let step = 1 << (16 - bits);
        Self((self.0.saturating_add(step / 2) & !(step - 1)).max(step * self.0.min(1)))
    }
}
