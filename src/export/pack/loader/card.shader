// For the JigsawCard of a pack's piece. The die's page needs sRGB and compression off.
Shader "jigsaw-bake/Card"
{
    Properties
    {
        _MainTex ("Die", 2D) = "black" {}
        picture ("Picture", 2D) = "white" {}
        thickness ("Thickness", Range(0, 0.06)) = 0.05
        finish ("Finish", Range(0, 1)) = 0
        wall_color ("Wall colour (sRGB)", Vector) = (0.72, 0.65, 0.54, 1)
        shadow_color ("Shadow colour (sRGB)", Vector) = (0, 0, 0, 0.5)
        glow_color ("Glow colour (sRGB)", Vector) = (1, 0.76, 0.29, 1)
        // A Mask copies only what is listed here.
        [HideInInspector] die ("", Vector) = (1, 1, 1, 1)
        [HideInInspector] page_size ("", Vector) = (1, 1, 0, 0)
        [HideInInspector] cover ("", Vector) = (0, 0, 1, 1)
        [HideInInspector] turned ("", Float) = 0
        [HideInInspector] cell_size ("", Float) = 1
        [HideInInspector] bevel ("", Float) = 0.8
        [HideInInspector] bevel_width ("", Float) = 0.05
        [HideInInspector] groove ("", Float) = 0.8
        [HideInInspector] light_angle ("", Float) = 135
        [HideInInspector] overlap ("", Float) = 1
        [HideInInspector] stroke_width ("", Float) = 0
        [HideInInspector] stroke_color ("", Vector) = (0, 0, 0, 1)
        [HideInInspector] background ("", Vector) = (1, 1, 1, 1)
#include "canvas.shader"

sampler2D picture;
float thickness;
float finish;
float4 wall_color;
float4 shadow_color;
float4 glow_color;
#include "uniforms.glsl"

#define READ_PAGE(uv) tex2Dlod(_MainTex, float4((uv).x, 1.0 - (uv).y, 0.0, 0.0)).r
#define READ_PICTURE(uv) jigsaw_to_srgb(tex2D(picture, float2((uv).x, 1.0 - (uv).y)))
#define READ_SMALL_PICTURE(uv) jigsaw_to_srgb(tex2Dlod(picture, float4((uv).x, 1.0 - (uv).y, 0.0, 2.0)))
#include "place.glsl"

#include "card.glsl"

struct Vertex
{
    float4 position : POSITION;
    float4 tint : COLOR;
    float4 places : TEXCOORD0;
    // The die's x and y axes on the Canvas, which has y up.
    float4 axes : TEXCOORD1;
    float2 role : TEXCOORD2;
};

struct Quad
{
    float4 on_screen : SV_POSITION;
    float4 tint : COLOR;
    float4 places : TEXCOORD0;
    float4 bearings : TEXCOORD1;
    float3 on_canvas_and_role : TEXCOORD2;
};

Quad place(Vertex given)
{
    Quad quad;
    quad.bearings = jigsaw_bearings(given.axes.xy * float2(1.0, -1.0), given.axes.zw * float2(1.0, -1.0));
    float2 fall = jigsaw_fall(given.role.x, quad.bearings);
    float2 on_canvas = given.position.xy + given.axes.xy * fall.x + given.axes.zw * fall.y;
    quad.on_screen = UnityObjectToClipPos(float3(on_canvas, given.position.z));
    quad.tint = given.tint;
    quad.places = given.places;
    quad.on_canvas_and_role = float3(on_canvas, given.role.x);
    return quad;
}

float4 paint(Quad quad) : SV_Target
{
    float4 color = jigsaw_card(quad.places.xy, quad.places.zw, quad.on_canvas_and_role.z, quad.bearings, ddx(quad.places.xy));
    return jigsaw_onto_canvas(color, quad.on_canvas_and_role.xy) * quad.tint;
}
ENDCG
        }
    }
}
