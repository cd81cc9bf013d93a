using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    /// <summary>Turns puzzle.jigsaw into sprites and a prefab of the solved puzzle.</summary>
    [ScriptedImporter(1, "jigsaw", 1000)]
    public class JigsawImporter : ScriptedImporter
    {
        public float pixelsPerUnit = 100f;

        [Tooltip("Compress the colour textures whose sides are multiples of 4, as atlas pages are.")]
        public bool compress;

#pragma warning disable 649 // JsonUtility assigns these fields.
        [Serializable] class Box { public float x, y, width, height; }
        [Serializable] class RuntimeFiles { public string picture, flat, tab, blank, distance; }
        [Serializable] class PieceImage { public string layer, file; public Box frame; public Vector2 pivot; }

        [Serializable]
        class Piece
        {
            public int id;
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
            public float bevel, groove, light_angle, overlap, stroke_width;
            public string stroke_color, shader;
            public RuntimeFiles runtime;
            public Piece[] pieces;
        }
#pragma warning restore 649

        AssetImportContext context;
        Dictionary<string, Texture2D> textures;

        public override void OnImportAsset(AssetImportContext importing)
        {
            context = importing;
            textures = new Dictionary<string, Texture2D>();
            Puzzle puzzle = JsonUtility.FromJson<Puzzle>(File.ReadAllText(context.assetPath));
            // A bake with the run-time shader and no sprites becomes a UGUI prefab.
            bool hasSprites = puzzle.pieces[0].images.Length > 0;
            Material material = puzzle.shader == "" ? null : MakeMaterial(puzzle);
            GameObject root = hasSprites ? new GameObject("Puzzle") : new GameObject("Puzzle", typeof(RectTransform));
            foreach (Piece piece in puzzle.pieces)
            {
                GameObject node = hasSprites ? MakeSpritePiece(piece) : MakeShaderPiece(puzzle, piece, material);
                Vector2 fromMiddle = piece.center - new Vector2(puzzle.picture.width, puzzle.picture.height) / 2f;
                JigsawPiece facts = node.AddComponent<JigsawPiece>();
                facts.id = piece.id;
                facts.neighbors = piece.neighbors;
                facts.home = hasSprites ? fromMiddle / pixelsPerUnit : fromMiddle;
                node.name = "Piece" + piece.id.ToString("D4");
                node.transform.SetParent(root.transform, false);
                node.transform.localPosition = facts.home;
            }
            context.AddObjectToAsset("puzzle", root);
            context.SetMainObject(root);
        }

        string Beside(string file)
        {
            return Path.GetDirectoryName(context.assetPath).Replace('\\', '/') + "/" + file;
        }

        // Read from the file, as Unity's own import may resize it or treat data as colour.
        Texture2D Load(string file, bool isData)
        {
            Texture2D texture;
            if (textures.TryGetValue(file, out texture))
                return texture;
            context.DependsOnSourceAsset(Beside(file));
            texture = new Texture2D(4, 4, TextureFormat.RGBA32, false, isData);
            texture.LoadImage(File.ReadAllBytes(Beside(file)));
            texture.name = file;
            texture.wrapMode = TextureWrapMode.Clamp;
            if (compress && !isData && texture.width % 4 == 0 && texture.height % 4 == 0)
                texture.Compress(true);
            context.AddObjectToAsset(file, texture);
            return textures[file] = texture;
        }

        Sprite MakeSprite(Piece piece, PieceImage image)
        {
            bool isData = image.layer == "normal" || image.layer == "sdf" || image.layer == "mask";
            SecondarySpriteTexture[] normals = piece.images
                .Where(other => image.layer == "sprite" && other.layer == "normal")
                .Select(other => new SecondarySpriteTexture { name = "_NormalMap", texture = Load(other.file, true) })
                .ToArray();
            Rect frame = new Rect(image.frame.x, image.frame.y, image.frame.width, image.frame.height);
            Sprite sprite = Sprite.Create(Load(image.file, isData), frame, image.pivot / frame.size, pixelsPerUnit,
                0, SpriteMeshType.FullRect, Vector4.zero, false, normals);
            sprite.name = image.layer + piece.id.ToString("D4");
            if (image.layer == "sprite")
                sprite.OverridePhysicsShape(new[] { piece.outline.Select(point => point + image.pivot).ToArray() });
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
            context.DependsOnArtifact(Beside(puzzle.shader));
            Material material = new Material(AssetDatabase.LoadAssetAtPath<Shader>(Beside(puzzle.shader)));
            material.name = "Piece";
            material.mainTexture = Load(puzzle.runtime.picture, false);
            material.SetTexture("flat_mask", Load(puzzle.runtime.flat, true));
            material.SetTexture("tab_mask", Load(puzzle.runtime.tab, true));
            material.SetTexture("blank_mask", Load(puzzle.runtime.blank, true));
            material.SetTexture("distance_mask", Load(puzzle.runtime.distance, true));
            material.SetFloat("bevel", puzzle.bevel);
            material.SetFloat("groove", puzzle.groove);
            material.SetFloat("overlap", puzzle.overlap);
            material.SetFloat("stroke_width", puzzle.stroke_width);
            Color stroke;
            ColorUtility.TryParseHtmlString(puzzle.stroke_color, out stroke);
            material.SetVector("stroke_color", stroke);
            context.AddObjectToAsset("material", material);
            return material;
        }

        GameObject MakeShaderPiece(Puzzle puzzle, Piece piece, Material material)
        {
            RawImage image = new GameObject("", typeof(RectTransform)).AddComponent<RawImage>();
            image.texture = material.mainTexture;
            image.material = material;
            image.uvRect = new Rect(piece.uv.x, piece.uv.y, piece.uv.width, piece.uv.height);
            image.rectTransform.sizeDelta = image.uvRect.size * new Vector2(puzzle.picture.width, puzzle.picture.height);
            JigsawMeshEffect effect = image.gameObject.AddComponent<JigsawMeshEffect>();
            effect.edgeCodes = new Vector4(piece.edge_codes[0], piece.edge_codes[1], piece.edge_codes[2], piece.edge_codes[3]);
            effect.lightAngle = puzzle.light_angle;
            return image.gameObject;
        }
    }
}
