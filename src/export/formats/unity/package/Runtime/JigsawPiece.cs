using System.Linq;
using UnityEngine;

namespace JigsawBake
{
    /// <summary>What a game needs to know of one piece to snap it. On a Canvas, only its true shape takes clicks.</summary>
    public class JigsawPiece : MonoBehaviour, ICanvasRaycastFilter
    {
        public int id;
        public int[] neighbors;
        public bool isBorder;

        /// <summary>The piece's local position in the solved puzzle.</summary>
        public Vector2 home;

        /// <summary>Pixels from its pivot, with y up.</summary>
        public Vector2[] outline;

        public bool Holds(Vector2 point)
        {
            bool inside = false;
            for (int to = 0, last = outline.Length - 1; to < outline.Length; last = to++)
            {
                Vector2 a = outline[last], b = outline[to];
                if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
                    inside = !inside;
            }
            return inside;
        }

        /// <summary>Unity asks this for the graphics below a piece too, so a piece that is parented to it counts.</summary>
        public bool IsRaycastLocationValid(Vector2 screenPoint, Camera eventCamera)
        {
            return GetComponentsInChildren<JigsawPiece>().Any(piece => piece.IsUnder(screenPoint, eventCamera));
        }

        bool IsUnder(Vector2 screenPoint, Camera eventCamera)
        {
            Vector2 local;
            return RectTransformUtility.ScreenPointToLocalPointInRectangle((RectTransform)transform, screenPoint, eventCamera, out local)
                && Holds(local);
        }
    }
}
