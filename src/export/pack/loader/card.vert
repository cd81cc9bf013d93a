#version 300 es
// One instance for each quad, drawn as a strip of four vertices.

layout(location = 0) in vec4 box; // Its left, top, width and height in the die.
layout(location = 1) in vec4 frame; // Its top left on the page, and its piece's pivot in the die.
layout(location = 2) in vec4 pose; // The pivot on the table, a clockwise turn in radians, and the role.

uniform vec4 view; // The rect of the table that fills the viewport, in picture pixels.
uniform vec4 axes; // The die's x and y axes in the picture.
uniform float thickness;
#include "uniforms.glsl"

out vec4 places;
out vec4 bearings;
out float role;

#include "place.glsl"

void main() {
    vec2 across = box.zw * vec2(gl_VertexID % 2, gl_VertexID / 2);
    mat2 onto_table = mat2(cos(pose.z), sin(pose.z), -sin(pose.z), cos(pose.z)) * mat2(axes.xy, axes.zw);
    role = pose.w;
    places = vec4(box.xy + across, frame.xy + across / (role < 1.5 ? 1.0 : HALO_STEP));
    bearings = jigsaw_bearings(onto_table[0], onto_table[1]);
    vec2 on_table = pose.xy + onto_table * (places.xy - frame.zw + jigsaw_fall(role, bearings));
    gl_Position = vec4(((on_table - view.xy) / view.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
