#version 300 es
// One instance for each quad, drawn as a strip of four vertices. draw.glsl explains the terms.

layout(location = 0) in vec4 box; // Left, top, width and height from the pivot.
layout(location = 1) in vec4 pivot; // In the solved picture. The last two numbers are spare.
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 pose; // The pivot on the table, a clockwise turn in radians, and the role.

uniform vec4 view; // The rect of the table that fills the viewport, in picture pixels.
uniform vec2 cell_size;
uniform float light_angle;

out vec2 local;
out vec2 piece_pivot;
out vec4 piece_shape;
out vec3 light_and_role;

#include "fall.glsl"

void main() {
    local = box.xy + box.zw * vec2(gl_VertexID % 2, gl_VertexID / 2);
    mat2 turn = mat2(cos(pose.z), sin(pose.z), -sin(pose.z), cos(pose.z));
    vec2 to_light = vec2(cos(radians(light_angle)), -sin(radians(light_angle)));
    vec2 on_table = pose.xy + turn * local - to_light * jigsaw_fall(pose.w);
    gl_Position = vec4(((on_table - view.xy) / view.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    piece_pivot = pivot.xy;
    piece_shape = shape;
    light_and_role = vec3(to_light * turn, pose.w);
}
