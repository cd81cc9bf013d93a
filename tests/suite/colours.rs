//! The ways in which a file states its colours.

use crate::forms::{form, solved};
use crate::pixels::mean_difference;
use crate::sandbox::{Sandbox, open, project};
use image::{ImageEncoder, RgbaImage};

type Chunk = (&'static [u8; 4], Vec<u8>);

const SRGB: [u32; 8] = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];
const REC_2020: [u32; 8] = [31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600];
/// From linear sRGB, by ITU-R BT.2087 and SMPTE RP 177.
const TO_REC_2020: [[f64; 3]; 3] = [
    [0.6274, 0.3293, 0.0433],
    [0.0691, 0.9195, 0.0114],
    [0.0164, 0.088, 0.8956],
];
const TO_P3: [[f64; 3]; 3] = [
    [0.8225, 0.1775, 0.0],
    [0.0332, 0.9668, 0.0],
    [0.0171, 0.0724, 0.9105],
];
const SAME: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

fn card() -> RgbaImage {
    open(project("fixtures/forms/card.png"))
}

fn gamma(value: f64) -> Chunk {
    (
        b"gAMA",
        ((100_000.0 / value).round() as u32).to_be_bytes().into(),
    )
}

fn gamut(points: [u32; 8]) -> Chunk {
    (
        b"cHRM",
        points
            .iter()
            .flat_map(|point| point.to_be_bytes())
            .collect(),
    )
}

fn code_points(primaries: u8, transfer: u8) -> Chunk {
    (b"cICP", vec![primaries, transfer, 0, 1])
}

fn png(color: png::ColorType, samples: &[u8], chunks: &[Chunk]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, card().width(), card().height());
    encoder.set_color(color);
    let mut writer = encoder.write_header().unwrap();
    chunks.iter().for_each(|(name, data)| {
        writer
            .write_chunk(png::chunk::ChunkType(**name), data)
            .unwrap()
    });
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    file
}

/// A picture's RGB in another gamut, with a plain gamma or else sRGB's curve.
fn convert(picture: &RgbaImage, matrix: [[f64; 3]; 3], gamma: Option<f64>) -> Vec<u8> {
    let linear = |level: f64| {
        if level <= 0.04045 {
            level / 12.92
        } else {
            ((level + 0.055) / 1.055).powf(2.4)
        }
    };
    let encode = |light: f64| match gamma {
        Some(gamma) => light.powf(1.0 / gamma),
        None if light <= 0.0031308 => light * 12.92,
        None => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    let pixel = |pixel: &image::Rgba<u8>| {
        let light = [0, 1, 2].map(|channel| linear(f64::from(pixel[channel]) / 255.0));
        matrix.map(|row| {
            (255.0 * encode(row[0] * light[0] + row[1] * light[1] + row[2] * light[2])).round()
                as u8
        })
    };
    picture.pixels().flat_map(pixel).collect()
}

#[test]
fn a_pngs_gamma_gamut_and_code_points_are_followed() {
    let sandbox = Sandbox::new();
    let cases = [
        (SAME, Some(1.0), vec![gamma(1.0)]),
        (SAME, Some(1.8), vec![gamma(1.8), gamut(SRGB)]),
        (TO_REC_2020, Some(2.2), vec![gamma(2.2), gamut(REC_2020)]),
        (TO_REC_2020, None, vec![gamut(REC_2020)]),
        (TO_P3, None, vec![code_points(12, 13), gamma(1.0)]),
        (SAME, Some(1.0), vec![code_points(1, 8)]),
    ];
    for (matrix, curve, chunks) in cases {
        sandbox.write(
            "photo.png",
            png(
                png::ColorType::Rgb,
                &convert(&card(), matrix, curve),
                &chunks,
            ),
        );
        let error = mean_difference(&solved(&sandbox, "photo.png --grid 1"), &card());
        assert!(error < 0.7, "{chunks:?} is {error} levels off");
    }
    let grey = open(project("fixtures/forms/grey.jpg.expected.png"));
    let samples: Vec<_> = convert(&grey, SAME, Some(1.4))
        .into_iter()
        .step_by(3)
        .collect();
    sandbox.write(
        "photo.png",
        png(png::ColorType::Grayscale, &samples, &[gamma(1.4)]),
    );
    assert!(mean_difference(&solved(&sandbox, "photo.png --grid 1"), &grey) < 0.7);
}

#[test]
fn chunks_that_mean_srgb_or_nothing_change_no_pixel() {
    let sandbox = Sandbox::new();
    let cases = [
        vec![gamma(2.2)],
        vec![gamma(1.0 / 0.45)],
        vec![gamma(2.2), gamut(SRGB)],
        vec![
            gamma(2.2),
            gamut([31269, 32899, 63999, 33001, 30000, 60000, 15000, 5999]),
        ],
        vec![(b"sRGB", vec![0]), gamma(1.0), gamut(REC_2020)],
        vec![code_points(1, 13)],
        vec![code_points(1, 1)],
        vec![(b"gAMA", vec![0; 4]), gamut([0; 8])],
    ];
    for chunks in cases {
        sandbox.write("photo.png", png(png::ColorType::Rgba, &card(), &chunks));
        assert!(
            solved(&sandbox, "photo.png --grid 1") == card(),
            "{chunks:?}"
        );
    }
}

#[test]
fn hdr_is_refused_by_name_however_it_is_stated() {
    let sandbox = Sandbox::new();
    let refuses = |file: Vec<u8>, curve: &str| {
        sandbox.write("photo", file);
        sandbox
            .run("photo --grid 1")
            .expect(3, &[&format!("HDR picture ({curve})"), "SDR"]);
    };
    refuses(
        png(png::ColorType::Rgba, &card(), &[code_points(9, 16)]),
        "PQ",
    );
    refuses(
        png(png::ColorType::Rgba, &card(), &[code_points(9, 18)]),
        "HLG",
    );

    let mut by_name = moxcms::ColorProfile::new_bt2020();
    by_name.cicp = None;
    by_name.description = Some(moxcms::ProfileText::Localizable(vec![
        moxcms::LocalizableString::new("en".into(), "US".into(), "ITUR_2100_PQ_FULL".into()),
    ]));
    let profiles = [
        (moxcms::ColorProfile::new_bt2020_pq(), "PQ"),
        (moxcms::ColorProfile::new_bt2020_hlg(), "HLG"),
        (by_name, "PQ"),
    ];
    for (profile, curve) in profiles {
        let icc = profile.encode().unwrap();
        let (mut png, mut webp) = (Vec::new(), Vec::new());
        with_profile(image::codecs::png::PngEncoder::new(&mut png), &icc);
        with_profile(
            image::codecs::webp::WebPEncoder::new_lossless(&mut webp),
            &icc,
        );
        let (jpeg, length) = (form("baseline.jpg"), (icc.len() as u16 + 16).to_be_bytes());
        let jpeg = [
            &jpeg[..2],
            b"\xff\xe2",
            &length,
            b"ICC_PROFILE\0\x01\x01",
            &icc,
            &jpeg[2..],
        ]
        .concat();
        [png, webp, jpeg]
            .into_iter()
            .for_each(|file| refuses(file, curve));
    }
}

fn with_profile(mut encoder: impl ImageEncoder, icc: &[u8]) {
    encoder.set_icc_profile(icc.to_vec()).unwrap();
    encoder
        .write_image(
            &card(),
            card().width(),
            card().height(),
            image::ExtendedColorType::Rgba8,
        )
        .unwrap();
}

/// A table of two nodes a side, whose curves and matrix make it Display P3.
fn p3_as_a_table() -> moxcms::ColorProfile {
    use moxcms::{LutMultidimensionalType, LutStore, LutWarehouse, ToneReprCurve};
    let mut profile = moxcms::ColorProfile::new_display_p3();
    let corner = |node: u16| [4, 2, 1].map(|bit| if node & bit == 0 { 0 } else { u16::MAX });
    let straight = vec![ToneReprCurve::Lut(Vec::new()); 3];
    let mut matrix = profile.rgb_to_xyz_matrix();
    matrix.v = matrix
        .v
        .map(|row| row.map(|value| value * 32768.0 / 65535.0));
    profile.cicp = None;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Multidimensional(LutMultidimensionalType {
        num_input_channels: 3,
        num_output_channels: 3,
        grid_points: std::array::from_fn(|channel| if channel < 3 { 2 } else { 0 }),
        clut: Some(LutStore::Store16((0..8).flat_map(corner).collect())),
        a_curves: straight.clone(),
        m_curves: vec![profile.red_trc.clone().unwrap(); 3],
        b_curves: straight,
        matrix,
        bias: Default::default(),
    }));
    // Only the table gives the right colours.
    profile.red_trc = Some(moxcms::curve_from_gamma(1.0));
    profile
}

/// `samples` are RGB, in 8 bits or in 16 with the high byte first.
fn profiled_png(
    profile: &moxcms::ColorProfile,
    (width, height): (u32, u32),
    samples: &[u8],
) -> Vec<u8> {
    let mut info = png::Info::with_size(width, height);
    info.color_type = png::ColorType::Rgb;
    info.icc_profile = Some(profile.encode().unwrap().into());
    if samples.len() == 6 * (width * height) as usize {
        info.bit_depth = png::BitDepth::Sixteen;
    }
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info)
        .unwrap()
        .write_header()
        .unwrap();
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn a_table_gives_its_colours_in_8_bits_and_in_16() {
    let (sandbox, narrow) = (Sandbox::new(), convert(&card(), TO_P3, None));
    let wide: Vec<_> = narrow.iter().flat_map(|&level| [level; 2]).collect();
    for samples in [narrow, wide] {
        sandbox.write(
            "photo.png",
            profiled_png(&p3_as_a_table(), card().dimensions(), &samples),
        );
        let error = mean_difference(&solved(&sandbox, "photo.png --grid 1"), &card());
        assert!(error < 1.0, "{error} levels off");
    }
}

/// Files of noise, in which any rounding that differs between systems will show.
pub fn every_colour_in_each_kind_of_profile() -> Vec<(String, Vec<u8>)> {
    use moxcms::ColorProfile;
    let noise = |height: u32| crate::sandbox::Dice::new(6).noise(512, height);
    let bytes = |count: usize| -> Vec<u8> {
        noise(1024)
            .pixels()
            .flat_map(|pixel| [pixel[0], pixel[1], pixel[2]])
            .take(count)
            .collect()
    };
    let mut uneven = ColorProfile::new_adobe_rgb();
    uneven.blue_trc = Some(moxcms::ToneReprCurve::Lut(vec![0, 9000, 27000, 65535]));
    let profiles = [
        ColorProfile::new_display_p3(),
        ColorProfile::new_pro_photo_rgb(),
        ColorProfile::new_bt2020(),
        uneven,
        p3_as_a_table(),
    ];
    let mut files = Vec::new();
    for (index, profile) in profiles.iter().enumerate() {
        for width in [1, 2] {
            let file = profiled_png(profile, (512, 512), &bytes(width * 3 * 512 * 512));
            files.push((format!("noise-{index}-{width}.png"), file));
        }
    }
    let mut cmyk = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut cmyk, 100);
    encoder
        .encode(
            &bytes(4 * 512 * 512),
            512,
            512,
            jpeg_encoder::ColorType::Cmyk,
        )
        .unwrap();
    files.push(("noise-cmyk.jpg".into(), cmyk));
    files
}
