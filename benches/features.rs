//! Times every feature through the binary and the library, small and at ten times the size: `cargo bench --bench features -- PHOTO`

mod measure;

use jigsaw_bake::{
    Catalogue, Compression, Cut, CutLines, Export, ImageFormat, Lattice, Layer, Level, Look,
    MaskSet, Mode, Options, Pack, Packing, Pattern, Photo, Renderer, Style,
};
use measure::{Run, arguments, derive, jigsaw_bake, medians, name_of, run, size_of};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Of the photo as it is. The small one has a tenth of its pixels and its pieces.
const PIECES: u32 = 300;

/// The same bake as arguments and as options.
struct Case {
    label: String,
    photo: PathBuf,
    arguments: String,
    options: Options,
}

fn main() {
    let ((photos, rounds), scratch) = (
        arguments(),
        tempfile::tempdir().expect("a temporary folder"),
    );
    let (photo, small) = (&photos[0], scratch.path().join("small.jpg"));
    assert!(derive("resize", photo, &small, "0.3162"));
    let [small, large] = [(&small, PIECES / 10), (photo, PIECES)].map(|(photo, pieces)| {
        let size = size_of(photo);
        println!("{} is {size} px, in {pieces} pieces.", name_of(photo));
        time_cases(photo, pieces, rounds)
    });
    println!(
        "\n| Case | Small | Against plain | Library | Large | Against plain | Library | Output |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for (index, (label, [baked, _])) in large.iter().enumerate() {
        print!("| {label} ");
        for rows in [&small, &large] {
            let ([binary, library], [plain, _]) = (rows[index].1, rows[0].1);
            let ratio = binary.seconds / plain.seconds;
            print!(
                "| {:.3} s | {ratio:.2}× | {:.3} s ",
                binary.seconds, library.seconds
            );
        }
        println!("| {:.1} MB |", baked.megabytes);
    }
    time_baking_again(photo, &scratch.path().join("baked"), rounds);
    time_raw_atlas(photo, rounds);
}

/// Each case's label, and its runs through the binary and the library.
fn time_cases(photo: &Path, pieces: u32, rounds: usize) -> Vec<(String, [Run; 2])> {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let mut cases = settings(photo);
    cases.push(drawn_cut(photo, pieces, scratch.path()));
    cases.push(map(photo, pieces, scratch.path()));
    cases.extend(forms(photo, scratch.path()));
    for case in &mut cases {
        case.options.level = Level::Pieces(pieces);
        if case.options.cut_lines.is_none() {
            case.arguments += &format!(" --pieces {pieces}");
        }
    }
    let runs = medians(rounds, 2 * cases.len(), |index, out| {
        let case = &cases[index / 2];
        match index % 2 {
            0 => run(&mut jigsaw_bake(&case.photo, &case.arguments, out), out),
            _ if case.arguments.contains("--pack") => packed(case, out),
            _ => in_memory(case),
        }
    });
    let labels = cases.into_iter().map(|case| case.label);
    labels.zip(runs.as_chunks().0.iter().copied()).collect()
}

fn time_baking_again(photo: &Path, baked: &Path, rounds: usize) {
    let modes = ["--force", "--check", ""].map(|mode| format!("--pieces {PIECES} {mode}"));
    let runs = medians(rounds, 3, |index, _| {
        run(&mut jigsaw_bake(photo, &modes[index], baked), baked)
    });
    let [forced, checked, skipped] = [0, 1, 2].map(|index| runs[index].seconds);
    println!(
        "\nOver a finished bake, `--force` takes {forced:.3} s, `--check` {checked:.3} s, and skipping it {skipped:.3} s."
    );
}

/// What a game does with a player's photo, with masks that it has already used.
fn time_raw_atlas(photo: &Path, rounds: usize) {
    let decoded = image::open(photo).expect("a JPEG, PNG or WebP photo");
    let pixels = decoded.thumbnail(2048, 2048).into_rgba8();
    let size = jigsaw_bake::Size {
        width: pixels.width(),
        height: pixels.height(),
    };
    let photo = Photo::from_rgba("pixels", size, pixels.into_raw()).expect("whole pixels");
    let (masks, pattern) = (
        MaskSet::default(),
        Pattern {
            level: Level::Pieces(1000),
            ..Pattern::default()
        },
    );
    let atlas = || {
        let (picture, cut) = (photo.decode()?, Cut::new(size, &pattern, &masks)?);
        let renderer = Renderer::new(&picture, &cut, Look::default())?;
        let packing = Packing::new(&renderer, 4096, 2)?;
        Ok(packing
            .pages()
            .map(|page| page.image.into_bytes().len())
            .sum())
    };
    let [first, later] =
        [timed(atlas), medians(rounds, 1, |_, _| timed(atlas))[0]].map(|run| 1000.0 * run.seconds);
    println!(
        "Raw pixels of {size} px become a raw atlas of 1,000 pieces in {later:.0} ms, or {first:.0} ms the first time."
    );
}

/// `work` returns the bytes that it made.
fn timed(work: impl Fn() -> jigsaw_bake::Result<usize>) -> Run {
    let started = Instant::now();
    let megabytes = work().expect("the bake works") as f64 / 1e6;
    Run {
        seconds: started.elapsed().as_secs_f64(),
        megabytes,
        ..Run::default()
    }
}

fn in_memory(case: &Case) -> Run {
    timed(|| {
        let baked = jigsaw_bake::bake(&Photo::file(&case.photo), &case.options)?;
        Ok(baked.files.values().map(Vec::len).sum())
    })
}

/// A pack has no form in memory, so this writes its files too.
fn packed(case: &Case, out: &Path) -> Run {
    let (mut catalogue, mut pack) = (Catalogue::default(), Pack::new(out));
    catalogue.add_photo(Photo::file(&case.photo));
    pack.levels = vec![case.options.level];
    pack.options.shape = case.options.shape.clone();
    timed(|| pack.run(&catalogue, Mode::Update, &|_| {}).map(|_| 0))
}

impl Case {
    fn plain(label: &str, photo: &Path) -> Self {
        Self {
            label: label.into(),
            photo: photo.into(),
            arguments: String::new(),
            options: Options::default(),
        }
    }
}

fn settings(photo: &Path) -> Vec<Case> {
    let mut cases = vec![Case::plain("plain", photo)];
    let mut add = |arguments: &str, change: &dyn Fn(&mut Options)| {
        let mut case = Case::plain(&format!("`{arguments}`"), photo);
        case.arguments = arguments.into();
        change(&mut case.options);
        cases.push(case);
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
    add("--pack", &|_| {});
    add("--pack --shape heart", &|options| {
        options.shape = jigsaw_bake::Shape::built_in("heart")
    });
    add("--preview", &|options| options.exports.preview = true);
    cases
}

/// The plain bake's own cut, as a drawing.
fn drawn_cut(photo: &Path, pieces: u32, folder: &Path) -> Case {
    let (out, mut case) = (folder.join("lines"), Case::plain("`--cut-lines`", photo));
    run(
        &mut jigsaw_bake(
            photo,
            &format!("--pieces {pieces} --export svg --no-pieces"),
            &out,
        ),
        &out,
    );
    let lines = out.join("cut.svg");
    case.arguments = format!("--cut-lines {}", lines.display());
    case.options.cut_lines = Some(CutLines::open(lines).expect("our own cut"));
    case
}

/// A hand cut's pieces, as the filled regions of a map.
fn map(photo: &Path, pieces: u32, folder: &Path) -> Case {
    let options = Options {
        level: Level::Pieces(pieces),
        lattice: Lattice::Handcut,
        ..Options::default()
    };
    let size = size_of(photo);
    let cut = Cut::from_options(size, &options).expect("the photo can be cut");
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}'>",
        size.width, size.height
    );
    for piece in cut.pieces() {
        let outline = piece.outline().points.into_iter();
        let points: String = outline.map(|[x, y]| format!("{x},{y} ")).collect();
        svg += &format!("<polygon fill='green' points='{points}'/>");
    }
    let (file, mut case) = (
        folder.join("map.svg"),
        Case::plain("`--cut-lines`, from a map", photo),
    );
    std::fs::write(&file, svg + "</svg>").expect("room for a drawing");
    case.arguments = format!("--cut-lines {}", file.display());
    case.options.cut_lines = Some(CutLines::open(file).expect("our own map"));
    case
}

/// The photo in the forms that the benchmark `jobs` leaves out.
fn forms(photo: &Path, folder: &Path) -> Vec<Case> {
    let forms = [
        ("Display P3 JPEG", "icc_transform", "p3"),
        ("CMYK JPEG", "icc_transform", "cmyk"),
        ("GIF", "gifsave", "--effort 1"),
        ("BMP", "magicksave", "--format bmp"),
        ("TGA", "magicksave", "--format tga"),
    ];
    let mut cases = vec![Case::plain(
        "a silhouette, from PNG",
        &cut_out(photo, folder),
    )];
    for (label, operation, arguments) in forms {
        // The name's ending tells `icc_transform` what to write. The others are known by their content.
        let file = folder.join(format!("{label}.jpg"));
        assert!(derive(operation, photo, &file, arguments));
        cases.push(Case::plain(&format!("from {label}"), &file));
    }
    cases
}

/// The photo as a flower of seven petals, on a clear ground.
fn cut_out(photo: &Path, folder: &Path) -> PathBuf {
    let mut picture = image::open(photo)
        .expect("a JPEG, PNG or WebP photo")
        .into_rgba8();
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let (x, y) = (f64::from(x) / width - 0.5, f64::from(y) / height - 0.5);
        let depth = 0.42 + 0.07 * (7.0 * y.atan2(x)).sin() - x.hypot(y);
        pixel[3] = (depth * height * 128.0) as u8;
    }
    let file = folder.join("cut-out.png");
    picture.save(&file).expect("room for a picture");
    file
}
