// Draws any quad of a table of pieces, so that one material serves them all.
//
// A quad's role is a piece (0), its shadow (1), its shadow when lifted (2) or its glow (3).
// `local` is in pixels from the piece's pivot, and `pivot` is that point in the picture.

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

// Straight alpha. `screen_step` is `local`'s change in a screen pixel.
vec4 jigsaw_draw(vec2 local, vec2 pivot, vec4 codes, float role, vec2 to_light, vec2 screen_step) {
    vec4 color = texture(picture, cover.xy + (pivot + local) * cover.zw);
    if (role < 0.5) {
        vec2 pixels = cell_size / 0.6;
        return jigsaw_piece(color, local / pixels + 0.5, pixels, codes, to_light, screen_step / pixels);
    }
    float covered = jigsaw_blurred_cut(local, codes, role < 1.5 ? 0.05 : 0.11);
    if (role < 2.5) {
        return vec4(shadow_color.rgb, shadow_color.a * covered);
    }
    float inside = jigsaw_blurred_cut(local, codes, length(screen_step) / min(cell_size.x, cell_size.y));
    return vec4(glow_color.rgb, glow_color.a * min(2.5 * covered, 1.0) * (1.0 - inside));
}
