//! Times the release binary beside libvips: `cargo bench --bench peer -- PHOTO...`

mod measure;

use measure::{arguments, geometric_mean, jigsaw_bake, libvips, medians, name_of, run, size_of};

fn main() {
    let (photos, rounds) = arguments();
    println!(
        "| Photo | Pieces | libvips | Default | Speed | Bytes | `fast` | Speed | Bytes | One thread | Peak memory |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    let mut speeds = Vec::new();
    for photo in &photos {
        let size = size_of(photo);
        for (pieces, level) in [
            (25, "--grid 5"),
            (96, "--pieces 96"),
            (1000, "--pieces 1000"),
        ] {
            if size.width * size.height < pieces * 20 * 20 {
                continue;
            }
            let runs = medians(rounds, 3, |case, out| match case {
                0 => run(&mut libvips(photo, size, pieces, out), out),
                1 => run(&mut jigsaw_bake(photo, level, out), out),
                _ => run(
                    &mut jigsaw_bake(photo, &format!("{level} --compression fast"), out),
                    out,
                ),
            });
            let peer = runs[0];
            let name = name_of(photo);
            print!(
                "| {name}, {:.1} MP | {pieces} | {:.3} s, {:.1} MB ",
                f64::from(size.width * size.height) / 1e6,
                peer.seconds,
                peer.megabytes
            );
            for ours in &runs[1..] {
                print!(
                    "| {:.3} s | {:.1}× | {:.2}× ",
                    ours.seconds,
                    peer.seconds / ours.seconds,
                    ours.megabytes / peer.megabytes
                );
            }
            println!(
                "| {:.0}% | {:.0} MB |",
                runs[1].on_one_thread(),
                runs[1].peak_megabytes.max(runs[2].peak_megabytes)
            );
            speeds.push([1, 2].map(|case| peer.seconds / runs[case].seconds));
        }
    }
    let [default, fast] = [0, 1]
        .map(|case| geometric_mean(&speeds.iter().map(|speed| speed[case]).collect::<Vec<_>>()));
    println!(
        "\nGeometric mean against libvips: {default:.2}× by default, {fast:.2}× with `--compression fast`."
    );
}
