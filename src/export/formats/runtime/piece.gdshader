// One material for all of a puzzle's Sprite2Ds, so that Godot draws them together.
// A sprite is not centred, and its region starts 4 × (id, role) pixels past its offset. That is all it says of itself.
shader_type canvas_item;

// Two texels for each piece, with 256 pieces to a row: its column and row in two bytes each, and its edge codes.
uniform sampler2D pieces : filter_nearest, repeat_disable;
uniform sampler2D picture : filter_linear_mipmap, repeat_disable;
uniform sampler2D flat_mask : filter_linear, repeat_disable;
uniform sampler2D tab_mask : filter_linear, repeat_disable;
uniform sampler2D blank_mask : filter_linear, repeat_disable;
uniform sampler2D distance_mask : filter_linear, repeat_disable;
uniform vec2 cell_size;
// The picture's UV at the puzzle's top left, and its change in a pixel.
uniform vec4 cover;
uniform float bevel = 0.8;
uniform float groove = 0.8;
uniform float light_angle = 135.0;
uniform float overlap = 1.0;
uniform float stroke_width = 0.0;
uniform vec4 stroke_color = vec4(0.0, 0.0, 0.0, 1.0);
uniform vec4 shadow_color = vec4(0.0, 0.0, 0.0, 0.5);
uniform vec4 glow_color = vec4(1.0, 0.76, 0.29, 1.0);

varying vec2 from_pivot;
varying vec2 piece_pivot;
varying vec4 piece_shape;
varying vec3 light_and_role;
varying vec4 tint;

#include "constants"
#define READ_MASK(mask, uv) textureLod(mask, uv, 0.0).rgb
const vec2 SPANS[THEMES] = { SPAN_LIST };

#include "viewport.gdshaderinc"

#include "core.glsl"

#include "fall.glsl"

#include "draw.glsl"

void vertex() {
    vec2 key = round((UV / TEXTURE_PIXEL_SIZE - VERTEX) / 4.0);
    ivec2 texel = ivec2(2 * (int(key.x) % 256), int(key.x) / 256);
    vec4 place = round(texelFetch(pieces, texel, 0) * 255.0);
    piece_pivot = (place.xz + 256.0 * place.yw + 0.5) * cell_size;
    piece_shape = round(texelFetch(pieces, texel + ivec2(1, 0), 0) * 255.0);
    vec2 on_table = vec2(cos(radians(light_angle)), -sin(radians(light_angle)));
    vec2 to_light = vec2(dot(normalize(MODEL_MATRIX[0].xy), on_table), dot(normalize(MODEL_MATRIX[1].xy), on_table));
    light_and_role = vec3(to_light, key.y);
    from_pivot = VERTEX;
    tint = COLOR;
    VERTEX -= to_light * jigsaw_fall(key.y);
}

void fragment() {
    COLOR = tint * jigsaw_onto_viewport(jigsaw_draw(from_pivot, piece_pivot, piece_shape, light_and_role.z, light_and_role.xy, dFdx(from_pivot)));
}
