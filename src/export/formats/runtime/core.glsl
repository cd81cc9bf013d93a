// Draws one piece from its edge codes. Written in what GLSL, HLSL and Godot's language share.
// Everything here has y down. A cell is the shorter side of the piece's cell.

// A side's own coordinates are in cells: x along it, and y into the piece.
vec2 jigsaw_tile_uv(vec2 at, float theme, vec2 tiles) {
    float edge = 0.5 / TILE_SIZE;
    vec2 in_tile = clamp(at * 0.6 + 0.2, vec2(edge, edge), vec2(1.0 - edge, 1.0 - edge));
    float row = floor((theme + 0.5) / tiles.x);
    return (vec2(theme - row * tiles.x, row) + in_tile) / tiles;
}

// How far across a shoulder `run` lies, from 0 to 1, where the shoulder has been lengthened by `extra`.
float jigsaw_shoulder(float run, float painted, float extra) {
    float slope = painted + 2.0 * extra;
    return 2.0 * run / (slope + sqrt(max(slope * slope - 4.0 * extra * run, 0.0)));
}

// Where `x`, along a tab's side that is `side_length` cells long, lies in the tile.
float jigsaw_unstretch(float x, float side_length, vec2 span) {
    float before = (span.x + span.y) * 0.5 * (side_length - 1.0);
    float after = side_length - 1.0 - before;
    if (x < span.x + before) {
        return span.x * jigsaw_shoulder(x, span.x, before);
    }
    if (x > span.y + before) {
        return 1.0 - (1.0 - span.y) * jigsaw_shoulder(side_length - x, 1.0 - span.y, after);
    }
    return x - before;
}

// A point's place in the tab's tile, and how much a step along the side shrinks there.
vec3 jigsaw_on_tab(vec2 at, float side_length, float theme) {
    float ahead = jigsaw_unstretch(at.x + 0.01, side_length, SPANS[int(theme)]);
    float x = jigsaw_unstretch(at.x, side_length, SPANS[int(theme)]);
    return vec3(x, at.y, (ahead - x) / 0.01);
}

// The depth inside a tab's cut, in cells.
float jigsaw_depth(vec3 on_tab, float theme) {
    vec3 field = READ_MASK(distance_mask, jigsaw_tile_uv(on_tab.xy, theme, ATLAS_TILES));
    vec2 depths = (field.rg * 255.0 - 128.0) / 128.0;
    float depth = abs(depths.x) * COARSE_RANGE < 0.6 * FINE_RANGE ? depths.y * FINE_RANGE : depths.x * COARSE_RANGE;
    depth /= sqrt(max(1.0 - field.b * (1.0 - on_tab.z * on_tab.z), 0.25));
    return depth + min(on_tab.y + 1.0 / 3.0, 0.0);
}

// G is lit from the tile's upper left, and B from its upper right.
float jigsaw_light(vec3 texel, vec2 to_light) {
    return dot(texel.gb - 128.0 / 255.0, vec2(-to_light.x - to_light.y, to_light.x - to_light.y) * 0.70710678);
}

// One side's share: the depth inside its cut in cells, and its light. Past the cut, the light is the neighbour's.
// A bevel that is too narrow to see is widened: `narrowness` is its true width over the width that is drawn.
vec2 jigsaw_side(float code, vec2 at, float side_length, vec2 to_light, float narrowness) {
    float kind = floor((code + 0.5) / 100.0);
    float theme = floor(code + 0.5) - kind * 100.0;
    if (kind < 0.5) {
        vec2 flat_uv = jigsaw_tile_uv(vec2(at.x / side_length, at.y * narrowness), 0.0, vec2(1.0, 1.0));
        return vec2(at.y, jigsaw_light(READ_MASK(flat_mask, flat_uv), to_light));
    }
    // Both neighbours take the cut from the tab, so both work in the tab's coordinates.
    float as_tab = kind > 1.5 ? -1.0 : 1.0;
    vec3 on_tab = jigsaw_on_tab(kind > 1.5 ? vec2(side_length - at.x, -at.y) : at, side_length, theme);
    float depth = jigsaw_depth(on_tab, theme);
    vec2 lit_at = on_tab.xy;
    if (narrowness < 1.0) {
        float along = jigsaw_depth(on_tab + vec3(0.004, 0.0, 0.0), theme) - jigsaw_depth(on_tab - vec3(0.004, 0.0, 0.0), theme);
        float down = jigsaw_depth(on_tab + vec3(0.0, 0.004, 0.0), theme) - jigsaw_depth(on_tab - vec3(0.0, 0.004, 0.0), theme);
        lit_at -= vec2(along, down) * (depth * (1.0 - narrowness) / max(length(vec2(along, down)), 0.000001));
    }
    float light = jigsaw_light(READ_MASK(tab_mask, jigsaw_tile_uv(lit_at, theme, ATLAS_TILES)), to_light);
    if (depth < 0.0) {
        vec2 blank_uv = jigsaw_tile_uv(vec2(1.0 - lit_at.x, -lit_at.y), theme, ATLAS_TILES);
        light = -jigsaw_light(READ_MASK(blank_mask, blank_uv), to_light);
    }
    // The distances end at their range, and so does the light.
    return vec2(depth, abs(depth) < 0.97 * COARSE_RANGE ? light : 0.0) * as_tab;
}

#include "groove.glsl"

// The piece's colour with straight alpha.
// `color` is the picture's, in sRGB. `corner` runs from 0 to 1 across the UV rect, which is `pixels` large.
// `to_light` points towards the light in the piece's own space. `screen_step` is `corner`'s change in a screen pixel.
vec4 jigsaw_piece(vec4 color, vec2 corner, vec2 pixels, vec4 codes, vec2 to_light, vec2 screen_step) {
    float cell = 0.6 * min(pixels.x, pixels.y);
    vec2 size = 0.6 * pixels / cell;
    vec2 at = (corner - 0.2) * pixels / cell;
    float screen_pixel = max(length(screen_step * pixels) / cell, 0.000001);
    float narrowness = clamp(1.0 / (screen_pixel * WIDEN_BELOW), 0.25, 1.0);
    // Where the picture is see-through, two pieces over one pixel would show as a denser line.
    bool is_opaque = color.a > LOOKS_OPAQUE;
    float grown = is_opaque || overlap < 0.0 ? overlap / cell : 0.0;
    grown = min(grown > 0.0 ? max(grown, min(overlap, 1.0) * screen_pixel) : grown, 0.97 * COARSE_RANGE - 0.5 * screen_pixel);

    // Depths inside the nearest side that has a neighbour, the nearest that has none, and the nearest of all.
    float seam = 1.0;
    float border = 1.0;
    float nearest = 1.0;
    float nearest_light = 0.0;
    float all_light = 0.0;
    for (int side = 0; side < 4; side++) {
        vec2 share = jigsaw_side(codes.x, at, size.x, to_light, narrowness);
        if (codes.x > 0.5) {
            seam = min(seam, share.x);
            // The slope turns round at the cut, so a pixel that straddles it has less of either.
            share.y *= min(2.0 * abs(share.x) / screen_pixel, 1.0);
        } else {
            border = min(border, share.x);
        }
        if (share.x < nearest) {
            nearest = share.x;
            nearest_light = share.y;
        }
        all_light += share.y;
        at = vec2(at.y, size.x - at.x);
        to_light = vec2(to_light.y, -to_light.x);
        size = size.yx;
        codes = codes.yzwx;
    }
    // Where pieces overlap, only the nearest side counts, so that both draw the same.
    float light = mix(nearest_light, all_light, clamp((seam - grown) / screen_pixel - 0.5, 0.0, 1.0));
    float to_cut = min(abs(seam + min(grown, 0.0)), abs(border));
    to_cut = to_cut < 0.97 * COARSE_RANGE + min(grown, 0.0) ? to_cut : 1.0;
    vec3 shaded = jigsaw_groove(color.rgb, bevel * light * sqrt(narrowness), to_cut / screen_pixel, 1.0 / screen_pixel);

    float depth = min(seam + grown, border);
    float stroke_depth = min(stroke_width / cell, 0.9 * COARSE_RANGE);
    float stroked = clamp((stroke_depth - max(depth, 0.0)) / screen_pixel + 0.5, 0.0, min(stroke_depth / screen_pixel, 1.0));
    float coverage = clamp(depth / screen_pixel + 0.5, 0.0, 1.0);
    // Blended over the neighbour's share, this gives back the picture's own alpha.
    float alpha = is_opaque ? coverage : 1.0 - pow(1.0 - color.a, coverage);
    return vec4(mix(shaded, stroke_color.rgb, stroked * stroke_color.a), alpha);
}
