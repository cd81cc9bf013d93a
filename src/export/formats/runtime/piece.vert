#version 300 es
// One instance for each piece, drawn as a strip of four vertices.

layout(location = 0) in vec4 uv_rect; // From the top left.
layout(location = 1) in vec4 edge_codes; // Top, right, bottom and left, from 0 to 255.
layout(location = 2) in vec3 pose; // The centre in picture pixels, and a clockwise turn in radians.

uniform vec2 picture_size;
uniform vec4 view; // The rect of the table that fills the viewport, in picture pixels.
uniform float light_angle;

out vec2 corner;
flat out vec4 piece_uv;
flat out vec4 piece_codes;
flat out vec2 piece_light;

void main() {
    corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    mat2 turn = mat2(cos(pose.z), sin(pose.z), -sin(pose.z), cos(pose.z));
    vec2 on_table = pose.xy + turn * ((corner - 0.5) * uv_rect.zw * picture_size);
    gl_Position = vec4(((on_table - view.xy) / view.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    piece_uv = uv_rect;
    piece_codes = edge_codes;
    piece_light = vec2(cos(radians(light_angle)), -sin(radians(light_angle))) * turn;
}
