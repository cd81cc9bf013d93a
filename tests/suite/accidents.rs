//! Kills, races and a full disk, for a bake and for a pack.

use crate::sandbox::{Dice, RECORD, Sandbox};
use jigsaw_bake::{Catalogue, Job, Level, Mode, Options, Pack, Photo, Target};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Barrier, Once};
use std::time::Duration;

/// Two commands that leave other files, and a folder `out` that holds the first one's.
struct Rerun {
    sandbox: Sandbox,
    commands: [&'static str; 2],
    index: &'static str,
    whole: [BTreeMap<String, Vec<u8>>; 2],
}

impl Rerun {
    fn of_each_kind() -> [Self; 2] {
        let bakes = ["photo.png --grid 3x2 -q", "photo.png --grid 2x2 -q"];
        let packs = [
            "photos --pack --masks set --grid 3x2,2 --format png -q",
            "photos --pack --masks set --grid 2,4 --max-size 180 --format png --groove 0.5 --cut a: --cut b:--seed=name -q",
        ];
        [
            Self::new(bakes, "manifest.json"),
            Self::new(packs, "index.json"),
        ]
    }

    fn new(commands: [&'static str; 2], index: &'static str) -> Self {
        let sandbox = Sandbox::with_photo();
        for (seed, name) in [(2, "photos/otter.png"), (3, "photos/sky/clear.png")] {
            sandbox.save(name, &Dice::new(seed).noise(192, 128));
        }
        sandbox.succeed("masks --themes 1 --tile-size 150 -o set");
        let whole = [0, 1].map(|which| {
            sandbox.succeed(&format!("{} -o {which}", commands[which]));
            sandbox.files(&which.to_string())
        });
        sandbox.succeed(&format!("{} -o out", commands[0]));
        Self {
            sandbox,
            commands,
            index,
            whole,
        }
    }

    fn command(&self, which: usize) -> String {
        format!("{} -o out", self.commands[which])
    }

    /// Whether there is an index. If so, it is one command's, with all of that command's files.
    fn is_whole(&self) -> bool {
        let files = self.sandbox.files("out");
        assert!(
            !files.contains_key(self.index) || self.whole.contains(&files),
            "an index with the wrong files: {:?}",
            files.keys()
        );
        files.contains_key(self.index)
    }

    fn heal(&self, which: usize) {
        assert_eq!(self.sandbox.succeed(&self.command(which)).stderr, "");
        assert!(self.sandbox.files("out") == self.whole[which]);
        assert!(self.sandbox.path(RECORD).is_file());
        let home = std::fs::read_dir(self.sandbox.path("out/.jigsaw-bake"));
        for entry in home.unwrap().flatten() {
            let kept = ["record.jsonl", "stamp", ".gitignore", ".gitattributes"];
            assert!(
                kept.iter().any(|kept| entry.file_name() == *kept),
                "{entry:?} is left"
            );
        }
    }

    /// Runs the second command with a fault at each `call` in turn, and `inspect` after each.
    fn at_each(&self, call: &str, fault: &str, mut inspect: impl FnMut(usize)) {
        for step in 1.. {
            let ran = self.sandbox.shell(&format!(
                "strace -f -o trace -e trace={call} -e inject={call}:{fault}:when={step} $BAKE {} -j 1",
                self.command(1)
            ));
            assert!(step < 80 && !ran.panicked(), "{ran:?}");
            let was_hit = ran.code != Some(0) || self.sandbox.text("trace").contains("INJECTED");
            inspect(step);
            self.heal(0);
            if !was_hit {
                return;
            }
        }
    }
}

#[test]
#[cfg(unix)]
fn killed_or_interrupted_at_any_moment_the_next_run_heals() {
    for rerun in Rerun::of_each_kind() {
        for round in 0..30 {
            let mut child = rerun.sandbox.command(&rerun.command(1)).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(2 * round));
            let signal = ["KILL", "INT"][round as usize % 2];
            rerun
                .sandbox
                .shell(&format!("kill -{signal} {}", child.id()));
            child.wait().unwrap();
            rerun.is_whole();
            rerun.heal(0);
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn killed_at_each_step_of_the_commit_the_next_run_heals() {
    for rerun in Rerun::of_each_kind() {
        let mut without_index = 0;
        for call in ["/^rename", "/^unlink"] {
            rerun.at_each(call, "signal=KILL", |step| {
                without_index += usize::from(!rerun.is_whole());
                rerun.heal(step % 2);
            });
        }
        // In the bake, four sprites to replace and two stale ones move out, and then four sprites and the manifest move in.
        assert!(
            without_index >= 8,
            "only {without_index} kills fell inside the commit"
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn a_write_or_a_move_that_fails_leaves_a_whole_folder() {
    for rerun in Rerun::of_each_kind() {
        for (call, fault) in [("/^rename", "error=EACCES"), ("write", "error=ENOSPC")] {
            rerun.at_each(call, fault, |step| {
                assert!(rerun.is_whole(), "{call} {step}")
            });
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn after_a_kill_another_category_never_lists_a_mixed_puzzle_or_drops_one() {
    let [_, rerun] = Rerun::of_each_kind();
    let (sandbox, mut refusals) = (&rerun.sandbox, 0);
    rerun.at_each("/^rename", "signal=KILL", |_| {
        let mut codes = Vec::new();
        for (command, whole) in rerun.commands.iter().zip(&rerun.whole) {
            sandbox
                .shell("rm -rf copy; mkdir copy && cp -a out photos photo.png set copy")
                .expect(0, &[]);
            let other = command.replace("photos", "photo.png");
            let ran = sandbox.shell(&format!("cd copy && $BAKE {other} -o out"));
            let files = sandbox.files("copy/out");
            if ran.code == Some(0) {
                let index = sandbox.text("copy/out/index.json");
                assert!(index.contains("puzzles/otter/") && index.contains("puzzles/sky/clear/"));
                assert!(
                    whole
                        .iter()
                        .all(|(name, bytes)| name == "index.json" || files[name] == *bytes)
                );
            } else {
                assert!(
                    ran.code == Some(4) && files == sandbox.files("out"),
                    "{ran:?}"
                );
            }
            codes.push(ran.code);
        }
        refusals += usize::from(!codes.contains(&Some(0)));
    });
    assert!(refusals >= 8);
}

#[test]
#[ignore = "needs leave to mount a small tmpfs"]
fn a_full_disk_leaves_the_previous_files_whole() {
    for rerun in Rerun::of_each_kind() {
        let [first, second] = rerun.commands;
        // Room for the first command's files, and for 48 kB more.
        let script = format!(
            "mkdir disk && mount -t tmpfs none disk && $BAKE {first} -o disk/out || exit 9
             mount -o remount,size=$(($(du -sk disk | cut -f1) + 48))k disk || exit 9
             $BAKE {second} -o disk/out; code=$?; rm -r out; cp -a disk/out out; exit $code"
        );
        let ran = rerun
            .sandbox
            .shell(&format!("unshare -rm sh -c '{script}'"));
        ran.expect(4, &["No space left", "Free some space"]);
        assert!(rerun.sandbox.files("out") == rerun.whole[0]);
        rerun.heal(1);
    }
}

#[test]
#[cfg(unix)]
fn a_subfolder_that_cannot_be_written_leaves_the_previous_files_whole() {
    let folders = ["out/pieces", "out/puzzles/sky/clear"];
    for (rerun, folder) in Rerun::of_each_kind().into_iter().zip(folders) {
        let run = || rerun.sandbox.run_without_privileges(&rerun.command(1));
        rerun
            .sandbox
            .shell(&format!("chmod 555 {folder}"))
            .expect(0, &[]);
        run().expect(4, &[folder, "cannot write"]);
        assert!(rerun.sandbox.files("out") == rerun.whole[0]);
        rerun
            .sandbox
            .shell(&format!("chmod 755 {folder}"))
            .expect(0, &[]);
        assert_eq!(run().expect(0, &[]).stderr, "");
    }
}

#[test]
fn racing_commands_take_turns() {
    for rerun in Rerun::of_each_kind() {
        for round in 0..6 {
            if round % 2 == 0 {
                std::fs::remove_dir_all(rerun.sandbox.path("out")).unwrap();
            }
            let start = |racer: usize| {
                rerun
                    .sandbox
                    .command(&rerun.command(racer % 2))
                    .spawn()
                    .unwrap()
            };
            let racers: Vec<_> = (0..4).map(start).collect();
            assert!(
                racers
                    .into_iter()
                    .all(|mut racer| racer.wait().unwrap().success())
            );
            assert!(rerun.is_whole());
        }
    }
}

/// Fails, and does not hang, if `race` never ends.
fn assert_ends(race: impl FnOnce() + Send + 'static) {
    let (done, waiting) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        race();
        done.send(())
    });
    waiting.recv_timeout(Duration::from_secs(240)).unwrap();
}

#[test]
fn threads_of_one_program_take_turns_even_on_one_pool() {
    assert_ends(|| {
        let sandbox = Sandbox::with_photo();
        let (photo, bake, pack) = (
            Photo::file(sandbox.path("photo.png")),
            sandbox.path("bake"),
            sandbox.path("pack"),
        );
        let usual = Options::default();
        let write = |turn: u32| {
            let options = Options {
                level: Level::Pieces(4 + turn),
                ..usual.clone()
            };
            jigsaw_bake::bake_to(&photo, &options, &bake).unwrap();
            let mut catalogue = Catalogue::default();
            catalogue.add_photo(photo.clone());
            let pack = Pack {
                levels: vec![options.level],
                options,
                ..Pack::new(&pack)
            };
            pack.run(&catalogue, Mode::Update, &|_| {}).unwrap();
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build();
        pool.unwrap()
            .install(|| (0..24).into_par_iter().for_each(write));
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || (0..6).for_each(|turn| write(6 * thread + turn)));
            }
        });
    });
}

#[test]
fn a_second_bake_that_comes_while_the_first_waits_for_a_piece_ends_too() {
    assert_ends(|| {
        let sandbox = Sandbox::with_photo();
        let (photo, folder) = (Photo::file(sandbox.path("photo.png")), sandbox.path("out"));
        let target = Target {
            options: Options::default(),
            folder: folder.clone(),
            diff_folder: None,
        };
        let jobs = [Job {
            photo: photo.clone(),
            targets: vec![target],
        }];
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap();
        let (held_up, once) = (Barrier::new(2), Once::new());
        // The thread that holds the lock runs out of pieces while the other is held up, and looks for other work.
        let first = || {
            let own = std::thread::current().id();
            jigsaw_bake::run(&jobs, Mode::Update, &|_| {
                if std::thread::current().id() == own {
                    return std::thread::sleep(Duration::from_millis(5));
                }
                once.call_once(|| {
                    held_up.wait();
                    std::thread::sleep(Duration::from_millis(500));
                });
            })
        };
        std::thread::scope(|scope| {
            scope.spawn(|| pool.install(first).unwrap());
            held_up.wait();
            pool.install(|| jigsaw_bake::bake_to(&photo, &Options::default(), &folder))
                .unwrap();
        });
    });
}
