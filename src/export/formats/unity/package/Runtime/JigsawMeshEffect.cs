using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    /// <summary>Makes a RawImage with the jigsaw material draw one piece. Its uvRect is the piece's UV rect.</summary>
    [RequireComponent(typeof(RawImage))]
    public class JigsawMeshEffect : BaseMeshEffect
    {
        /// <summary>Top, right, bottom and left.</summary>
        public Vector4 edgeCodes;

        /// <summary>Degrees counter-clockwise from the right of the screen.</summary>
        public float lightAngle = 135f;

        Vector2 meshLight;

        Vector2 LocalLight()
        {
            Vector3 onCanvas = Quaternion.Euler(0f, 0f, lightAngle) * Vector3.right;
            Vector3 inWorld = graphic.canvas ? graphic.canvas.transform.TransformDirection(onCanvas) : onCanvas;
            return transform.InverseTransformDirection(inWorld);
        }

        void LateUpdate()
        {
            const AdditionalCanvasShaderChannels channels = AdditionalCanvasShaderChannels.TexCoord1
                | AdditionalCanvasShaderChannels.TexCoord2 | AdditionalCanvasShaderChannels.TexCoord3;
            Canvas canvas = graphic.canvas;
            if (canvas && (canvas.additionalShaderChannels & channels) != channels)
                canvas.additionalShaderChannels |= channels;
            if (LocalLight() != meshLight)
                graphic.SetVerticesDirty();
        }

        public override void ModifyMesh(VertexHelper mesh)
        {
            if (!IsActive())
                return;
            Rect uv = ((RawImage)graphic).uvRect;
            meshLight = LocalLight();
            UIVertex vertex = new UIVertex();
            for (int index = 0; index < mesh.currentVertCount; index++)
            {
                mesh.PopulateUIVertex(ref vertex, index);
                vertex.uv1 = new Vector4(uv.x, uv.y, uv.width, uv.height);
                // Not the vertex colour, which a linear-colour project converts.
                vertex.uv2 = edgeCodes;
                vertex.uv3 = meshLight;
                mesh.SetUIVertex(vertex, index);
            }
        }
    }
}
