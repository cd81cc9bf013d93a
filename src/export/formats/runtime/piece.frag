#version 300 es
precision highp float;
precision highp sampler2D;

uniform sampler2D picture;
uniform sampler2D flat_mask;
uniform sampler2D tab_mask;
uniform sampler2D blank_mask;
uniform sampler2D distance_mask;
uniform vec2 picture_size;
uniform float bevel;
uniform float groove;
uniform float overlap;
uniform float stroke_width;
uniform vec4 stroke_color;

in vec2 corner;
flat in vec4 piece_uv;
flat in vec4 piece_codes;
flat in vec2 piece_light;
out vec4 result;

#include "constants"
#define READ_MASK(mask, uv) textureLod(mask, uv, 0.0).rgb
const vec2 SPANS[THEMES] = vec2[](SPAN_LIST);

#include "core.glsl"

void main() {
    vec4 color = texture(picture, piece_uv.xy + corner * piece_uv.zw);
    result = jigsaw_piece(color, corner, piece_uv.zw * picture_size, piece_codes, piece_light, dFdx(corner));
}
