using System;
using UnityEngine;
using UnityEngine.UI;

namespace JigsawBake
{
    [Serializable]
    public class JigsawLook
    {
        [Serializable] public class Stroke { public float width; public string color; }

        public float bevel, groove, light, overlap;
        public Stroke stroke;
        public string background;
    }

    /// <summary>Makes pieces for a Canvas. A bake's importer and a pack's loader both use it.</summary>
    public static class JigsawCanvas
    {
        /// <param name="loadMask">Gives a mask by its name, such as "tab".</param>
        public static Material MakeMaterial(Shader shader, JigsawLook look, Func<string, Texture> loadMask)
        {
            Material material = MakeMaterial(shader, look);
            foreach (string mask in new[] { "flat", "tab", "blank", "distance" })
                material.SetTexture(mask + "_mask", loadMask(mask));
            return material;
        }

        public static Material MakeMaterial(Shader shader, JigsawLook look)
        {
            Material material = new Material(shader) { name = "Piece" };
            material.SetFloat("bevel", look.bevel);
            material.SetFloat("groove", look.groove);
            material.SetFloat("overlap", look.overlap);
            Color color;
            if (look.stroke != null && look.stroke.width > 0f && ColorUtility.TryParseHtmlString(look.stroke.color, out color))
            {
                material.SetFloat("stroke_width", look.stroke.width);
                material.SetVector("stroke_color", color);
            }
            return material;
        }

        public static RawImage MakeImage(Texture texture, Rect uv, Vector2 size)
        {
            RawImage image = new GameObject("", typeof(RectTransform)).AddComponent<RawImage>();
            image.texture = texture;
            image.uvRect = uv;
            image.rectTransform.sizeDelta = size;
            return image;
        }

        /// <summary>Has the shader cut a piece out of the image.</summary>
        public static void Cut(RawImage image, Material material, JigsawLook look, int[] codes)
        {
            image.material = material;
            JigsawMeshEffect effect = image.gameObject.AddComponent<JigsawMeshEffect>();
            effect.edgeCodes = new Vector4(codes[0], codes[1], codes[2], codes[3]);
            effect.lightAngle = look.light;
        }

        public static JigsawPiece Place(GameObject node, Transform parent, int id, Vector2 home)
        {
            JigsawPiece piece = node.AddComponent<JigsawPiece>();
            piece.id = id;
            piece.home = home;
            node.name = "Piece" + id.ToString("D4");
            node.transform.SetParent(parent, false);
            node.transform.localPosition = home;
            return piece;
        }
    }
}
