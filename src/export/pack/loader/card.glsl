// Cuts a piece of card out of a picture with a die. Written in what GLSL, HLSL and Godot's language share.
//
// die is its width, height and cell in texels, and how many texels its fields reach from the cut.
// cover is the part of the picture that it covers, in UV, and turned is 1 if it lies a quarter turn clockwise.
// at is a point of the die, and on_page that point's texel in its quad's frame. Other lengths are in cells.

#include "groove.glsl"

float jigsaw_level(vec2 on_page) {
    return READ_PAGE(on_page / page_size);
}

// Inside the cut, and negative outside it.
float jigsaw_depth(vec2 on_page) {
    return (jigsaw_level(on_page) * 255.0 - 128.0) / 128.0 * die.w / die.z + min(overlap, 0.0) / cell_size;
}

// The light on a rim that faces the light. The page's first row holds it, from the cut to the field's reach.
float jigsaw_profile(float depth) {
    float along = 0.5 + (PROFILE_TEXELS - 1.0) * min(depth * die.z / die.w, 1.0);
    return jigsaw_level(vec2(along, 0.5)) - 128.0 / 255.0;
}

// From 0 to 1 across the solved puzzle.
vec2 jigsaw_place(vec2 at) {
    vec2 place = clamp(at / die.xy, vec2(0.0, 0.0), vec2(1.0, 1.0));
    return turned > 0.5 ? vec2(1.0 - place.y, place.x) : place;
}

// The picture's colour at uv, printed on the card. A backing reaches past the picture.
vec4 jigsaw_print(vec4 color, vec2 uv) {
    float ink = color.a * step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5001);
    float alpha = ink + background.a * (1.0 - ink);
    return vec4(mix(background.rgb, color.rgb, ink / max(alpha, 0.001)), alpha);
}

vec4 jigsaw_face(vec2 at, vec2 on_page, vec2 to_light, float pixel, float faintness) {
    vec2 place = jigsaw_place(at);
    vec2 uv = cover.xy + place * cover.zw;
    vec4 color = jigsaw_print(READ_PICTURE(uv), uv);

    // The shine crosses the picture from its top left, and leaves no seams behind it.
    float ahead = (0.5 * (place.x + place.y) + 0.2 - 1.4 * finish) / 0.2;
    float seams = smoothstep(-1.0, 1.0, ahead);
    float depth = jigsaw_depth(on_page);
    if (abs(depth) < 0.97 * die.w / die.z) {
        // A bevel that is too narrow to see is widened. The slope turns round at the cut, so both neighbours draw it alike.
        float narrowness = clamp(bevel_width / (NARROWEST_BEVEL * pixel), 0.25, 1.0);
        float slope = (depth - jigsaw_depth(on_page + 0.8 * to_light)) * 1.25 * die.z * clamp(2.0 * depth / pixel, -1.0, 1.0);
        float light = bevel * slope * jigsaw_profile(abs(depth) * narrowness) * sqrt(narrowness);
        vec3 shaded = jigsaw_groove(color.rgb, light, abs(depth) / pixel, 1.0 / pixel);
        // On a small piece the groove would reach past the field.
        shaded = mix(color.rgb, shaded, faintness * clamp(3.0 - 3.1 * abs(depth) * die.z / die.w, 0.0, 1.0));
        float stroke = min(stroke_width / cell_size, 0.9 * die.w / die.z);
        float stroked = clamp((stroke - max(depth, 0.0)) / pixel + 0.5, 0.0, min(stroke / pixel, 1.0));
        color.rgb = mix(color.rgb, mix(shaded, stroke_color.rgb, stroked * stroke_color.a), seams);
    }
    float shine = max(1.0 - ahead * ahead, 0.0);
    color.rgb = min(color.rgb + (0.3 * color.rgb + 0.14) * shine * shine * shine, vec3(1.0, 1.0, 1.0));
    // It is opaque up to the cut, so that nothing shows in a seam. Once finished, it fills its round corners too.
    float grown = (1.0 - seams) * (0.012 + 0.4 / die.z - min(overlap, 0.0) / cell_size);
    return vec4(color.rgb, color.a * clamp((depth + grown) / pixel + 1.0, 0.0, 1.0));
}

// The quad lies where the piece's underside does.
vec4 jigsaw_wall(vec2 at, vec2 on_page, vec4 bearings, float pixel) {
    float foot = jigsaw_depth(on_page);
    if (abs(foot) > min(thickness + pixel, 0.97 * die.w / die.z)) {
        return vec4(0.0, 0.0, 0.0, 0.0);
    }
    vec2 rise = bearings.xy * thickness * die.z;
    float top = jigsaw_depth(on_page + rise);
    float middle = jigsaw_depth(on_page + 0.5 * rise);
    float facing = (middle - jigsaw_depth(on_page + 0.5 * rise + bearings.zw)) * die.z;
    // From 0 under the print to 1 on the table.
    float down = clamp(-top / max(max(foot - top, 2.0 * (middle - top)), 0.001), 0.0, 1.0);

    vec2 grain = at / die.z * vec2(170.0, 310.0);
    float fibres = sin(grain.x + 2.7 * sin(0.43 * grain.y)) * sin(grain.y + 3.1 * sin(0.59 * grain.x));
    vec3 core = wall_color.rgb * (1.0 + 0.09 * fibres * clamp(1.5 - 200.0 * pixel, 0.0, 1.0));
    float soft = 0.05 + 0.5 * pixel / max(thickness, 0.001);
    vec3 color = mix(vec3(0.92, 0.91, 0.88), core, smoothstep(0.44 - soft, 0.44 + soft, down));
    color *= (1.08 + 0.24 * facing) * (1.0 - 0.28 * down * down);
    // The print is drawn down over the top of the wall, and furthest at a corner. That is all that shows between joined pieces.
    vec2 aside = vec2(bearings.y, -bearings.x) * 0.03 * die.z;
    float corner = top - 0.5 * (jigsaw_depth(on_page + rise + aside) + jigsaw_depth(on_page + rise - aside));
    float drawn_down = 0.013 + 4.0 * max(corner - 0.003, 0.0);
    vec2 uv = cover.xy + jigsaw_place(at + rise) * cover.zw;
    vec3 fold = jigsaw_print(READ_SMALL_PICTURE(uv), uv).rgb * (0.44 + 0.1 * facing) + 0.04;
    color = mix(color, fold, clamp((top + drawn_down) / max(pixel, 0.003) + 0.5, 0.0, 1.0));
    float coverage = clamp(max(foot, max(middle, top)) / pixel + 0.5, 0.0, 1.0);
    return vec4(color, wall_color.a * coverage * step(top, 2.0 * pixel));
}

// The halos of joined pieces add up to that of their body. Blending these alphas adds them, so no seam shows.
vec4 jigsaw_halo(vec2 on_page, vec4 color, float strength) {
    return vec4(color.rgb, 1.0 - pow(1.0 - min(color.a, 0.9), strength * jigsaw_level(on_page)));
}

// Straight alpha. screen_step is the change of at in a screen pixel.
vec4 jigsaw_card(vec2 at, vec2 on_page, float role, vec4 bearings, vec2 screen_step) {
    // No rim is softer than its field is wide. Smaller than that, a piece has fainter lines.
    float pixel = clamp(length(screen_step), 0.0001, 0.9 * die.w) / die.z;
    if (role < 0.5) {
        return jigsaw_face(at, on_page, bearings.zw, pixel, min(pixel * die.z / length(screen_step), 1.0));
    }
    if (role < 1.5) {
        return jigsaw_wall(at, on_page, bearings, pixel);
    }
    return role < 3.5 ? jigsaw_halo(on_page, shadow_color, role < 2.5 ? 1.3 : 0.9) : jigsaw_halo(on_page, glow_color, 3.0);
}
