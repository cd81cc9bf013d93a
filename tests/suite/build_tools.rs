//! `--depfile`, and real runs of Ninja and Make.

use crate::sandbox::{Dice, Sandbox, project};

#[test]
fn a_depfile_never_replaces_another_file_or_holds_a_command() {
    let sandbox = Sandbox::with_photo();
    sandbox
        .run("photo.png --depfile photo.png")
        .expect(4, &["photo.png", "not be overwritten"]);
    sandbox.write("a;reboot.png", sandbox.read("photo.png"));
    sandbox
        .run("a;reboot.png -o out --depfile out.d")
        .expect(2, &["a;reboot.png", "Rename"]);
    for name in [
        "manifest.json",
        "../out/pieces/0000.png",
        "cut.svg",
        ".jigsaw-bake/record.jsonl",
    ] {
        sandbox
            .run(&format!("photo.png -o out --depfile out/{name}"))
            .expect(4, &[name, "another"]);
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
#[ignore = "needs ninja and make"]
fn ninja_and_make_rebake_when_any_input_changes() {
    let ninja = "rule bake\n  command = $$BAKE @bake.args --depfile $out.d && echo x >>runs\n  depfile = $out.d\n  restat = 1\nbuild out/a/2/manifest.json: bake\n";
    let make = "out/a/2/manifest.json:\n\t$$BAKE @bake.args --depfile $@.d && echo x >>runs && touch $@\n-include out/a/2/manifest.json.d\n";
    for (tool, file, text) in [("ninja", "build.ninja", ninja), ("make", "Makefile", make)] {
        let sandbox = Sandbox::new();
        let photo = "my $(photos) #1: é/a.png";
        sandbox.save(photo, &Dice::new(1).noise(64, 64));
        sandbox.succeed("masks --themes 1 -o masks");
        sandbox.write(
            "bake.args",
            "my $(photos) #1: é\n--grid 2 -o out --masks masks",
        );
        sandbox.write(file, text);
        let runs = || {
            sandbox.shell(tool).expect(0, &[]);
            sandbox.read("runs").len() / 2
        };
        assert_eq!([runs(), runs()], [1, 1], "{tool}");
        for (index, input) in [photo, "masks/tab.png", "bake.args"]
            .into_iter()
            .enumerate()
        {
            std::thread::sleep(std::time::Duration::from_millis(30));
            sandbox.write(input, sandbox.read(input));
            assert_eq!([runs(), runs()], [index + 2; 2], "{tool} after {input}");
        }
    }
}

/// Builds twice, and counts how often the bake ran.
fn runs(sandbox: &Sandbox, tool: &str) -> usize {
    sandbox.write("runs", "");
    sandbox
        .shell(&format!("sleep 0.03 && {tool} && {tool} && sleep 0.03"))
        .expect(0, &[]);
    sandbox.read("runs").len() / 2
}

#[test]
#[ignore = "needs ninja and make"]
fn a_catalogue_of_awkward_names_and_several_levels_is_baked_once_for_each_change() {
    let bake = "$$BAKE photos --grid 1,2 -o out --depfile out.d && echo x >>runs";
    let ninja = format!(
        "rule bake\n  command = {bake}\n  depfile = out.d\n  restat = 1\nbuild out/A/1/manifest.json: bake\n"
    );
    let make = format!("out/A/1/manifest.json:\n\t{bake} && touch $@\n-include out.d\n");
    let names = [
        "A.png",
        "Mum's.png",
        "R&D.png",
        "b [1].png",
        "trip (old)/c (2).png",
        "~d!.png",
    ];
    for (tool, file, text) in [("ninja", "build.ninja", ninja), ("make", "Makefile", make)] {
        let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
        names
            .iter()
            .for_each(|name| sandbox.save(&format!("photos/{name}"), &dice.noise(64, 64)));
        sandbox.write(file, text);
        assert_eq!(runs(&sandbox, tool), 1, "{tool}");
        for name in &names[1..] {
            sandbox.save(&format!("photos/{name}"), &dice.noise(64, 64));
            assert_eq!(runs(&sandbox, tool), 1, "{tool} after editing {name}");
            std::fs::remove_file(sandbox.path(&format!("photos/{name}"))).unwrap();
            assert_eq!(runs(&sandbox, tool), 1, "{tool} after deleting {name}");
        }
    }
}

#[test]
#[ignore = "needs ninja"]
fn the_manuals_ninja_recipe_works_for_any_name() {
    let manual = std::fs::read_to_string(project("docs/pipelines.md")).unwrap();
    let recipe = manual
        .split("```ninja\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    for name in ["otter", "Mum's", "R&D"] {
        let sandbox = Sandbox::new();
        sandbox.save(&format!("photos/{name}.jpg"), &Dice::new(1).noise(256, 192));
        sandbox.write(
            "build.ninja",
            recipe
                .replace("otter", name)
                .replace("= jigsaw-bake", "= echo x >>runs && $$BAKE"),
        );
        assert_eq!(runs(&sandbox, "ninja"), 1, "{name}");
    }
}
