// One material for all of a puzzle's pieces, so that Godot draws them together.
// A quad's corners are points of the die, and its UV is on the page, moved right by twice its role.
shader_type canvas_item;

uniform sampler2D picture : filter_linear_mipmap, repeat_disable;
uniform sampler2D page : filter_linear, repeat_disable;
uniform float thickness = 0.05;
uniform float finish = 0.0;
uniform vec4 wall_color = vec4(0.72, 0.65, 0.54, 1.0);
uniform vec4 shadow_color = vec4(0.0, 0.0, 0.0, 0.5);
uniform vec4 glow_color = vec4(1.0, 0.76, 0.29, 1.0);
#include "uniforms.glsl"

varying vec4 places;
varying vec4 quad_bearings;
varying float quad_role;
varying vec4 tint;

#define READ_PAGE(uv) textureLod(page, uv, 0.0).r
#define READ_PICTURE(uv) texture(picture, uv)
#define READ_SMALL_PICTURE(uv) textureLod(picture, uv, 2.0)
#include "viewport.gdshaderinc"

#include "place.glsl"

#include "card.glsl"

void vertex() {
    quad_role = floor(UV.x / 2.0 + 0.25);
    places = vec4(VERTEX, (UV - vec2(2.0 * quad_role, 0.0)) * page_size);
    mat4 onto_screen = CANVAS_MATRIX * MODEL_MATRIX;
    quad_bearings = jigsaw_bearings(onto_screen[0].xy, onto_screen[1].xy);
    tint = COLOR;
    VERTEX += jigsaw_fall(quad_role, quad_bearings);
}

void fragment() {
    COLOR = tint * jigsaw_onto_viewport(jigsaw_card(places.xy, places.zw, quad_role, quad_bearings, dFdx(places.xy)));
}
