// Averages the texels under each screen pixel, so that seams stay smooth when zoomed out with no mipmaps.
shader_type canvas_item;

varying vec4 tint;

void vertex() {
    tint = COLOR;
}

void fragment() {
    vec2 across = dFdx(UV);
    vec2 down = dFdy(UV);
    int taps = int(clamp(ceil(length(across / TEXTURE_PIXEL_SIZE) - 0.25), 1.0, 6.0));
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps * taps; tap++) {
        vec2 at = (vec2(float(tap % taps), float(tap / taps)) + 0.5) / float(taps) - 0.5;
        vec4 texel = textureLod(TEXTURE, UV + at.x * across + at.y * down, 0.0);
        sum += vec4(texel.rgb * texel.a, texel.a);
    }
    COLOR = tint * vec4(sum.rgb / max(sum.a, 0.0001), sum.a / float(taps * taps));
}
