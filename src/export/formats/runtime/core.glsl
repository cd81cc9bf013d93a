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

// One side's share: the depth inside its cut in cells, and its light.
vec2 jigsaw_side(float code, vec2 at, float side_length, vec2 to_light) {
    float kind = floor((code + 0.5) / 100.0);
    float theme = floor(code + 0.5) - kind * 100.0;
    float depth = at.y;
    vec3 texel = READ_MASK(flat_mask, jigsaw_tile_uv(vec2(at.x / side_length, at.y), 0.0, vec2(1.0, 1.0)));
    if (kind > 0.5) {
        // Both neighbours take the cut from the tab.
        bool is_blank = kind > 1.5;
        vec2 on_tab = is_blank ? vec2(side_length - at.x, -at.y) : at;
        float ahead = jigsaw_unstretch(on_tab.x + 0.01, side_length, SPANS[int(theme)]);
        on_tab.x = jigsaw_unstretch(on_tab.x, side_length, SPANS[int(theme)]);
        float squeeze = (ahead - on_tab.x) / 0.01;
        vec2 tab_uv = jigsaw_tile_uv(on_tab, theme, ATLAS_TILES);
        vec3 field = READ_MASK(distance_mask, tab_uv);
        vec2 depths = (field.rg * 255.0 - 128.0) / 128.0;
        depth = abs(depths.x) * COARSE_RANGE < 0.6 * FINE_RANGE ? depths.y * FINE_RANGE : depths.x * COARSE_RANGE;
        depth /= sqrt(max(1.0 - field.b * (1.0 - squeeze * squeeze), 0.25));
        depth += min(on_tab.y + 1.0 / 3.0, 0.0);
        texel = READ_MASK(tab_mask, tab_uv);
        if (is_blank) {
            depth = -depth;
            texel = READ_MASK(blank_mask, jigsaw_tile_uv(vec2(1.0 - on_tab.x, at.y), theme, ATLAS_TILES));
        }
    }
    // G is lit from the tile's upper left, and B from its upper right.
    vec2 mix_of_lights = vec2(-to_light.x - to_light.y, to_light.x - to_light.y) * 0.70710678;
    return vec2(depth, dot(texel.gb - 128.0 / 255.0, mix_of_lights));
}

// The piece's colour with straight alpha.
// `color` is the picture's, in sRGB. `corner` runs from 0 to 1 across the UV rect, which is `pixels` large.
// `to_light` points towards the light in the piece's own space. `screen_step` is `corner`'s change in a screen pixel.
vec4 jigsaw_piece(vec4 color, vec2 corner, vec2 pixels, vec4 codes, vec2 to_light, vec2 screen_step) {
    float cell = 0.6 * min(pixels.x, pixels.y);
    vec2 size = 0.6 * pixels / cell;
    vec2 at = (corner - 0.2) * pixels / cell;
    float screen_pixel = max(length(screen_step * pixels) / cell, 0.000001);
    // Where the picture is see-through, two pieces over one pixel would show as a denser line.
    float grown = color.a > 0.998 || overlap < 0.0 ? overlap / cell : 0.0;
    grown = min(grown > 0.0 ? max(grown, min(overlap, 1.0) * screen_pixel) : grown, 0.97 * COARSE_RANGE - 0.5 * screen_pixel);

    float depth = 1.0;
    float shade = 0.0;
    for (int side = 0; side < 4; side++) {
        vec2 share = jigsaw_side(codes.x, at, size.x, to_light);
        depth = min(depth, share.x + (codes.x > 0.5 ? grown : 0.0));
        shade += share.y;
        at = vec2(at.y, size.x - at.x);
        to_light = vec2(to_light.y, -to_light.x);
        size = size.yx;
        codes = codes.yzwx;
    }
    vec3 shaded = clamp(color.rgb + bevel * shade, vec3(0.0, 0.0, 0.0), vec3(1.0, 1.0, 1.0));
    float stroke_depth = min(stroke_width / cell, 0.9 * COARSE_RANGE);
    float stroked = clamp((stroke_depth - max(depth, 0.0)) / screen_pixel + 0.5, 0.0, min(stroke_depth / screen_pixel, 1.0));
    return vec4(mix(shaded, stroke_color.rgb, stroked * stroke_color.a), color.a * clamp(depth / screen_pixel + 0.5, 0.0, 1.0));
}
