using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    /// <summary>A pack in a Resources folder. Its puzzles share one material and one copy of the masks.</summary>
    public class JigsawPack
    {
#pragma warning disable 649 // JsonUtility assigns these fields.
        [Serializable] public class ListedLevel { public string name, file; public int pieces, featureless; }
        [Serializable] public class Puzzle { public string name, picture, thumbnail; public int width, height; public ListedLevel[] levels; }
        [Serializable] class Index { public JigsawLook look; public Puzzle[] puzzles; }
        [Serializable] class Tab { public float start, end; public float[] points; }
        [Serializable] class Tabs { public Tab[] tabs; }
        [Serializable] class AtlasPiece { public float[] center, rect, frame, shape; public int[] neighbors; public bool border; }
        [Serializable] class Level { public int width, height, columns, rows; public string edge_codes, atlas; public float[] atlas_size; public AtlasPiece[] pieces; }
#pragma warning restore 649

        readonly string folder;
        readonly Index index;
        readonly Tab[] tabs;
        readonly Material material;

        /// <param name="folder">The pack's path below Resources.</param>
        public JigsawPack(string folder)
        {
            this.folder = folder;
            index = Read<Index>("index.json");
            tabs = Read<Tabs>("runtime/tabs.json").tabs;
            material = JigsawCanvas.MakeMaterial(Load<Shader>("runtime/piece.shader"), index.look, mask => Load<Texture2D>("runtime/" + mask + ".png"));
        }

        public Puzzle[] Puzzles { get { return index.puzzles; } }

        /// <summary>Loads a file that the index names, such as a thumbnail.</summary>
        public T Load<T>(string file) where T : UnityEngine.Object
        {
            T asset = Resources.Load<T>(folder + "/" + file.Substring(0, file.LastIndexOf('.')));
            if (asset == null)
                throw new ArgumentException("There is no " + folder + "/" + file + " in a Resources folder.");
            return asset;
        }

        T Read<T>(string file)
        {
            return JsonUtility.FromJson<T>(Load<TextAsset>(file).text);
        }

        /// <summary>Makes the solved puzzle round the origin of `parent`, on a Canvas.</summary>
        /// <param name="picture">On the plain grid, any picture to cut in place of the puzzle's own.</param>
        public JigsawPiece[] Open(Puzzle puzzle, string levelName, Transform parent, Texture picture = null)
        {
            Level level = Read<Level>(puzzle.levels.First(listed => listed.name == levelName).file);
            if (level.columns > 0)
                return OpenGrid(level, parent, picture != null ? picture : Load<Texture2D>(puzzle.picture));
            if (picture != null)
                throw new ArgumentException("Only the plain grid takes another picture.");
            Texture atlas = Load<Texture2D>(level.atlas);
            return level.pieces.Select((facts, id) => OpenSprite(level, parent, atlas, facts, id)).ToArray();
        }

        static JigsawPiece OpenSprite(Level level, Transform parent, Texture atlas, AtlasPiece facts, int id)
        {
            Vector2 page = new Vector2(level.atlas_size[0], level.atlas_size[1]), size = new Vector2(facts.rect[2], facts.rect[3]);
            Vector2 corner = new Vector2(facts.frame[0], page.y - facts.frame[1] - size.y);
            RawImage image = JigsawCanvas.MakeImage(atlas, new Rect(corner / page, size / page), size);
            image.rectTransform.pivot = new Vector2(facts.center[0] - facts.rect[0], facts.rect[1] + size.y - facts.center[1]) / size;
            Vector2 home = new Vector2(facts.center[0] - level.width / 2f, level.height / 2f - facts.center[1]);
            JigsawPiece piece = JigsawCanvas.Place(image.gameObject, parent, id, home);
            piece.neighbors = facts.neighbors;
            piece.isBorder = facts.border;
            piece.outline = Points(facts.shape).ToArray();
            return piece;
        }

        JigsawPiece[] OpenGrid(Level level, Transform parent, Texture picture)
        {
            Vector2 size = new Vector2(level.width, level.height), cell = size / new Vector2(level.columns, level.rows);
            Vector2 covering = new Vector2(picture.width, picture.height) * Mathf.Max(size.x / picture.width, size.y / picture.height);
            byte[] allCodes = Convert.FromBase64String(level.edge_codes);
            JigsawPiece[] pieces = new JigsawPiece[level.columns * level.rows];
            for (int id = 0; id < pieces.Length; id++)
            {
                int[] codes = { allCodes[4 * id], allCodes[4 * id + 1], allCodes[4 * id + 2], allCodes[4 * id + 3] };
                Vector2 home = new Vector2(id % level.columns + 0.5f, level.rows - id / level.columns - 0.5f) * cell - size / 2f;
                Rect uv = new Rect((home - cell / 1.2f) / covering + Vector2.one / 2f, cell / 0.6f / covering);
                RawImage image = JigsawCanvas.MakeImage(picture, uv, cell / 0.6f);
                JigsawCanvas.Cut(image, material, index.look, codes);
                JigsawPiece piece = pieces[id] = JigsawCanvas.Place(image.gameObject, parent, id, home);
                piece.neighbors = new[] { id - level.columns, id + 1, id + level.columns, id - 1 }.Where((_, side) => codes[side] > 0).ToArray();
                piece.isBorder = codes.Contains(0);
                piece.outline = codes.SelectMany((code, side) => SideLine(code, side, cell)).ToArray();
            }
            return pieces;
        }

        /// <summary>The files have y down, and Unity has it up.</summary>
        static IEnumerable<Vector2> Points(float[] numbers)
        {
            return Enumerable.Range(0, numbers.Length / 2).Select(at => new Vector2(numbers[2 * at], -numbers[2 * at + 1]));
        }

        IEnumerable<Vector2> SideLine(int code, int side, Vector2 cell)
        {
            Vector2 extent = side % 2 == 0 ? cell : new Vector2(cell.y, cell.x);
            Tab tab = code == 0 ? new Tab { start = 0.5f, end = 0.5f, points = new float[] { 0, 0, 1, 0 } } : tabs[code % 100];
            float unit = Mathf.Min(cell.x, cell.y), middle = (tab.start + tab.end) / 2f;
            IEnumerable<Vector2> line = Points(tab.points).Select(point =>
            {
                float before = Mathf.Min(point.x / tab.start, 1f), after = Mathf.Min((1f - point.x) / (1f - tab.end), 1f);
                float share = middle * before * (2f - before) + (1f - middle) * (1f - after) * (1f - after);
                return point * unit + Vector2.right * (share * (extent.x - unit) - extent.x / 2f);
            });
            // A blank is its tab, turned about the middle of the side.
            if (code >= 200)
                line = line.Select(point => -point).Reverse();
            Quaternion turn = Quaternion.Euler(0f, 0f, -90f * side);
            return line.Skip(1).Select(point => (Vector2)(turn * (Vector3)(point + Vector2.up * (extent.y / 2f))));
        }
    }
}
