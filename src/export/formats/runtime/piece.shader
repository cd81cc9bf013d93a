// For a UGUI RawImage with JigsawMeshEffect. The masks need sRGB and compression off.
Shader "jigsaw-bake/Piece"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "white" {}
        flat_mask ("Flat", 2D) = "white" {}
        tab_mask ("Tabs", 2D) = "white" {}
        blank_mask ("Blanks", 2D) = "white" {}
        distance_mask ("Distances", 2D) = "white" {}
        bevel ("Bevel", Float) = 0.8
        groove ("Groove", Range(0, 1)) = 0.8
        overlap ("Overlap", Float) = 1
        stroke_width ("Stroke width", Float) = 0
        stroke_color ("Stroke colour (sRGB)", Vector) = (0, 0, 0, 1)
#include "canvas.shader"

sampler2D flat_mask;
sampler2D tab_mask;
sampler2D blank_mask;
sampler2D distance_mask;
float4 _MainTex_TexelSize;
float bevel;
float groove;
float overlap;
float stroke_width;
float4 stroke_color;

#include "constants"
#define READ_MASK(mask, uv) tex2Dlod(mask, float4((uv).x, 1.0 - (uv).y, 0.0, 0.0)).rgb
static const vec2 SPANS[THEMES] = { SPAN_LIST };

#include "core.glsl"

struct Vertex
{
    float4 position : POSITION;
    float4 tint : COLOR;
    float2 uv : TEXCOORD0;
    float4 uv_rect : TEXCOORD1;
    float4 codes : TEXCOORD2;
    float2 light : TEXCOORD3;
};

struct Piece
{
    float4 on_screen : SV_POSITION;
    float4 tint : COLOR;
    float2 uv : TEXCOORD0;
    float4 uv_rect : TEXCOORD1;
    float4 codes : TEXCOORD2;
    float2 light : TEXCOORD3;
    float2 on_canvas : TEXCOORD4;
};

Piece place(Vertex given)
{
    Piece piece;
    piece.on_screen = UnityObjectToClipPos(given.position.xyz);
    piece.tint = given.tint;
    piece.uv = given.uv;
    piece.uv_rect = given.uv_rect;
    piece.codes = given.codes;
    piece.light = given.light;
    piece.on_canvas = given.position.xy;
    return piece;
}

float4 paint(Piece piece) : SV_Target
{
    float4 color = jigsaw_to_srgb(tex2D(_MainTex, piece.uv));
    float2 corner = (piece.uv - piece.uv_rect.xy) / piece.uv_rect.zw;
    corner.y = 1.0 - corner.y;
    float2 pixels = piece.uv_rect.zw * _MainTex_TexelSize.zw;
    color = jigsaw_piece(color, corner, pixels, piece.codes, float2(piece.light.x, -piece.light.y), ddx(corner));
    return jigsaw_onto_canvas(color, piece.on_canvas) * piece.tint;
}
ENDCG
        }
    }
}
