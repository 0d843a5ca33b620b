//! The bundled font families, and the names that Chromium on Linux resolves to them.

use style::values::computed::font::{GenericFontFamily, SingleFontFamily};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    LiberationSans,
    LiberationSerif,
    LiberationMono,
    DejaVuSans,
    DejaVuSerif,
    DejaVuMono,
}

impl Family {
    pub const DEFAULT: Self = Self::LiberationSerif;
    /// Supplies the characters that the chosen family lacks.
    pub const FALLBACK: Self = Self::DejaVuSans;

    pub fn matching(family: &SingleFontFamily) -> Option<Self> {
        match family {
            SingleFontFamily::FamilyName(family) => Self::named(&family.name),
            SingleFontFamily::Generic(GenericFontFamily::SansSerif) => Some(Self::LiberationSans),
            SingleFontFamily::Generic(GenericFontFamily::Serif) => Some(Self::LiberationSerif),
            SingleFontFamily::Generic(GenericFontFamily::Monospace) => Some(Self::DejaVuMono),
            SingleFontFamily::Generic(GenericFontFamily::SystemUi) => Some(Self::DejaVuSans),
            SingleFontFamily::Generic(_) => None,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        const NAMES: [(Family, &[&str]); 6] = [
            (Family::LiberationSans, &["Arial", "Helvetica", "Liberation Sans", "Arimo", "sans-serif"]),
            (Family::LiberationSerif, &["Times", "Times New Roman", "Liberation Serif", "Tinos", "serif"]),
            (Family::LiberationMono, &["Courier", "Courier New", "Liberation Mono", "Cousine"]),
            (Family::DejaVuSans, &["DejaVu Sans", "sans", "system-ui"]),
            (Family::DejaVuSerif, &["DejaVu Serif"]),
            (Family::DejaVuMono, &["DejaVu Sans Mono", "monospace"]),
        ];
        NAMES.iter().find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name))).map(|entry| entry.0)
    }

    /// The average and the widest character in ems, by which Chromium sizes text controls.
    pub fn character_widths(self) -> (f32, f32) {
        match self {
            Self::LiberationSans => (0.59, 1.255),
            Self::LiberationSerif => (0.567, 1.2),
            Self::LiberationMono => (0.6, 0.635),
            Self::DejaVuSans | Self::DejaVuSerif => (0.507, 2.815),
            Self::DejaVuMono => (0.602, 1.276),
        }
    }

    pub fn data(self, bold: bool, italic: bool) -> &'static [u8] {
        // DejaVu's other slanted faces are too rarely used to be worth their size.
        let liberation = match (self, bold) {
            (Self::DejaVuSans, false) if italic => return dejavu::sans::oblique(),
            (Self::DejaVuSans, false) => return dejavu::sans::regular(),
            (Self::DejaVuSans, true) => return dejavu::sans::bold(),
            (Self::DejaVuSerif, false) => return dejavu::serif::regular(),
            (Self::DejaVuSerif, true) => return dejavu::serif::bold(),
            (Self::DejaVuMono, _) => return dejavu::sans_mono::regular(),
            (Self::LiberationSans, _) => "Liberation Sans",
            (Self::LiberationSerif, _) => "Liberation Serif",
            (Self::LiberationMono, _) => "Liberation Mono",
        };
        // Each family is listed as regular, bold, italic, bold italic.
        let mut faces = oxml_layout::bundled_fonts::bundled_font_data().into_iter().filter(|face| face.0 == liberation);
        faces.nth(usize::from(bold) + 2 * usize::from(italic)).expect("Liberation has four faces a family").1
    }
}
