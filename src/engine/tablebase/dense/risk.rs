//! Chances as they are stored.

/// The square root of the chance of failing, in 65,535ths. Its steps are finest near a certain success,
/// where the moves of an easy phase differ by millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Risk(pub u16);

const STEPS: f32 = u16::MAX as f32;

impl Risk {
    #[inline(always)]
    pub fn chance(self) -> f32 {
        let root = f32::from(self.0) / STEPS;
        1.0 - root * root
    }
}
