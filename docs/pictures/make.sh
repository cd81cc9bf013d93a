#!/usr/bin/env bash
# Makes the manual's pictures from real output. Needs ImageMagick, the DejaVu fonts, and .ci/run to have run once.
set -euo pipefail
cd "$(dirname "$0")"
project=$(realpath ../..)
[ -n "${JIGSAW_BAKE:-}" ] || cargo build --release
export JIGSAW_BAKE=${JIGSAW_BAKE:-$project/target/release/jigsaw-bake}
photo=$project/fixtures/photo.jpg
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
table='#e9e6df'

bake() { "$JIGSAW_BAKE" -q -o "$work/$1" "${@:2}"; }
sheet() { montage "${@:3}" -background "$table" -font DejaVu-Sans -pointsize 22 -tile x1 -geometry "$2" -quality 88 "$1"; }
exploded() { convert "$work/$1/preview.png" -crop 50%x100% -delete 0 +repage -set label "$1" "$work/$1.miff"; }

bake classic "$photo" --grid 5 --preview
convert "$work/classic/preview.png" -quality 90 puzzle.jpg

convert -size 1200x1200 xc:white "$work/white.png"
convert -size 1200x1200 gradient:'#2f6fc0-#a9cdf0' "$work/sky.png"
convert "$photo" -resize 1200x1200 "$work/otter.png"
seams=()
for cells in 30 9 3; do
  for picture in white sky otter; do
    bake seams "$work/$picture.png" --grid "$cells"
    mapfile -t placed < <(node -p "require('$work/seams/manifest.json').pieces.flatMap(({ file, rect }) =>
      ['-page', (rect.x < 0 ? '' : '+') + rect.x + (rect.y < 0 ? '' : '+') + rect.y, '$work/seams/' + file]).join('\\n')")
    convert -size 1200x1200 xc:none "${placed[@]}" -flatten -crop 380x260+250+270 +repage "$work/$picture-$cells.png"
    seams+=("$work/$picture-$cells.png")
  done
done
montage "${seams[@]}" -background "$table" -tile 3x -geometry +6+6 -quality 92 look.jpg

for style in classic round dovetail organic; do
  bake "$style" "$photo" --grid 3 --masks "$style" --preview
  exploded "$style"
done
sheet styles.jpg 400x400+0+0 "$work"/{classic,round,dovetail,organic}.miff

for lattice in hex cairo voronoi handcut; do
  bake "$lattice" "$photo" --pieces 30 --lattice "$lattice" --preview
  exploded "$lattice"
done
bake rings "$photo" --pieces 37 --shape circle --lattice rings --preview
exploded rings
bake tiles "$photo" --pieces 30 --lattice voronoi --tabs none --preview
exploded tiles
montage "$work"/{hex,cairo,voronoi,rings,handcut,tiles}.miff -background "$table" -font DejaVu-Sans -pointsize 22 -tile 3x -geometry 400x400+0+0 -quality 88 lattices.jpg

bake heart "$photo" --shape heart --figures animals --pieces 70 --preview
convert -size 900x700 xc:none -font DejaVu-Sans-Bold -fill '#1d6cab' -pointsize 170 -gravity north -annotate +0+60 Jigsaw \
  -fill '#e8590c' -draw 'circle 260,480 260,360 circle 560,440 560,380 circle 720,540 720,500' "$work/logo.png"
bake logo "$work/logo.png" --pieces 30 --preview
convert "$work/heart/preview.png" "$work/logo/preview.png" -resize 1200x -append -quality 88 shapes.jpg

cp -r "$project/examples/godot" "$work/game"
cp "$project/tests/godot/solve.gd" "$work/game"
cp "$photo" "$work/balloons.jpg"
cp "$photo" "$work/game/own.jpg"
bake game/puzzles "$work/balloons.jpg" "$work/logo.png" "$project/fixtures/island.png" --pack --pieces 24,150,1000 --export godot --cut classic: --cut 'hex: --lattice hex'
(cd "$work/game" && "$project/tests/godot/godot" --headless --import && "$project/tests/godot/godot" -s solve.gd)
sheet pack.jpg 640x400+6+6 "$work/game/menu.png" "$work/game/scattered.png"

bake layers "$photo" --grid 5 --layers normal,shadow,sdf,mask,wall --back navy,skyblue
bake outline "$photo" --grid 5 --outline 4 --outline-color white
layers=(-label sprite "$work/layers/pieces/0012.png" -label outline "$work/outline/pieces/0012.png")
for layer in normal shadow wall sdf mask back; do
  layers+=(-label "$layer" "$work/layers/$layer/0012.png")
done
sheet layers.jpg 220x220+6+6 "${layers[@]}"

guides="rectangle 80,80 319,319"
convert "$project/masks/classic/tab.png" -crop 400x400+0+0 +repage "$work/tab.png"
convert "$work/tab.png" -separate "$work/channel.png"
convert "$project/masks/classic/blank.png" -crop 400x400+0+0 +repage -channel R -separate "$work/blank.png"
for tile in channel-0 blank; do
  convert "$work/$tile.png" -type TrueColor -fill none -stroke '#e33' -strokewidth 2 -draw "$guides" "$work/$tile.png"
done
sheet tile.jpg 300x300+6+6 -label tab.png "$work/tab.png" -label 'R, and the cell' "$work/channel-0.png" \
  -label G "$work/channel-1.png" -label B "$work/channel-2.png" -label 'R of its blank' "$work/blank.png"

bake diff "$photo" --grid 5
bake diff "$photo" --grid 5 --light 45 --check --diff-dir "$work/diffs" 2>/dev/null || [ $? = 1 ]
cp "$work/diffs/pieces/0006.diff.png" diff.png

bake real "$photo" --pieces 36 --lattice handcut --figures animals --print-width 160 --min-neck 3 --export pdf
pdftoppm -r 90 -png "$work/real/puzzle.pdf" "$work/page"
sheet print.jpg 560x560+6+6 "$work"/page-*.png

node page.js
node card.js
