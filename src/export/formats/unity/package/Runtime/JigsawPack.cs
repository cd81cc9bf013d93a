using System;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

namespace JigsawBake
{
    /// <summary>A pack in a Resources folder, or anywhere else.</summary>
    public class JigsawPack
    {
#pragma warning disable 649 // JsonUtility assigns these fields.
        [Serializable] public class Info { public string title, credit; public string[] tags; }
        [Serializable] public class ListedLevel { public string name, cut, file, picture; public int pieces, featureless; public float[] rect; public bool turned; }
        [Serializable] public class Puzzle { public string name, picture, thumbnail; public int width, height; public Info info; public ListedLevel[] levels; }
        [Serializable] public class DiePiece { public float[] center, face, halo, shape; public int[] neighbors; public bool border; }
        [Serializable] public class Die { public string name, cut, file, page; public float width, height, cell_size, range, bevel_width; public bool turns; public float[] page_size; public DiePiece[] pieces; }
        [Serializable] class Index { public int format; public JigsawLook look; public Die[] dies; public Puzzle[] puzzles; }
#pragma warning restore 649

        /// <summary>How a die lies on a picture. The size is in pixels, and the cover in fractions from the top left.</summary>
        struct Layout { public string file; public bool turned; public Vector2 size; public Rect cover; }

        readonly Func<string, byte[]> read;
        readonly Index index;

        /// <param name="folder">The pack's path below Resources.</param>
        public JigsawPack(string folder) : this(file => FromResources(folder + "/" + file)) { }

        /// <param name="read">Gives a file by its name in the pack, as from a folder that the game has downloaded.</param>
        public JigsawPack(Func<string, byte[]> read)
        {
            this.read = read;
            index = Read<Index>("index.json");
            if (index.format != 2)
                throw new ArgumentException("The pack has format " + index.format + ". Bake it again.");
        }

        public Puzzle[] Puzzles { get { return index.puzzles; } }

        /// <summary>Makes a texture of an image that the index names, such as a thumbnail. Destroy it when you are done.</summary>
        public Texture2D LoadImage(string file, bool isData = false)
        {
            Texture2D texture = new Texture2D(2, 2, TextureFormat.RGBA32, !isData, isData) { wrapMode = TextureWrapMode.Clamp };
            if (!texture.LoadImage(read(file), true))
                throw new ArgumentException(file + " is no JPEG or PNG. Bake the pack with --export unity.");
            return texture;
        }

        static byte[] FromResources(string file)
        {
            TextAsset asset = Resources.Load<TextAsset>(file.Substring(0, file.LastIndexOf('.')));
            if (asset == null)
                throw new ArgumentException("There is no " + file + " in a Resources folder.");
            byte[] bytes = asset.bytes;
            Resources.UnloadAsset(asset);
            return bytes;
        }

        T Read<T>(string file)
        {
            return JsonUtility.FromJson<T>(Encoding.UTF8.GetString(read(file)));
        }

        /// <summary>Makes the solved puzzle round the origin of `parent`, on a Canvas. That gets a JigsawPile, in place of any that it had.</summary>
        /// <param name="picture">Any picture in place of the puzzle's own. It takes the die that is nearest in its proportions.</param>
        /// <param name="cut">By default, the first that has the level.</param>
        /// <param name="focus">What a crop of that picture keeps, in fractions from its top left.</param>
        public JigsawPiece[] Open(Puzzle puzzle, string levelName, Transform parent, Texture picture = null, string cut = null, Vector2? focus = null)
        {
            ListedLevel level = puzzle.levels.FirstOrDefault(listed => listed.name == levelName && listed.cut == (cut ?? listed.cut));
            if (level == null)
                throw new ArgumentException("The puzzle " + puzzle.name + " has no level " + levelName + " of that cut.");
            Layout layout = Baked(puzzle, level);
            Texture own = null;
            if (picture != null)
                layout = Nearest(layout, level, new Vector2(picture.width, picture.height), focus ?? Vector2.one / 2f);
            else
                picture = own = LoadImage(string.IsNullOrEmpty(level.picture) ? puzzle.picture : level.picture);

            Die die = Read<Die>(layout.file);
            Vector2 scale = layout.size / (layout.turned ? new Vector2(die.height, die.width) : new Vector2(die.width, die.height));
            foreach (JigsawPile old in parent.GetComponents<JigsawPile>())
                UnityEngine.Object.Destroy(old);
            JigsawPile pile = parent.gameObject.AddComponent<JigsawPile>();
            pile.die = die;
            pile.page = LoadImage(die.page, true);
            pile.ownPicture = own;
            pile.cellSize = die.cell_size * Mathf.Sqrt(scale.x * scale.y);
            // The files have y down, and Unity has it up.
            pile.xAxis = layout.turned ? new Vector2(0f, -scale.y) : new Vector2(scale.x, 0f);
            pile.yAxis = layout.turned ? new Vector2(-scale.x, 0f) : new Vector2(0f, -scale.y);
            pile.material = MakeMaterial(die, layout, picture, pile.cellSize);
            return pile.Deal();
        }

        static Layout Baked(Puzzle puzzle, ListedLevel level)
        {
            Vector2 whole = new Vector2(puzzle.width, puzzle.height);
            float[] part = level.rect;
            Rect rect = part != null && part.Length == 4 ? new Rect(part[0], part[1], part[2], part[3]) : new Rect(Vector2.zero, whole);
            Rect cover = string.IsNullOrEmpty(level.picture) ? new Rect(rect.position / whole, rect.size / whole) : new Rect(0f, 0f, 1f, 1f);
            return new Layout { file = level.file, turned = level.turned, size = rect.size, cover = cover };
        }

        Layout Nearest(Layout layout, ListedLevel level, Vector2 picture, Vector2 focus)
        {
            float longest = Mathf.Max(layout.size.x, layout.size.y), least = float.MaxValue;
            // Two commands may give one name to different cuts. Each has a folder of its own.
            Die[] alike = index.dies.Where(listed => listed.name == level.name && listed.cut == level.cut).ToArray();
            Die first = alike.FirstOrDefault(listed => listed.file == level.file) ?? alike.FirstOrDefault();
            foreach (Die die in alike.Where(listed => Path.GetDirectoryName(listed.file) == Path.GetDirectoryName(first.file)))
                foreach (bool turned in die.turns ? new[] { false, true } : new[] { false })
                {
                    Vector2 sides = turned ? new Vector2(die.height, die.width) : new Vector2(die.width, die.height);
                    float misfit = Mathf.Abs(Mathf.Log(sides.x * picture.y / (sides.y * picture.x)));
                    if (misfit >= least)
                        continue;
                    least = misfit;
                    layout = new Layout { file = die.file, turned = turned, size = sides * longest / Mathf.Max(sides.x, sides.y) };
                }
            float wider = layout.size.x * picture.y / (layout.size.y * picture.x);
            Vector2 share = Vector2.Min(new Vector2(wider, 1f / wider), Vector2.one);
            layout.cover = new Rect(Vector2.Min(Vector2.Max(focus - share / 2f, Vector2.zero), Vector2.one - share), share);
            return layout;
        }

        Material MakeMaterial(Die die, Layout layout, Texture picture, float cellSize)
        {
            Material material = JigsawCanvas.MakeMaterial(Resources.Load<Shader>("JigsawCard"), index.look);
            Color background;
            ColorUtility.TryParseHtmlString(index.look.background, out background);
            material.SetVector("background", background);
            material.SetTexture("picture", picture);
            material.SetVector("die", new Vector4(die.width, die.height, die.cell_size, die.range));
            material.SetVector("page_size", new Vector2(die.page_size[0], die.page_size[1]));
            material.SetVector("cover", new Vector4(layout.cover.x, layout.cover.y, layout.cover.width, layout.cover.height));
            material.SetFloat("turned", layout.turned ? 1f : 0f);
            material.SetFloat("cell_size", cellSize);
            material.SetFloat("bevel_width", die.bevel_width);
            material.SetFloat("light_angle", index.look.light);
            return material;
        }
    }
}
