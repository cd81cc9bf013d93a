//! Godot's and Unity's files, as far as they can be checked without the engines.

use crate::pixels::is_simple;
use crate::sandbox::{Sandbox, grey, list, number, point, rect, ring};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// One `[heading]` of a scene, with its attributes and its properties.
struct Section {
    kind: String,
    fields: BTreeMap<String, String>,
    properties: BTreeMap<String, String>,
}

impl Section {
    fn numbers(&self, name: &str) -> Vec<f64> {
        let inner = self.properties[name].split(['(', ')']).nth(1).unwrap();
        inner
            .split_terminator(", ")
            .map(|number| number.parse().unwrap())
            .collect()
    }
}

fn parse_scene(text: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        if let Some(heading) = line.strip_prefix('[') {
            let (kind, fields) = heading.trim_end_matches(']').split_once(' ').unwrap();
            let fields = fields
                .split(' ')
                .map(|field| field.split_once('=').unwrap());
            let fields = fields
                .map(|(name, value)| (name.into(), value.trim_matches('"').into()))
                .collect();
            sections.push(Section {
                kind: kind.into(),
                fields,
                properties: BTreeMap::new(),
            });
        } else {
            let (name, value) = line.split_once(" = ").unwrap();
            sections
                .last_mut()
                .unwrap()
                .properties
                .insert(name.into(), value.into());
        }
    }
    sections
}

/// The type that Godot gives a property of a class.
fn property_type<'a>(api: &'a Value, class: &str, name: &str) -> Option<&'a str> {
    let class = list(&api["classes"])
        .iter()
        .find(|found| found["name"] == class)?;
    let own = class["properties"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|property| property["name"] == name);
    own.map_or_else(
        || property_type(api, class["inherits"].as_str()?, name),
        |property| property["type"].as_str(),
    )
}

#[test]
fn godot_scenes_use_real_classes_and_files_and_place_each_piece() {
    let sandbox = Sandbox::new();
    let apis = [
        gdextension_api::version_4_2::load_extension_api_json(),
        gdextension_api::version_4_7::load_extension_api_json(),
    ]
    .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    for (options, file) in [
        (
            "--lattice voronoi --layers normal,shadow --atlas-size 256",
            "puzzle",
        ),
        ("--layers normal", "puzzle"),
        ("--no-pieces", "puzzle"),
        ("--export runtime --no-pieces", "runtime"),
    ] {
        let puzzle = sandbox.bake(
            &grey(301, 200),
            &format!("--pieces 6 --export godot,outlines {options}"),
        );
        let scene = parse_scene(&sandbox.text(&format!("out/{file}.tscn")));
        assert_eq!(
            (scene[0].kind.as_str(), scene[0].fields["format"].as_str()),
            ("gd_scene", "3")
        );
        let mut declared = BTreeMap::new();
        for section in &scene[1..] {
            for (name, value) in &section.properties {
                assert!(
                    !value.contains("Resource(") || declared.contains_key(value),
                    "{value} is used before it is declared"
                );
                if let Some(uniform) = name.strip_prefix("shader_parameter/") {
                    let shader = sandbox.text("out/runtime/piece.gdshader");
                    assert!(shader.lines().any(|line| line.starts_with("uniform")
                        && line.split([' ', ';']).nth(2) == Some(uniform)));
                } else if !name.starts_with("metadata/") {
                    for api in &apis {
                        let wanted = property_type(api, &section.fields["type"], name)
                            .unwrap_or_else(|| panic!("no {name}"));
                        let is_plain = matches!(wanted, "bool" | "int")
                            && serde_json::from_str::<Value>(value).is_ok();
                        assert!(
                            is_plain
                                || value.starts_with(&format!("{wanted}("))
                                || declared.contains_key(value),
                            "{name}: {wanted}"
                        );
                    }
                }
            }
            match section.kind.as_str() {
                "ext_resource" => {
                    assert!(puzzle.folder.join(&section.fields["path"]).is_file());
                    assert!(
                        declared
                            .insert(
                                format!("ExtResource(\"{}\")", section.fields["id"]),
                                section
                            )
                            .is_none()
                    );
                }
                "sub_resource" => {
                    assert!(
                        declared
                            .insert(
                                format!("SubResource(\"{}\")", section.fields["id"]),
                                section
                            )
                            .is_none()
                    )
                }
                kind => assert_eq!(kind, "node"),
            }
        }
        for (id, piece) in puzzle.pieces().iter().enumerate() {
            let name = format!("Piece{id:04}");
            let node = |name: &str, parent: &str| {
                let is_wanted = |node: &&Section| {
                    node.fields
                        .get("parent")
                        .is_some_and(|found| found == parent)
                        && node.fields["name"] == name
                };
                scene.iter().find(is_wanted).unwrap()
            };
            let (area, sprite, center) = (
                node(&name, "."),
                node("Sprite", &name),
                point(&piece["center"]),
            );
            let neighbors: BTreeSet<_> = list(&piece["edges"])
                .iter()
                .filter_map(|edge| edge["neighbor"].as_u64())
                .collect();
            assert_eq!(area.numbers("position"), center);
            assert!(
                area.numbers("metadata/neighbors")
                    .iter()
                    .map(|&id| id as u64)
                    .eq(neighbors)
            );
            let is_at = |offset: &[f64], to: &[f64]| {
                (0..2).all(|axis| (center[axis] + offset[axis] - to[axis]).abs() < 1e-3)
            };
            let polygon = node("Shape", &name).numbers("polygon");
            assert!(
                is_simple(polygon.as_chunks().0)
                    && polygon
                        .chunks(2)
                        .zip(ring(&piece["outline"]))
                        .all(|(a, b)| is_at(a, &b))
            );
            if file == "runtime" {
                let codes =
                    declared[&sprite.properties["material"]].numbers("shader_parameter/edge_codes");
                let region = sprite.numbers("region_rect");
                assert!(
                    list(&piece["edge_codes"]).iter().map(number).eq(codes)
                        && is_at(&[-region[2] / 2.0, -region[3] / 2.0], &region)
                );
                continue;
            }
            let mut texture = declared[&sprite.properties["texture"]];
            if options.contains("normal") {
                assert!(
                    declared[&texture.properties["normal_texture"]].fields["path"]
                        .contains("normal/")
                );
                texture = declared[&texture.properties["diffuse_texture"]];
            }
            let page = piece["frame"]["page"]
                .as_u64()
                .map(|page| &puzzle.manifest["atlas"]["pages"][page as usize]);
            assert!(
                page.unwrap_or(piece)["file"] == texture.fields["path"]
                    && is_at(&sprite.numbers("offset"), &rect(&piece["rect"]))
            );
            assert!(page.is_none() || sprite.numbers("region_rect") == rect(&piece["frame"]));
        }
    }
}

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
        float3 LinearToGammaSpace(float3 c) { return c; }\nfloat3 GammaToLinearSpace(float3 c) { return c; }";
    let shader = sandbox.text("out/runtime/piece.shader");
    let program = shader
        .split("CGPROGRAM")
        .nth(1)
        .unwrap()
        .split("ENDCG")
        .next()
        .unwrap();
    sandbox.write(
        "unity.hlsl",
        program.replace("#include \"UnityCG.cginc\"", unity),
    );
    let godot = "#version 450\nuniform mat4 MODEL_MATRIX; uniform sampler2D TEXTURE; uniform vec2 TEXTURE_PIXEL_SIZE; in vec2 UV; vec4 COLOR;";
    let shader = sandbox
        .text("out/runtime/piece.gdshader")
        .replace(" : filter_linear, repeat_disable", "")
        .replace("varying ", "");
    sandbox.write(
        "godot.frag",
        shader.replace("shader_type canvas_item;", godot) + "void main() { vertex(); fragment(); }",
    );
    for arguments in [
        "-D -V --hlsl-dx9-compatible -S vert -e place unity.hlsl",
        "-D -V --hlsl-dx9-compatible -DUNITY_UI_CLIP_RECT -S frag -e paint unity.hlsl",
        "godot.frag",
        "-l out/runtime/piece.vert out/runtime/piece.frag",
    ] {
        sandbox
            .shell(&format!("glslangValidator {arguments}"))
            .expect(0, &[]);
    }
}
