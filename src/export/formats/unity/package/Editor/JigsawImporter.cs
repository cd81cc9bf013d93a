using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    /// <summary>Turns puzzle.jigsaw into sprites and a prefab of the solved puzzle.</summary>
    [ScriptedImporter(2, "jigsaw", 1000)]
    public class JigsawImporter : ScriptedImporter
    {
        public float pixelsPerUnit = 100f;

#pragma warning disable 649 // JsonUtility assigns these fields.
        [Serializable] class Box { public float x, y, width, height; }
        [Serializable] class RuntimeFiles { public string picture; }
        [Serializable] class PieceImage { public string layer, file; public int texture_width; public Box frame; public Vector2 pivot; }

        [Serializable]
        class Piece
        {
            public int id;
            public bool border;
            public Vector2 center;
            public Box uv;
            public int[] edge_codes, neighbors;
            public Vector2[] outline;
            public PieceImage[] images;
        }

        [Serializable]
        class Puzzle
        {
            public Box picture;
            public JigsawLook look;
            public string shader;
            public RuntimeFiles runtime;
            public Piece[] pieces;
        }
#pragma warning restore 649

        AssetImportContext context;

        public override void OnImportAsset(AssetImportContext importing)
        {
            context = importing;
            Puzzle puzzle = JsonUtility.FromJson<Puzzle>(File.ReadAllText(context.assetPath));
            // A bake with the run-time shader and no sprites becomes a UGUI prefab.
            bool hasSprites = puzzle.pieces[0].images.Length > 0;
            Material material = puzzle.shader == "" ? null : MakeMaterial(puzzle);
            GameObject root = hasSprites ? new GameObject("Puzzle") : new GameObject("Puzzle", typeof(RectTransform));
            foreach (Piece piece in puzzle.pieces)
            {
                GameObject node = hasSprites ? MakeSpritePiece(piece) : MakeShaderPiece(puzzle, piece, material);
                Vector2 fromMiddle = piece.center - new Vector2(puzzle.picture.width, puzzle.picture.height) / 2f;
                JigsawPiece facts = JigsawCanvas.Place(node, root.transform, piece.id, hasSprites ? fromMiddle / pixelsPerUnit : fromMiddle);
                facts.neighbors = piece.neighbors;
                facts.isBorder = piece.border;
                facts.outline = piece.outline;
            }
            context.AddObjectToAsset("puzzle", root);
            context.SetMainObject(root);
        }

        /// <summary>An asset that Unity has imported itself, so that it is stored once and compressed for each platform.</summary>
        T Load<T>(string file) where T : UnityEngine.Object
        {
            string path = Path.GetDirectoryName(context.assetPath).Replace('\\', '/') + "/" + file;
            context.DependsOnArtifact(path);
            return AssetDatabase.LoadAssetAtPath<T>(path);
        }

        Sprite MakeSprite(Piece piece, PieceImage image)
        {
            SecondarySpriteTexture[] normals = piece.images
                .Where(other => image.layer == "sprite" && other.layer == "normal")
                .Select(other => new SecondarySpriteTexture { name = "_NormalMap", texture = Load<Texture2D>(other.file) })
                .ToArray();
            Texture2D texture = Load<Texture2D>(image.file);
            // A platform's size limit may have shrunk it.
            float scale = (float)texture.width / image.texture_width;
            Rect frame = new Rect(image.frame.x, image.frame.y, image.frame.width, image.frame.height);
            Rect scaled = Rect.MinMaxRect(frame.xMin * scale, frame.yMin * scale,
                Mathf.Min(frame.xMax * scale, texture.width), Mathf.Min(frame.yMax * scale, texture.height));
            Sprite sprite = Sprite.Create(texture, scaled, image.pivot / frame.size, pixelsPerUnit * scale,
                0, SpriteMeshType.FullRect, Vector4.zero, false, normals);
            sprite.name = image.layer + piece.id.ToString("D4");
            if (image.layer == "sprite")
                sprite.OverridePhysicsShape(new[] { piece.outline.Select(point => (point + image.pivot) * scale).ToArray() });
            context.AddObjectToAsset(sprite.name, sprite);
            return sprite;
        }

        GameObject MakeSpritePiece(Piece piece)
        {
            GameObject node = new GameObject();
            foreach (PieceImage image in piece.images)
            {
                Sprite sprite = MakeSprite(piece, image);
                if (image.layer == "sprite")
                    node.AddComponent<SpriteRenderer>().sprite = sprite;
                if (image.layer != "shadow")
                    continue;
                SpriteRenderer shadow = new GameObject("Shadow").AddComponent<SpriteRenderer>();
                shadow.sprite = sprite;
                shadow.sortingOrder = -1;
                shadow.transform.SetParent(node.transform, false);
            }
            node.AddComponent<PolygonCollider2D>().points = piece.outline.Select(point => point / pixelsPerUnit).ToArray();
            return node;
        }

        Material MakeMaterial(Puzzle puzzle)
        {
            Material material = JigsawCanvas.MakeMaterial(Load<Shader>(puzzle.shader), puzzle.look, mask => Load<Texture2D>("runtime/" + mask + ".png"));
            material.mainTexture = Load<Texture2D>(puzzle.runtime.picture);
            context.AddObjectToAsset("material", material);
            return material;
        }

        static GameObject MakeShaderPiece(Puzzle puzzle, Piece piece, Material material)
        {
            Rect uv = new Rect(piece.uv.x, piece.uv.y, piece.uv.width, piece.uv.height);
            RawImage image = JigsawCanvas.MakeImage(material.mainTexture, uv, uv.size * new Vector2(puzzle.picture.width, puzzle.picture.height));
            JigsawCanvas.Cut(image, material, puzzle.look, piece.edge_codes);
            return image.gameObject;
        }
    }
}
