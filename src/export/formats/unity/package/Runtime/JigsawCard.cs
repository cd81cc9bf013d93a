using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    /// <summary>Draws one piece of a pack on a Canvas. The lowest piece of a group draws all that lies under its faces.</summary>
    [RequireComponent(typeof(CanvasRenderer))]
    public class JigsawCard : MaskableGraphic
    {
        /// <summary>A lifted piece's shadow falls further, and a selected one glows.</summary>
        public bool lifted, selected;

        internal JigsawPile pile;
        internal JigsawPiece piece;

        // What a quad draws. The shader goes by these numbers.
        const int Face = 0, Wall = 1, Shadow = 2, LiftedShadow = 3, Glow = 4, Nothing = -1;
        const float HaloStep = (float)HALO_STEP;
        // A Canvas takes no mesh of 65,000 vertices, and each member needs up to twelve.
        const int MostCarried = 5400;

        readonly List<JigsawCard> carried = new List<JigsawCard>();
        JigsawCard lowest;
        int shadow = Nothing, glow = Nothing;
        Vector4 axes;
        float finish;

        /// <summary>The pieces that it is joined to, and itself.</summary>
        public IReadOnlyList<JigsawCard> Group { get { return lowest ? lowest.carried : carried; } }

        public override Texture mainTexture { get { return pile ? pile.page : null; } }

        internal void Show(List<JigsawCard> members, JigsawCard lowestMember, bool glows)
        {
            lowest = lowestMember;
            List<JigsawCard> group = lowest == this ? members : null;
            if (!canvas)
                return;
            const AdditionalCanvasShaderChannels channels = AdditionalCanvasShaderChannels.TexCoord1 | AdditionalCanvasShaderChannels.TexCoord2;
            if ((canvas.additionalShaderChannels & channels) != channels)
                canvas.additionalShaderChannels |= channels;
            // Under a Mask, this is a copy of the pile's material.
            if (finish != pile.finish)
                materialForRendering.SetFloat("finish", finish = pile.finish);

            Vector2 x = OnCanvas(pile.xAxis), y = OnCanvas(pile.yAxis);
            Vector4 newAxes = new Vector4(x.x, x.y, y.x, y.y);
            int newShadow = !pile.shadows ? Nothing : lifted ? LiftedShadow : Shadow, newGlow = glows ? Glow : Nothing;
            if (axes == newAxes && shadow == newShadow && glow == newGlow && (group == null ? carried.Count == 0 : carried.SequenceEqual(group)))
                return;
            axes = newAxes;
            shadow = newShadow;
            glow = newGlow;
            carried.Clear();
            if (group != null)
                carried.AddRange(group);
            SetVerticesDirty();
        }

        /// <summary>Its group may show where it does not.</summary>
        public override void Cull(Rect clipRect, bool validRect)
        {
            base.Cull(carried.Count > 1 ? new Rect(-1e9f, -1e9f, 2e9f, 2e9f) : clipRect, validRect);
        }

        Vector2 OnCanvas(Vector2 local)
        {
            return canvas.rootCanvas.transform.InverseTransformVector(transform.TransformVector(local));
        }

        protected override void OnPopulateMesh(VertexHelper mesh)
        {
            mesh.Clear();
            if (!pile)
                return;
            foreach (int role in new[] { shadow, glow, Wall }.Where(role => role != Nothing))
                foreach (JigsawCard member in carried.Take(MostCarried))
                    AddQuad(mesh, member.piece.id, role);
            AddQuad(mesh, piece.id, Face);
        }

        void AddQuad(VertexHelper mesh, int id, int role)
        {
            float[] quad = role <= Wall ? pile.die.pieces[id].face : pile.die.pieces[id].halo, center = pile.die.pieces[piece.id].center;
            float step = role <= Wall ? 1f : HaloStep;
            int first = mesh.currentVertCount;
            for (int corner = 0; corner < 4; corner++)
            {
                float across = quad[2] * (corner % 2), down = quad[3] * (corner / 2);
                UIVertex vertex = UIVertex.simpleVert;
                vertex.color = color;
                vertex.position = pile.FromDie(quad[0] + across - center[0], quad[1] + down - center[1]);
                vertex.uv0 = new Vector4(quad[0] + across, quad[1] + down, quad[4] + across / step, quad[5] + down / step);
                vertex.uv1 = axes;
                vertex.uv2 = new Vector2(role, 0f);
                mesh.AddVert(vertex);
            }
            mesh.AddTriangle(first, first + 1, first + 2);
            mesh.AddTriangle(first + 2, first + 1, first + 3);
        }
    }
}
