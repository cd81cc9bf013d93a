//! Cuts a player's own photo while the game runs: no file is written, and nothing is encoded.
//!
//! `cargo run --release --example own_photo -- photo.jpg`

use jigsaw_bake::{
    Cut, Figures, Layer, Level, Look, Options, Packing, Photo, Renderer, Shape, Size,
};
use std::time::Instant;

const BOARD: Size = Size {
    width: 2048,
    height: 1536,
};

fn main() -> jigsaw_bake::Result<()> {
    // The cut needs no photo, so a level's shapes and neighbours can be ready before one is chosen.
    let options = Options {
        level: Level::Pieces(300),
        seed: 7,
        shape: Shape::built_in("heart"),
        figures: Some(Figures::animals()),
        ..Options::default()
    };
    let cut = Cut::from_options(BOARD, &options)?;
    for piece in cut.pieces() {
        let Some(figure) = piece.figure() else {
            continue;
        };
        let corners = piece.outline().points.len();
        println!(
            "piece {} is a {figure}. It touches {:?}, and its outline has {corners} points",
            piece.id(),
            piece.neighbors()
        );
    }

    let path = std::env::args_os()
        .nth(1)
        .unwrap_or("fixtures/photo.jpg".into());
    let picture = Photo::file(path).decode()?.covering(cut.size())?;
    let renderer = Renderer::new(&picture, &cut, Look::default())?;

    // One piece, for a tray or a hint.
    if let Some(piece) = cut.pieces().next() {
        let (sprite, shadow) = (renderer.sprite(piece), renderer.layer(piece, Layer::Shadow));
        println!(
            "the first sprite lies at {:?}, and its shadow at {:?}",
            sprite.rect(),
            shadow.rect()
        );
    }

    // All of them, as textures.
    let started = Instant::now();
    for page in Packing::new(&renderer, 2048, 2)?.pages() {
        let rect = page.image.rect();
        let rgba = page.image.into_bytes();
        println!(
            "a page of {}x{} px holds {} sprites in {} bytes",
            rect.width,
            rect.height,
            page.sprites.len(),
            rgba.len()
        );
    }
    println!("packed and drawn in {:.0?}", started.elapsed());
    Ok(())
}
