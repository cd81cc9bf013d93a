using System.IO;
using System.Linq;
using UnityEditor;

namespace JigsawBake
{
    /// <summary>Tells Unity which of a bake's images are data. The others get their settings once, and those stay yours.</summary>
    public class JigsawTextures : AssetPostprocessor
    {
        public override uint GetVersion()
        {
            return 2;
        }

        /// <summary>Its name in the bake that lists it, or null.</summary>
        static string NameInBake(string path)
        {
            for (int end = path.LastIndexOf('/'); end > 0; end = path.LastIndexOf('/', end - 1))
            {
                string puzzle = path.Substring(0, end) + "/puzzle.jigsaw", name = path.Substring(end + 1);
                if (File.Exists(puzzle))
                    return File.ReadAllText(puzzle).Contains("\"" + name + "\"") ? name : null;
            }
            return null;
        }

        void OnPreprocessTexture()
        {
            string name = NameInBake(assetPath);
            if (name == null)
                return;
            TextureImporter importer = (TextureImporter)assetImporter;
            string kind = Path.GetFileName(Path.GetDirectoryName(name));
            bool isMask = kind == "runtime" && Path.GetFileNameWithoutExtension(name) != "picture";
            bool isData = isMask || new[] { "sdf", "mask", "normal" }.Contains(kind);
            if (importer.importSettingsMissing || isMask)
            {
                importer.npotScale = TextureImporterNPOTScale.None;
                importer.wrapMode = UnityEngine.TextureWrapMode.Clamp;
                importer.mipmapEnabled = !isMask;
                importer.alphaIsTransparency = !isData;
                importer.maxTextureSize = 4096;
            }
            if (!isData)
                return;
            importer.textureType = kind == "normal" ? TextureImporterType.NormalMap : TextureImporterType.Default;
            importer.sRGBTexture = false;
            if (kind != "normal")
                importer.textureCompression = TextureImporterCompression.Uncompressed;
        }
    }
}
