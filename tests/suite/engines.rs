//! Unity's files, as far as they can be checked without the engine.

use crate::sandbox::{Sandbox, grey, list, number, point, rect, ring};
use std::collections::BTreeSet;

#[test]
fn unitys_data_counts_from_the_bottom_and_has_every_field_that_the_importer_reads() {
    let sandbox = Sandbox::new();
    let puzzle = sandbox.bake(
        &grey(301, 200),
        "--pieces 6 --export unity,atlas,runtime,outlines --uv-origin top-left",
    );
    let data = sandbox.json("out/puzzle.jigsaw");
    for (piece, ours) in puzzle.pieces().iter().zip(list(&data["pieces"])) {
        let (image, [x, y], [left, top, _, height]) = (
            &ours["images"][0],
            point(&piece["center"]),
            rect(&piece["rect"]),
        );
        let close = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3;
        let (page, [corner_x, corner_y]) = (
            &puzzle.manifest["atlas"]["pages"][0],
            ring(&piece["outline"])[1],
        );
        assert!(
            close(point(&ours["center"]), [x, 200.0 - y])
                && close(point(&image["pivot"]), [x - left, top + height - y])
        );
        assert!(close(
            point(&ours["outline"][1]),
            [corner_x - x, y - corner_y]
        ));
        assert_eq!(
            number(&image["frame"]["y"]) + height,
            number(&page["height"]) - number(&piece["frame"]["y"])
        );
        assert!(
            (number(&ours["uv"]["y"]) + number(&piece["uv"]["y"]) + number(&piece["uv"]["height"])
                - 1.0)
                .abs()
                < 1e-6
        );
    }
    let (importer, text) = (
        sandbox.text("out/unity~/Editor/JigsawImporter.cs"),
        data.to_string(),
    );
    let declarations = importer
        .split("649")
        .nth(1)
        .unwrap()
        .split("public ")
        .skip(1);
    let fields: Vec<_> = declarations
        .flat_map(|rest| {
            rest.split_once(' ')
                .unwrap()
                .1
                .split(';')
                .next()
                .unwrap()
                .split(", ")
        })
        .collect();
    assert!(fields.len() > 20 && !text.contains("null") && !text.contains("[["));
    fields
        .iter()
        .for_each(|field| assert!(text.contains(&format!("\"{field}\":")), "{field}"));
}

/// Scenes refer to scripts by these.
#[test]
fn every_file_of_the_package_has_a_guid_of_its_own_that_stays() {
    let sandbox = Sandbox::new();
    sandbox.bake(&grey(64, 64), "--grid 2 --export unity");
    let files = sandbox.files("out/unity~");
    let sources = files
        .keys()
        .map(String::as_str)
        .filter(|name| !name.ends_with(".meta"));
    let guids: BTreeSet<_> = sources
        .chain(["Editor", "Resources", "Runtime"])
        .map(|name| &files[&format!("{name}.meta")][..60])
        .collect();
    assert_eq!(guids.len(), 15);
    assert!(
        sandbox
            .text("out/unity~/Runtime/JigsawPiece.cs.meta")
            .contains("guid: 6c6794c2769dc0175ab12ba8ca0eb558")
    );
}

#[test]
#[ignore = "needs mcs and glslangValidator"]
fn scripts_and_shaders_parse() {
    let sandbox = Sandbox::new();
    sandbox.bake(&grey(64, 64), "--grid 2 --export unity,runtime");
    sandbox
        .shell("mcs --parse out/unity~/*/*.cs")
        .expect(0, &[]);

    // What the engines declare, so that the rest compiles.
    let unity = "float4 UnityObjectToClipPos(float3 at) { return float4(at, 1); }
        float LinearToGammaSpaceExact(float c) { return c; }\nfloat GammaToLinearSpaceExact(float c) { return c; }";
    for file in [
        "out/runtime/piece.shader",
        "out/unity~/Resources/JigsawCard.shader",
    ] {
        let shader = sandbox.text(file);
        let (_, program) = shader.split_once("CGPROGRAM").unwrap();
        let (program, _) = program.split_once("ENDCG").unwrap();
        sandbox.write(
            "unity.hlsl",
            program.replace("#include \"UnityCG.cginc\"", unity),
        );
        for stage in ["-S vert -e place", "-DUNITY_UI_CLIP_RECT -S frag -e paint"] {
            sandbox
                .shell(&format!(
                    "glslangValidator -D -V --hlsl-dx9-compatible {stage} unity.hlsl"
                ))
                .expect(0, &[]);
        }
    }
    sandbox
        .shell("glslangValidator -l out/runtime/piece.vert out/runtime/piece.frag")
        .expect(0, &[]);
}
