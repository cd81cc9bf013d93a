//! Times every feature through the binary and the library: `cargo bench --bench features -- PHOTO...`

mod measure;

use jigsaw_bake::{
    Compression, Export, ImageFormat, Lattice, Layer, Level, MaskSet, Options, Photo, Style,
};
use measure::{Run, arguments, derive, jigsaw_bake, libvips, medians, run, size_of};
use std::path::{Path, PathBuf};
use std::time::Instant;

const PIECES: u32 = 300;

/// One row of the table: the same bake as arguments and as options.
struct Case {
    label: String,
    photo: PathBuf,
    arguments: String,
    options: Options,
}

fn main() {
    let (photos, rounds) = arguments();
    for photo in &photos {
        let (size, scratch) = (
            size_of(photo),
            tempfile::tempdir().expect("a temporary folder"),
        );
        let cases: Vec<_> = settings(photo)
            .into_iter()
            .chain(forms(photo, scratch.path()))
            .collect();
        let runs = medians(rounds, 2 * cases.len() + 1, |index, out| {
            match cases.get(index / 2) {
                Some(case) if index % 2 == 0 => run(
                    &mut jigsaw_bake(
                        &case.photo,
                        &format!("--pieces {PIECES} {}", case.arguments),
                        out,
                    ),
                    out,
                ),
                Some(case) => in_memory(case),
                None => run(&mut libvips(photo, size, PIECES, out), out),
            }
        });
        let peer = runs[runs.len() - 1].seconds;
        println!(
            "\n{}, {size} px, {PIECES} pieces; libvips takes {peer:.3} s.\n",
            photo.file_name().unwrap_or_default().display()
        );
        println!(
            "| Case | Binary | Against plain | Library, in memory | Output |\n| --- | --- | --- | --- | --- |"
        );
        for (case, [binary, library]) in cases.iter().zip(runs.as_chunks().0) {
            let Run {
                seconds, megabytes, ..
            } = binary;
            let (label, ratio) = (&case.label, seconds / runs[0].seconds);
            println!(
                "| {label} | {seconds:.3} s | {ratio:.2}× | {:.3} s | {megabytes:.1} MB |",
                library.seconds
            );
        }
        let baked = scratch.path().join("baked");
        let again = ["--force", "--check", ""].map(|mode| format!("--pieces {PIECES} {mode}"));
        for (label, again) in ["`--force`, no file changed", "`--check`", "up to date"]
            .iter()
            .zip(medians(rounds, 3, |index, _| {
                run(&mut jigsaw_bake(photo, &again[index], &baked), &baked)
            }))
        {
            println!(
                "| {label} | {:.3} s | {:.2}× | | |",
                again.seconds,
                again.seconds / runs[0].seconds
            );
        }
    }
}

fn in_memory(case: &Case) -> Run {
    let started = Instant::now();
    let baked =
        jigsaw_bake::bake(&Photo::file(&case.photo), &case.options).expect("the bake works");
    let megabytes = baked.files.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    Run {
        seconds: started.elapsed().as_secs_f64(),
        megabytes,
        peak_megabytes: 0.0,
    }
}

fn plain() -> Options {
    Options {
        level: Level::Pieces(PIECES),
        ..Options::default()
    }
}

fn settings(photo: &Path) -> Vec<Case> {
    let mut cases = vec![Case {
        label: "plain".into(),
        photo: photo.into(),
        arguments: String::new(),
        options: plain(),
    }];
    let mut add = |arguments: &str, change: &dyn Fn(&mut Options)| {
        let mut options = plain();
        change(&mut options);
        cases.push(Case {
            label: format!("`{arguments}`"),
            photo: photo.into(),
            arguments: arguments.into(),
            options,
        });
    };
    for compression in [Compression::Fast, Compression::Small] {
        add(&format!("--compression {compression}"), &|options| {
            options.compression = compression
        });
    }
    add("--format webp", &|options| {
        options.format = ImageFormat::Webp
    });
    for &style in &Style::ALL[1..] {
        add(&format!("--masks {style}"), &|options| {
            options.masks = MaskSet::built_in(style)
        });
    }
    for &lattice in &Lattice::ALL[1..] {
        add(&format!("--lattice {lattice}"), &|options| {
            options.lattice = lattice
        });
    }
    for &layer in Layer::ALL {
        add(&format!("--layers {layer}"), &|options| {
            options.layers = [layer].into()
        });
    }
    add("--outline 2", &|options| options.look.outline = 2.0);
    add("--max-size 2048", &|options| options.max_size = Some(2048));
    add("--scale 0.75", &|options| options.scale = 0.75);
    for &export in Export::ALL {
        add(&format!("--export {export} --no-pieces"), &|options| {
            (options.exports.list, options.exports.pieces) = ([export].into(), false)
        });
    }
    add("--quality 85 --export atlas --no-pieces", &|options| {
        options.quality = Some(85);
        options.exports.list.insert(Export::Atlas);
        options.exports.pieces = false;
    });
    add("--shape heart", &|options| {
        options.shape = jigsaw_bake::Shape::built_in("heart")
    });
    add("--figures animals", &|options| {
        options.figures = Some(jigsaw_bake::Figures::animals())
    });
    add("--preview", &|options| options.exports.preview = true);
    cases
}

/// The photo saved in other forms. Those that this libvips cannot write are left out.
fn forms(photo: &Path, folder: &Path) -> Vec<Case> {
    let forms = [
        ("progressive JPEG", "jpegsave", "--Q 90 --interlace"),
        ("Display P3 JPEG", "icc_transform", "p3"),
        ("CMYK JPEG", "icc_transform", "cmyk"),
        ("PNG", "pngsave", ""),
        ("WebP", "webpsave", "--Q 85"),
        (
            "TIFF",
            "tiffsave",
            "--compression lzw --predictor horizontal",
        ),
        ("GIF", "gifsave", "--effort 1"),
        ("BMP", "magicksave", "--format bmp"),
        ("TGA", "magicksave", "--format tga"),
        ("JPEG XL", "jxlsave", "--effort 3"),
        ("HEIC", "heifsave", "--Q 50 --compression hevc"),
    ];
    let case = |(label, operation, arguments): (&str, &str, &str)| {
        // The name's ending tells `icc_transform` what to write. The others are known by their content.
        let file = folder.join(format!("{label}.jpg"));
        let made = derive(operation, photo, &file, arguments);
        made.then(|| Case {
            label: format!("from {label}"),
            photo: file,
            arguments: String::new(),
            options: plain(),
        })
    };
    forms.into_iter().filter_map(case).collect()
}
