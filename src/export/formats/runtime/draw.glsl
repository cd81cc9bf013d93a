// Draws any quad of a table of pieces, so that one material serves them all.
//
// A quad's role is a piece (0), its shadow (1), its shadow when lifted (2) or its glow (3).
// A level's `source` is edge codes (0), an atlas (1), or an atlas's shapes over another picture (2).
// `local` is in pixels from the piece's pivot. `place` is that pivot in the picture, and then in the atlas.
// `shape` is the four edge codes, or the left, top, right and bottom of the piece's frame.

// How much of a disc of `radius` cells the piece covers, going by its edge codes.
float jigsaw_blurred_cut(vec2 local, vec4 codes, float radius) {
    float cell = min(cell_size.x, cell_size.y);
    vec2 size = cell_size / cell;
    vec2 at = local / cell + 0.5 * size;
    float covered = 1.0;
    for (int side = 0; side < 4; side++) {
        covered *= smoothstep(-radius, radius, jigsaw_side(codes.x, at, size.x, vec2(0.0, 0.0), 1.0).x);
        at = vec2(at.y, size.x - at.x);
        size = size.yx;
        codes = codes.yzwx;
    }
    return covered;
}

// The same from an atlas, for a radius in pixels, and the way that the covered part lies.
vec3 jigsaw_blurred_sprite(vec2 at, vec4 frame, float radius, int taps) {
    vec2 page = vec2(textureSize(atlas, 0));
    vec3 sum = vec3(0.0, 0.0, 0.0);
    for (int tap = 0; tap < taps; tap++) {
        // Opposite pairs on a spiral, so that a straight rim comes out at one half.
        float turn = 2.39996 * float(tap / 2) + 3.14159 * float(tap % 2);
        vec2 away = vec2(cos(turn), sin(turn)) * sqrt((float(tap / 2) + 0.5) * 2.0 / float(taps));
        vec2 texel = at + radius * away;
        vec2 within = step(frame.xy, texel) * step(texel, frame.zw);
        sum += vec3(1.0, away) * textureLod(atlas, texel / page, min(log2(0.4 * radius), 2.0)).a * within.x * within.y;
    }
    return sum / float(taps);
}

// A picture that was not baked gets its bevel and groove from the sprite's alpha.
vec3 jigsaw_recut(vec3 color, vec2 at, vec4 frame, vec2 to_light, float screen_pixel) {
    float cell = min(cell_size.x, cell_size.y);
    float near = overlap + 2.0 + 0.006 * cell + screen_pixel;
    float depth = 1.57 * near * (jigsaw_blurred_sprite(at, frame, near, 12).x - 0.5) - overlap;
    vec2 inward = jigsaw_blurred_sprite(at, frame, near + 0.015 * cell, 12).yz;
    float light = -2.0 * bevel * dot(inward, to_light) * clamp(depth, 0.0, 1.0);
    float to_cut = depth < 0.75 * near - overlap ? abs(depth) : cell;
    return jigsaw_groove(color, light, to_cut / screen_pixel, cell / screen_pixel);
}

// Straight alpha. `screen_step` is `local`'s change in a screen pixel.
vec4 jigsaw_draw(vec2 local, vec4 place, vec4 shape, float role, vec2 to_light, vec2 screen_step) {
    float cell = min(cell_size.x, cell_size.y);
    vec2 on_page = place.zw + local;
    vec4 color = texture(picture, cover.xy + (place.xy + local) * cover.zw);
    vec4 sprite = texture(atlas, on_page / vec2(textureSize(atlas, 0)));
    if (role > 0.5) {
        float radius = role == 1.0 ? 0.05 : 0.11;
        float covered = source < 0.5 ? jigsaw_blurred_cut(local, shape, radius) : jigsaw_blurred_sprite(on_page, shape, 0.7 * radius * cell, 24).x;
        if (role < 2.5) {
            return vec4(shadow_color.rgb, shadow_color.a * covered);
        }
        float inside = source < 0.5 ? jigsaw_blurred_cut(local, shape, length(screen_step) / cell) : jigsaw_blurred_sprite(on_page, shape, 0.5, 2).x;
        return vec4(glow_color.rgb, glow_color.a * min(2.5 * covered, 1.0) * (1.0 - inside));
    }
    if (source < 0.5) {
        vec2 pixels = cell_size / 0.6;
        return jigsaw_piece(color, local / pixels + 0.5, pixels, shape, to_light, screen_step / pixels);
    }
    return source < 1.5 ? sprite : vec4(jigsaw_recut(color.rgb, on_page, shape, to_light, length(screen_step)), sprite.a * color.a);
}
