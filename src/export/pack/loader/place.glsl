// Where a quad lies. Its role is a face (0), a wall (1), a shadow (2), a lifted piece's shadow (3) or a glow (4).

// The way to the viewer and the way to the light, in the die, from the die's axes on the screen. Both have y down.
vec4 jigsaw_bearings(vec2 x_axis, vec2 y_axis) {
    vec2 x = normalize(x_axis);
    vec2 y = normalize(y_axis);
    vec2 to_viewer = vec2(0.28, 0.96);
    vec2 to_light = vec2(cos(radians(light_angle)), -sin(radians(light_angle)));
    return vec4(dot(x, to_viewer), dot(y, to_viewer), dot(x, to_light), dot(y, to_light));
}

// How far it lies from its piece, in texels of the die.
vec2 jigsaw_fall(float role, vec4 bearings) {
    float walls = role < 0.5 ? 0.0 : role < 3.5 ? 1.0 : 0.5;
    float thrown = role < 1.5 || role > 3.5 ? 0.0 : role < 2.5 ? 0.02 : 0.15;
    return (bearings.xy * walls * thickness - bearings.zw * thrown) * die.z;
}
