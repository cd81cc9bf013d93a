//! A scratch folder to run the binary in, and a bake read back from its files.

use image::{Rgba, RgbaImage};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use std::rc::Rc;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_jigsaw-bake");
pub const RECORD: &str = "out/.jigsaw-bake/record.jsonl";
pub const STYLES: [&str; 4] = ["classic", "round", "dovetail", "organic"];

pub const LATTICES: [&str; 6] = ["grid", "hex", "cairo", "voronoi", "rings", "handcut"];

/// A file name with everything that has a meaning in some format, and that the system allows.
#[cfg(not(unix))]
pub const AWKWARD_NAME: &str = "a'b& [node]#é猫";
#[cfg(unix)]
pub const AWKWARD_NAME: &str = "a\"b'<c>&: \\d\n[node]#é猫";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// From `low` to `high`, both included.
    pub fn roll(&mut self, low: u32, high: u32) -> u32 {
        low + self.0.next_u32() % (high - low + 1)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() as u32 - 1) as usize]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut keyed: Vec<_> = items
            .into_iter()
            .map(|item| (self.0.next_u32(), item))
            .collect();
        keyed.sort_by_key(|(key, _)| *key);
        keyed.into_iter().map(|(_, item)| item).collect()
    }

    pub fn noise(&mut self, width: u32, height: u32) -> RgbaImage {
        RgbaImage::from_fn(width, height, |_, _| {
            Rgba((self.0.next_u32() | 0xff << 24).to_le_bytes())
        })
    }
}

pub fn grey(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba([128, 128, 128, 255]))
}

pub fn open(path: impl AsRef<Path>) -> RgbaImage {
    image::open(&path)
        .unwrap_or_else(|cause| panic!("{}: {cause}", path.as_ref().display()))
        .into_rgba8()
}

pub struct Sandbox(Rc<TempDir>);

/// What a run of the binary did.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert!(!self.panicked(), "{self:?}");
        phrases
            .iter()
            .for_each(|phrase| assert!(self.stderr.contains(phrase), "no {phrase:?} in {self:?}"));
        self
    }

    pub fn panicked(&self) -> bool {
        self.stderr.contains("panicked") || self.stderr.contains("a fault in jigsaw-bake")
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap().into())
    }

    /// With a small noisy `photo.png`.
    pub fn with_photo() -> Self {
        let sandbox = Self::new();
        sandbox.save("photo.png", &Dice::new(1).noise(192, 128));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn save(&self, name: &str, picture: &RgbaImage) {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.write(name, png.into_inner());
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Ran {
        self.run(arguments).expect(0, &[])
    }

    /// Runs a shell line in which `$BAKE` is the binary.
    pub fn shell(&self, line: &str) -> Ran {
        self.program("sh")
            .args(["-c", line])
            .env("BAKE", BINARY)
            .output()
            .unwrap()
            .into()
    }

    /// Runs the binary as a user whom file permissions bind, which they do not bind root.
    #[cfg(unix)]
    pub fn run_without_privileges(&self, arguments: &str) -> Ran {
        use std::os::unix::{fs::MetadataExt, process::CommandExt};
        const NOBODY: u32 = 65534;
        if !self.path("binary").exists() {
            if self.0.path().metadata().unwrap().uid() != 0 {
                return self.run(arguments);
            }
            self.shell("cp $BAKE binary").expect(0, &[]);
        }
        self.shell(&format!("chown -R {NOBODY} .")).expect(0, &[]);
        let mut command = self.program(self.path("binary").to_str().unwrap());
        command
            .args(arguments.split_whitespace())
            .uid(NOBODY)
            .output()
            .unwrap()
            .into()
    }

    /// Every file under a folder but the tool's own records.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".jigsaw-bake")
            .flatten();
        let name = |path: &Path| {
            path.strip_prefix(&root)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/")
        };
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap()))
            .collect()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn puzzle(&self, folder: &str) -> Puzzle {
        let manifest = self.json(&format!("{folder}/manifest.json"));
        Puzzle {
            label: folder.into(),
            folder: self.path(folder),
            manifest,
            _kept: self.0.clone(),
        }
    }

    /// Bakes `picture` into `out`.
    #[track_caller]
    pub fn bake(&self, picture: &RgbaImage, options: &str) -> Puzzle {
        self.save("picture.png", picture);
        self.succeed(&format!("picture.png -o out --compression fast {options}"));
        Puzzle {
            label: format!("{}x{} {options}", picture.width(), picture.height()),
            ..self.puzzle("out")
        }
    }
}

pub struct Puzzle {
    /// Tells which case failed.
    pub label: String,
    pub folder: PathBuf,
    pub manifest: Value,
    _kept: Rc<TempDir>,
}

/// An image at its place in the solved picture.
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub image: RgbaImage,
}

impl Sprite {
    /// The pixel at a point of the picture; zero outside the sprite.
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        self.image
            .get_pixel_checked((x - self.x) as u32, (y - self.y) as u32)
            .map_or([0; 4], |pixel| pixel.0)
    }

    /// Each pixel with its place in the picture.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32, [u8; 4])> {
        self.image
            .enumerate_pixels()
            .map(|(x, y, pixel)| (self.x + x as i32, self.y + y as i32, pixel.0))
    }
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn point(value: &Value) -> [f64; 2] {
    [number(&value["x"]), number(&value["y"])]
}

/// A list of `[x, y]`.
pub fn ring(value: &Value) -> Vec<[f64; 2]> {
    list(value)
        .iter()
        .map(|point| [number(&point[0]), number(&point[1])])
        .collect()
}

/// The `x`, `y`, `width` and `height` of a rect.
pub fn rect(value: &Value) -> [f64; 4] {
    ["x", "y", "width", "height"].map(|name| number(&value[name]))
}

pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("{value} is not a list"))
}

impl Puzzle {
    pub fn pieces(&self) -> &[Value] {
        list(&self.manifest["pieces"])
    }

    pub fn size(&self) -> (u32, u32) {
        (
            number(&self.manifest["picture"]["width"]) as u32,
            number(&self.manifest["picture"]["height"]) as u32,
        )
    }

    /// Loads what a `{file, rect}` of the manifest names.
    pub fn image(&self, entry: &Value) -> Sprite {
        let (rect, image) = (
            &entry["rect"],
            open(self.folder.join(entry["file"].as_str().unwrap())),
        );
        assert_eq!(
            image.dimensions(),
            (
                number(&rect["width"]) as u32,
                number(&rect["height"]) as u32
            ),
            "{}",
            self.label
        );
        Sprite {
            x: number(&rect["x"]) as i32,
            y: number(&rect["y"]) as i32,
            image,
        }
    }

    pub fn layer(&self, name: &str) -> Vec<Sprite> {
        self.pieces()
            .iter()
            .map(|piece| self.image(&piece["layers"][name]))
            .collect()
    }

    pub fn sprites(&self) -> Vec<Sprite> {
        self.pieces()
            .iter()
            .map(|piece| self.image(piece))
            .collect()
    }
}
