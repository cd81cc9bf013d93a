// For a Sprite2D whose texture is the picture and whose region is the piece's UV rect.
shader_type canvas_item;

uniform sampler2D flat_mask : filter_linear, repeat_disable;
uniform sampler2D tab_mask : filter_linear, repeat_disable;
uniform sampler2D blank_mask : filter_linear, repeat_disable;
uniform sampler2D distance_mask : filter_linear, repeat_disable;
uniform float bevel = 0.8;
uniform float groove = 0.8;
uniform float light_angle = 135.0;
uniform float overlap = 1.0;
uniform float stroke_width = 0.0;
uniform vec4 stroke_color = vec4(0.0, 0.0, 0.0, 1.0);
// The sprite's region_rect.
uniform vec4 region;
// Top, right, bottom and left, from 0 to 255.
uniform vec4 edge_codes;

varying vec2 piece_light;
varying vec4 tint;

#include "constants"
#define READ_MASK(mask, uv) textureLod(mask, uv, 0.0).rgb
const vec2 SPANS[THEMES] = { SPAN_LIST };

#include "core.glsl"

void vertex() {
    vec2 on_table = vec2(cos(radians(light_angle)), -sin(radians(light_angle)));
    piece_light = vec2(dot(normalize(MODEL_MATRIX[0].xy), on_table), dot(normalize(MODEL_MATRIX[1].xy), on_table));
    tint = COLOR;
}

void fragment() {
    vec2 corner = (UV / TEXTURE_PIXEL_SIZE - region.xy) / region.zw;
    COLOR = tint * jigsaw_piece(texture(TEXTURE, UV), corner, region.zw, edge_codes, piece_light, dFdx(corner));
}
