#version 300 es
precision highp float;
precision highp sampler2D;

uniform sampler2D picture;
uniform sampler2D page;
uniform float thickness;
uniform float finish;
uniform vec4 wall_color;
uniform vec4 shadow_color;
uniform vec4 glow_color;
#include "uniforms.glsl"

in vec4 places;
in vec4 bearings;
in float role;
out vec4 result;

#define READ_PAGE(uv) textureLod(page, uv, 0.0).r
#define READ_PICTURE(uv) texture(picture, uv)
#define READ_SMALL_PICTURE(uv) textureLod(picture, uv, 2.0)
#include "card.glsl"

void main() {
    result = jigsaw_card(places.xy, places.zw, role, bearings, dFdx(places.xy));
}
