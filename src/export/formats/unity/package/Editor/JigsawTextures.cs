using System.IO;
using UnityEditor;

namespace JigsawBake
{
    /// <summary>Tells Unity which of a bake's or a pack's images are data. Size limits and the pictures' compression stay yours.</summary>
    public class JigsawTextures : AssetPostprocessor
    {
        public override uint GetVersion()
        {
            return 1;
        }

        static bool IsOurs(string folder)
        {
            for (; !string.IsNullOrEmpty(folder); folder = Path.GetDirectoryName(folder))
                if (File.Exists(folder + "/puzzle.jigsaw") || File.Exists(folder + "/runtime/card.shader"))
                    return true;
            return false;
        }

        void OnPreprocessTexture()
        {
            string folder = Path.GetDirectoryName(assetPath);
            if (!IsOurs(folder))
                return;
            TextureImporter importer = (TextureImporter)assetImporter;
            // A pack's puzzles may have any name.
            string kind = File.Exists(folder + "/puzzle.json") ? "puzzle" : Path.GetFileName(folder);
            bool isDie = File.Exists(Path.ChangeExtension(assetPath, ".json"));
            bool isMask = isDie || (kind == "runtime" && Path.GetFileNameWithoutExtension(assetPath) != "picture");
            bool isData = isMask || kind == "sdf" || kind == "mask";
            importer.textureType = kind == "normal" ? TextureImporterType.NormalMap : TextureImporterType.Default;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.wrapMode = UnityEngine.TextureWrapMode.Clamp;
            importer.sRGBTexture = !isData && kind != "normal";
            if (isData)
                importer.textureCompression = TextureImporterCompression.Uncompressed;
            if (!importer.importSettingsMissing && !isMask)
                return;
            importer.mipmapEnabled = !isMask;
            importer.alphaIsTransparency = importer.sRGBTexture;
            importer.maxTextureSize = 4096;
        }
    }
}
