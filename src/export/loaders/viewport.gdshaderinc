// Our shaders work in sRGB. A viewport with HDR 2D holds linear colour, and Godot then converts this grey too.
uniform vec4 middle_grey : source_color = vec4(0.5, 0.5, 0.5, 1.0);

vec4 jigsaw_onto_viewport(vec4 color) {
    if (middle_grey.r > 0.4) {
        return color;
    }
    vec3 curve = pow((max(color.rgb, vec3(0.0)) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(color.rgb / 12.92, curve, step(0.04045, color.rgb)), color.a);
}
