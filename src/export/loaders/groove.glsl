// The picture with the bevel's light, and the groove. to_cut is in screen pixels, and so is cell.
vec3 jigsaw_groove(vec3 color, float light, float to_cut, float cell) {
    float past_gap = to_cut - max(GROOVE_GAP * cell, GROOVE_LEAST_GAP);
    float in_gap = clamp(GROOVE_RAMP - past_gap, 0.0, 1.0);
    float beside = clamp(1.0 - past_gap / max(GROOVE_SHOULDER * cell, GROOVE_LEAST_SHOULDER), 0.0, 1.0);
    float darkness = groove * min(GROOVE_FAINTEST + GROOVE_GAIN * cell / GROOVE_FULL_FROM, 1.0);
    vec3 sheen = (1.0 - color) * (1.0 - color) * (beside * groove * GROOVE_SHEEN / 255.0);
    vec3 lit = min(max(color + light, vec3(0.0, 0.0, 0.0)) + sheen, vec3(1.0, 1.0, 1.0));
    return lit * (1.0 - in_gap * darkness) * (1.0 - GROOVE_SHADE * groove * beside * beside * beside);
}
