//! The ways in which a file says what its colours are. Each gives no profile where they are plain sRGB.

use super::fault::Fault;
use super::header::Model;
use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, ProfileText, ToneReprCurve,
    TransferCharacteristics,
};

/// An embedded ICC profile. One that does not parse is ignored, as picture viewers do.
pub(super) fn embedded(icc: Option<&[u8]>) -> Result<Option<ColorProfile>, Fault> {
    let Some(profile) = icc.and_then(|icc| ColorProfile::new_from_slice(icc).ok()) else {
        return Ok(None);
    };
    match profile.cicp {
        Some(stated) => refuse_hdr(stated.transfer_characteristics as u16)?,
        None => refuse_hdr_by_name(&profile)?,
    }
    Ok(Some(profile))
}

/// `transfer` is a code point of ITU-T H.273.
pub(super) fn refuse_hdr(transfer: u16) -> Result<(), Fault> {
    match transfer {
        16 => Err(Fault::Hdr("PQ")),
        18 => Err(Fault::Hdr("HLG")),
        _ => Ok(()),
    }
}

/// Profiles from before ICC 4.4 have no code points, only names such as `ITUR_2100_PQ_FULL`.
fn refuse_hdr_by_name(profile: &ColorProfile) -> Result<(), Fault> {
    let name = match &profile.description {
        Some(ProfileText::PlainString(name)) => name,
        Some(ProfileText::Description(name)) => &name.ascii_string,
        Some(ProfileText::Localizable(names)) if !names.is_empty() => &names[0].value,
        _ => return Ok(()),
    };
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .collect();
    // A monitor's model may have these letters in its name, but not beside a standard's number.
    let names_standard = ["2100", "2020", "2084", "P3"]
        .iter()
        .any(|standard| name.contains(standard));
    match ["PQ", "HLG"]
        .into_iter()
        .find(|curve| words.contains(curve))
    {
        Some(curve) if names_standard => Err(Fault::Hdr(curve)),
        _ => Ok(()),
    }
}

/// Colours as ITU-T H.273 numbers them, in HEIC, AVIF and PNG.
#[derive(Clone, Copy)]
pub(super) struct CodePoints {
    pub(super) primaries: u16,
    pub(super) transfer: u16,
}

impl CodePoints {
    pub(super) fn profile(self, model: Model) -> Result<Option<ColorProfile>, Fault> {
        refuse_hdr(self.transfer)?;
        Ok(compose(self.gamut(), self.curve(), model))
    }

    fn gamut(self) -> Option<ColorProfile> {
        let stated = CicpProfile {
            color_primaries: CicpColorPrimaries::try_from(u8::try_from(self.primaries).ok()?)
                .ok()?,
            transfer_characteristics: TransferCharacteristics::Srgb,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        };
        if matches!(
            stated.color_primaries,
            CicpColorPrimaries::Bt709 | CicpColorPrimaries::Unspecified
        ) {
            return None;
        }
        let mut profile = ColorProfile::new_srgb();
        profile.update_rgb_colorimetry_from_cicp(stated);
        Some(profile)
    }

    fn curve(self) -> Option<ToneReprCurve> {
        match self.transfer {
            // 13 is sRGB and 2 unstated. The rest are a video camera's curve, and a picture made with
            // one is meant for an ordinary screen as it is: undoing the curve would brighten it.
            1 | 2 | 6 | 13 | 14 | 15 => None,
            code => TransferCharacteristics::try_from(u8::try_from(code).ok()?)
                .ok()?
                .try_into()
                .ok(),
        }
    }
}

/// A profile with the primaries of `gamut`, and `curve`. Whichever is not given is sRGB's.
pub(super) fn compose(
    gamut: Option<ColorProfile>,
    curve: Option<ToneReprCurve>,
    model: Model,
) -> Option<ColorProfile> {
    if matches!(model, Model::Grey | Model::GreyAlpha) {
        let mut profile = ColorProfile::new_gray_with_gamma(1.0);
        profile.gray_trc = Some(curve?);
        return Some(profile);
    }
    if gamut.is_none() && curve.is_none() {
        return None;
    }
    let mut profile = gamut.unwrap_or_else(ColorProfile::new_srgb);
    profile.cicp = None;
    if curve.is_some() {
        profile.red_trc = curve.clone();
        profile.green_trc = curve.clone();
        profile.blue_trc = curve;
    }
    Some(profile)
}
