using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace JigsawBake
{
    /// <summary>The pieces of one opened level. Each frame it finds which are joined, and has each group drawn as one body.</summary>
    public class JigsawPile : MonoBehaviour
    {
        /// <summary>From 0 to 1, a shine crosses the puzzle and takes its seams away.</summary>
        [Range(0f, 1f)] public float finish;
        public bool shadows = true;

        /// <summary>In pixels.</summary>
        public float cellSize;

        internal JigsawPack.Die die;
        internal Texture page, ownPicture;
        internal Material material;
        /// <summary>One texel of the die, in a piece's own space.</summary>
        internal Vector2 xAxis, yAxis;

        // Pieces are joined while they lie this near to how they do in the picture: in cells, at least in pixels, and in degrees.
        const float Near = 0.015f, LeastNear = 0.75f, Parallel = 0.6f;

        JigsawCard[] cards = new JigsawCard[0];
        bool[] taken;
        readonly List<JigsawCard> group = new List<JigsawCard>();

        internal Vector2 FromDie(float x, float y)
        {
            return xAxis * x + yAxis * y;
        }

        internal JigsawPiece[] Deal()
        {
            cards = die.pieces.Select(MakeCard).ToArray();
            taken = new bool[cards.Length];
            return cards.Select(card => card.piece).ToArray();
        }

        JigsawCard MakeCard(JigsawPack.DiePiece facts, int id)
        {
            JigsawCard card = new GameObject("", typeof(RectTransform)).AddComponent<JigsawCard>();
            Vector2 home = FromDie(facts.center[0] - die.width / 2f, facts.center[1] - die.height / 2f);
            card.pile = this;
            card.material = material;
            card.piece = JigsawCanvas.Place(card.gameObject, transform, id, home);
            card.piece.neighbors = facts.neighbors;
            card.piece.isBorder = facts.border;
            card.piece.outline = Enumerable.Range(0, facts.shape.Length / 2).Select(at => FromDie(facts.shape[2 * at], facts.shape[2 * at + 1])).ToArray();
            Vector2 from = FromDie(facts.face[0] - facts.center[0], facts.face[1] - facts.center[1]), to = from + FromDie(facts.face[2], facts.face[3]);
            card.rectTransform.sizeDelta = Vector2.Max(from, to) - Vector2.Min(from, to);
            card.rectTransform.pivot = -Vector2.Min(from, to) / card.rectTransform.sizeDelta;
            card.transform.localPosition = home;
            return card;
        }

        void LateUpdate()
        {
            if (material)
                material.SetFloat("finish", finish);
            for (int id = 0; id < cards.Length; id++)
                taken[id] = !cards[id] || !cards[id].isActiveAndEnabled;
            for (int first = 0; first < cards.Length; first++)
            {
                if (taken[first])
                    continue;
                Gather(first);
                JigsawCard lowest = group[0];
                foreach (JigsawCard card in group)
                    if (card.transform.GetSiblingIndex() < lowest.transform.GetSiblingIndex())
                        lowest = card;
                bool glows = group.Exists(card => card.selected);
                foreach (JigsawCard card in group)
                    card.Show(group, lowest, glows);
            }
        }

        void Gather(int first)
        {
            group.Clear();
            group.Add(cards[first]);
            taken[first] = true;
            for (int visited = 0; visited < group.Count; visited++)
                foreach (int id in group[visited].piece.neighbors)
                    if (!taken[id] && IsJoined(group[visited], cards[id]))
                    {
                        taken[id] = true;
                        group.Add(cards[id]);
                    }
        }

        bool IsJoined(JigsawCard card, JigsawCard other)
        {
            Vector2 seen = card.transform.InverseTransformPoint(other.transform.position);
            return card.lifted == other.lifted && card.transform.parent == other.transform.parent
                && Vector2.Distance(seen, other.piece.home - card.piece.home) < Mathf.Max(Near * cellSize, LeastNear)
                && Quaternion.Angle(card.transform.rotation, other.transform.rotation) < Parallel;
        }

        void OnDestroy()
        {
            foreach (JigsawCard card in cards.Where(card => card))
                Destroy(card.gameObject);
            Destroy(material);
            Destroy(page);
            Destroy(ownPicture);
        }
    }
}
