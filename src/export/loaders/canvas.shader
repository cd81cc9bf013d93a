        // Set by a Mask above the piece.
        [HideInInspector] _StencilComp ("", Float) = 8
        [HideInInspector] _Stencil ("", Float) = 0
        [HideInInspector] _StencilOp ("", Float) = 0
        [HideInInspector] _StencilWriteMask ("", Float) = 255
        [HideInInspector] _StencilReadMask ("", Float) = 255
        [HideInInspector] _ColorMask ("", Float) = 15
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }
        Stencil
        {
            Ref [_Stencil]
            Comp [_StencilComp]
            Pass [_StencilOp]
            ReadMask [_StencilReadMask]
            WriteMask [_StencilWriteMask]
        }
        ColorMask [_ColorMask]
        Cull Off
        ZWrite Off
        ZTest [unity_GUIZTestMode]
        Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
        Pass
        {
CGPROGRAM
#pragma target 3.5
#pragma vertex place
#pragma fragment paint
#pragma multi_compile_local _ UNITY_UI_CLIP_RECT
#include "UnityCG.cginc"

#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mix lerp

sampler2D _MainTex;
float4 _ClipRect;

// Our shaders work in sRGB, whatever the project's colour space is.
float4 jigsaw_to_srgb(float4 color)
{
#ifndef UNITY_COLORSPACE_GAMMA
    color.rgb = float3(LinearToGammaSpaceExact(color.r), LinearToGammaSpaceExact(color.g), LinearToGammaSpaceExact(color.b));
#endif
    return color;
}

float4 jigsaw_onto_canvas(float4 color, float2 on_canvas)
{
#ifndef UNITY_COLORSPACE_GAMMA
    color.rgb = float3(GammaToLinearSpaceExact(color.r), GammaToLinearSpaceExact(color.g), GammaToLinearSpaceExact(color.b));
#endif
#ifdef UNITY_UI_CLIP_RECT
    float2 within = step(_ClipRect.xy, on_canvas) * step(on_canvas, _ClipRect.zw);
    color.a *= within.x * within.y;
#endif
    return color;
}
