using UnityEngine;

namespace JigsawBake
{
    /// <summary>What a game needs to know of one piece to snap it.</summary>
    public class JigsawPiece : MonoBehaviour
    {
        public int id;
        public int[] neighbors;

        /// <summary>The piece's local position in the solved puzzle.</summary>
        public Vector2 home;
    }
}
