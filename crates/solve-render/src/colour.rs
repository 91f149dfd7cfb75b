//! The colours of every picture.
//!
//! The hues are Okabe and Ito's, which stay apart under each common kind of
//! colour blindness. Wherever a colour has a meaning, a letter, a shape or a
//! difference in lightness carries that meaning too.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) const PAPER: Self = Self::hex(0xffffff);
    pub(crate) const INK: Self = Self::hex(0x1f2933);
    pub(crate) const FAINT_INK: Self = Self::hex(0x5f6b7a);

    pub(crate) const FLOOR: Self = Self::hex(0xf1f3f6);
    pub(crate) const ROCK: Self = Self::hex(0x3e4c59);
    /// Rock in cells so small that dark ones would drown the route.
    pub(crate) const FINE_ROCK: Self = Self::hex(0x9aa5b1);
    pub(crate) const ROUTE: Self = Self::hex(0xd55e00);
    /// The moves that someone gave.
    pub(crate) const ATTEMPT: Self = Self::hex(0x8e3b8f);
    pub(crate) const START: Self = Self::hex(0x0072b2);
    pub(crate) const EXIT: Self = Self::hex(0xf0e442);
    pub(crate) const REACHED: Self = Self::hex(0xa9d8f5);
    pub(crate) const FRONT: Self = Self::hex(0x1c8fd6);

    pub(crate) const TRAY: Self = Self::ROCK;
    pub(crate) const TILE: Self = Self::FLOOR;
    pub(crate) const TILE_AT_HOME: Self = Self::REACHED;
    pub(crate) const TILE_MOVED: Self = Self::hex(0xe69f00);

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// A pale hue for each number. Once Okabe and Ito's run out, turning by the golden angle keeps
    /// those of near numbers far apart.
    pub(crate) fn numbered(number: u32) -> Self {
        let hues = [0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0xf0e442, 0x0072b2, 0xd55e00];
        if let Some(&hue) = hues.get(number as usize) {
            return Self::hex(hue).mix(Self::PAPER, 0.35);
        }
        let turn = (0.58 + f64::from(number) * 0.381_966).fract() as f32;
        Self([0.0, 1.0, 2.0].map(|third: f32| {
            let away = ((turn - third / 3.0).rem_euclid(1.0) - 0.5).abs();
            (140.0 + 115.0 * (6.0 * away - 1.0).clamp(0.0, 1.0)) as u8
        }))
    }

    /// This colour with `share` (0 to 1) of `other` mixed in.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// This colour seen through `share` (0 to 1) of a `glass`, which leaves dark things dark.
    pub(crate) fn tinted(self, glass: Self, share: f32) -> Self {
        let through = |channel: usize| u16::from(self.0[channel]) * u16::from(glass.0[channel]);
        self.mix(Self(std::array::from_fn(|channel| (through(channel) / 255) as u8)), share)
    }

    /// The square of the distance to `other` in the colour cube.
    pub(crate) fn difference(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
