#version 300 es
precision highp float;
precision highp sampler2D;

uniform sampler2D picture;
uniform sampler2D flat_mask;
uniform sampler2D tab_mask;
uniform sampler2D blank_mask;
uniform sampler2D distance_mask;
uniform vec2 cell_size;
uniform vec4 cover; // The picture's UV at the puzzle's top left, and its change in a pixel.
uniform float bevel;
uniform float groove;
uniform float overlap;
uniform float stroke_width;
uniform vec4 stroke_color;
uniform vec4 shadow_color;
uniform vec4 glow_color;

in vec2 local;
in vec2 piece_pivot;
in vec4 piece_shape;
in vec3 light_and_role;
out vec4 result;

#include "constants"
#define READ_MASK(mask, uv) textureLod(mask, uv, 0.0).rgb
const vec2 SPANS[THEMES] = vec2[](SPAN_LIST);

#include "core.glsl"

#include "draw.glsl"

void main() {
    result = jigsaw_draw(local, piece_pivot, piece_shape, light_and_role.z, light_and_role.xy, dFdx(local));
}
